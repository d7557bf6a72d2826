/** @import { Board, Point } from "../../lib/types.js" */
/** @import { Draft } from "../../content/boards/draft.js" */
/** @import { Fault } from "../../content/boards/types.js" */
/** @import { Files, Report, Tool } from "./types.js" */
import { Canvas, canvasSlot, nearest } from "../../content/boards/canvas.js";
import { sizeFields } from "../../content/boards/sheets.js";
import { Straightener } from "../../content/boards/straighten.js";
import { button, editorBar, glyph } from "../../content/boards/widgets.js";
import { h, render, svg } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { boardArt } from "../../table/board/art.js";
import { BOTS } from "./bots-tool.js";
import { CARDS } from "./cards-tool.js";
import { PAINT } from "./paint-tool.js";
import { gamePicture, radiusOf } from "./picture.js";
import { sendFiles } from "./requests.js";
import { RULES } from "./rules-tool.js";
import { openSaveDialog } from "./save.js";
import { JUMP, SPACES, TRACK } from "./track-tools.js";

const NEAR_PIXELS = 22;
/** @type {Record<string, Tool>} */
const TOOLS = {
  Track: TRACK,
  Spaces: SPACES,
  Jump: JUMP,
  Paint: PAINT,
  Rules: RULES,
  Cards: CARDS,
  Bots: BOTS,
};

/** The editor of a whole data game. The draft's `editorState.board` is the id of the game that it replaces. */
export class GameEditor {
  canvas = new Canvas(true);
  tool = "Track";
  /** The space from which a link or a jump is being made. */
  chosen = "";
  mending = "Move";
  twoWay = false;
  jumpKind = "";
  /** The ends of the jump that is being dragged. @type {Point[] | null} */
  dragged = null;
  brush = "plain";
  openCard = "";
  botCount = 4;
  /** @type {{of: string, report: Report} | null} */
  trial = null;
  /** @type {Straightener | null} */
  #straightener = null;
  /** The fault that was last framed. @type {Fault | null} */
  #shown = null;
  /** The board as the table would draw it, at the last check. @type {Board | null} */
  #picture = null;

  /** @param {HTMLElement} main @param {Draft<Files>} draft @param {Record<string, string>} questionDecks
   * @param {() => void} leave */
  constructor(main, draft, questionDecks, leave) {
    this.main = main;
    this.draft = draft;
    this.questionDecks = questionDecks;
    this.leave = leave;
    if (this.sheet.spaces.length) this.tool = "Paint";
    draft.findFaults = async () => {
      const { faults, findings, picture } = await sendFiles(draft, "check");
      this.#picture = picture;
      return [...faults, ...findings];
    };
    this.canvas.paint = () => this.#paint();
    this.canvas.onDragStart = (at) => TOOLS[this.tool].grab?.(this, at) ?? null;
    this.canvas.onTap = (at) => {
      TOOLS[this.tool].tap?.(this, at);
      draft.commit();
    };
  }

  get files() {
    return this.draft.values;
  }

  get layout() {
    return this.draft.values.layout;
  }

  get sheet() {
    return this.files.board.sheets[0];
  }

  /** @returns {Fault | undefined} */
  get #fault() {
    const faults = this.draft.faults ?? [];
    return faults.find((fault) => fault === this.#shown) ?? faults[0];
  }

  /** @param {Partial<GameEditor>} changes */
  set(changes) {
    Object.assign(this, changes);
    this.draw();
  }

  /** The space under a point, or within so many pixels of it. @param {Point} at */
  spaceAt(at, pixels = NEAR_PIXELS) {
    return nearest(this.sheet.spaces, at, Math.max(this.canvas.pixels(pixels), radiusOf(this.sheet)));
  }

  /** @param {boolean} finished */
  endDrag(finished) {
    if (finished) this.draft.commit();
    else this.draft.revert();
  }

  draw() {
    const { draft, sheet, main } = this;
    const shot = draft.editorState.straightening;
    if (this.#straightener?.shot !== shot) this.#straightener = shot && new Straightener(this, shot);
    const tool = TOOLS[this.tool];
    const parts = this.#straightener?.view(sizeFields(this)) ?? [
      editorBar(this.files.game.title, draft, this.leave, () => openSaveDialog(draft), "games"),
      canvasSlot(),
      this.#status(),
      this.#tools(),
      h("div", { key: this.tool, class: "side stack" }, tool.panel(this)),
    ];
    const look = `editor-layout maker ${tool.tall ? "tall" : ""}`;
    render(main, h("div", { key: shot?.snapshot, class: look }, parts));
    const { canvas } = this.#straightener ?? this;
    canvas.mount(main);
    if (!shot) canvas.setPicture("The board, with its spaces and jumps", sheet.width, sheet.height);
    canvas.draw();
  }

  #paint() {
    // While a photo is straightened this canvas is off the page, and has no scale.
    if (this.#straightener) return null;
    const faulty = new Set(this.draft.faults?.flatMap(({ spaces }) => spaces));
    // A tool that does not touch the spaces shows the board as players will see it.
    const finished = !TOOLS[this.tool].grab && !faulty.size && this.#picture;
    return [
      finished
        ? svg("g", { key: "art", class: "art" }, boardArt(finished))
        : gamePicture(this.files, { chosen: this.chosen, faulty, pointed: this.#fault?.spaces ?? [] }),
      svg("g", { class: "overlay" }, TOOLS[this.tool].overlay?.(this)),
    ];
  }

  #tools() {
    const tools = Object.entries(TOOLS).map(([tool, { glyph: path }]) =>
      button([glyph(path), tool], () => this.set({ tool, chosen: "" }), {
        "aria-pressed": tool === this.tool,
      }),
    );
    return h("div", { class: "tools", role: "group", "aria-label": "Tools" }, tools);
  }

  #status() {
    const { faults, checking } = this.draft;
    const fault = this.sheet.spaces.length > 0 && this.#fault;
    const props = { class: `status ${fault ? "faulty" : ""}`, role: "status", "aria-busy": checking };
    if (!this.sheet.spaces.length) return h("div", props, "First, lay a track for the pawns.");
    if (!faults) return h("div", props, "Checking…");
    const then = this.files.game.goal ? "Let bots try it, or save it." : "Save it.";
    if (!fault) return h("div", props, icon("tick"), `It can be played. ${then}`);
    const [index, seen] = [faults.indexOf(fault), fault === this.#shown];
    const show = () => {
      const next = faults[(index + Number(seen)) % faults.length];
      const spots = this.sheet.spaces.filter(({ id }) => next.spaces.includes(id));
      this.#shown = next;
      if (spots.length) this.canvas.frame(spots);
      this.draw();
    };
    const label = [seen ? "Next" : "Show", h("small", null, `${index + 1} of ${faults.length}`)];
    return h("div", props, icon("warning"), h("p", null, fault.text), button(label, show));
  }
}
