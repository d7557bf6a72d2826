/** @import { Point } from "../../lib/types.js" */
/** @import { Brush, Fault, HexGrid, Plan, GameContent } from "./types.js" */
/** @import { Draft } from "./draft.js" */

import { openDialog } from "../../lib/dialogs.js";
import { h, onSubmit, render, svg } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { pluralize } from "../../lib/text.js";
import { Canvas, canvasSlot, nearest } from "./canvas.js";
import { BUILT_IN_BOARD } from "./draft.js";
import { clampToSheet, removeSpaces, setKind } from "./edits.js";
import { defaultGrid } from "./hexes.js";
import { nextSteps, save, showSaveResult } from "./save.js";
import { sheetPicture, spaceRadius } from "./sheet-svg.js";
import { nameBoard, sheetPanel, sizeFields } from "./sheets.js";
import { Straightener } from "./straighten.js";
import { TOOLS } from "./tools.js";
import { button, editorBar, glyph, humanize } from "./widgets.js";

const PHOTO_GLYPH = "M3 7h4l2-3h6l2 3h4v13H3ZM12 9.5a3.5 3.5 0 1 0 .01 0Z";
const MAX_FAULTS_LISTED = 30;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The board editor. All that it knows of a game is its legend. */
export class BoardEditor {
  canvas = new Canvas(true);
  /** A key of TOOLS, or "Sheet". */
  tool = "Move";
  /** @type {string[]} */
  selectedIds = [];
  /** @type {Brush} */
  brush = { kind: "" };
  chaining = true;
  between = 4;
  /** @type {Point[] | null} */
  selectionBox = null;
  /** Which fault is spelled out under the picture. */
  faultIndex = 0;
  /** @type {Record<string, HexGrid>} */
  #grids = {};
  /** @type {Straightener | null} */
  #straightener = null;
  /** @type {Fault | null} */
  #lastShown = null;

  /** @param {HTMLElement} main @param {GameContent} game @param {Draft<Plan>} draft @param {() => void} leave */
  constructor(main, game, draft, leave) {
    this.main = main;
    this.draft = draft;
    this.leave = leave;
    this.legend = game.legend;
    this.linkKind = Object.keys(game.legend.links)[0] ?? "";
    setKind(this.brush, game.legend.spaces[0].id, game.legend);
    if (!this.sheet.photo) this.tool = "Sheet";
    this.canvas.paint = () => this.#paint();
    this.canvas.onDragStart = (at) => this.#activeTool.grab?.(this, at) ?? null;
    this.canvas.onTap = (at, adding) => {
      if (this.tool === "Sheet" && this.spaceAt(at, 0)) this.tool = "Move";
      this.#activeTool.tap?.(this, at, adding);
      draft.commit();
    };
  }

  get sheet() {
    const { sheets } = this.draft.values;
    return sheets[this.draft.editorState.sheet] ?? sheets[0];
  }

  get selection() {
    return this.sheet.spaces.filter(({ id }) => this.selectedIds.includes(id));
  }

  get grid() {
    const key = `${this.sheet.id} ${this.sheet.width} ${this.sheet.height}`;
    this.#grids[key] ??= defaultGrid(this.sheet);
    return this.#grids[key];
  }

  get #activeTool() {
    return TOOLS[this.tool] ?? TOOLS.Move;
  }

  get #currentFault() {
    const faults = this.draft.faults ?? [];
    return faults.at(this.faultIndex % (faults.length || 1));
  }

  /** @param {Partial<BoardEditor>} changes */
  set(changes) {
    Object.assign(this, changes);
    this.draw();
  }

  /** The space under a point, or within so many pixels of it. @param {Point} at @param {number} pixels */
  spaceAt(at, pixels) {
    const pixel = this.canvas.pixels(1);
    return nearest(this.sheet.spaces, at, Math.max(pixels * pixel, spaceRadius(this.sheet, pixel)));
  }

  onPhotoAdded() {
    this.tool = this.sheet.spaces.length ? "Move" : this.legend.hex_grid ? "Hexes" : "Add";
  }

  /** @param {number} sheet */
  selectSheet(sheet) {
    this.draft.editorState.sheet = sheet;
    this.selectedIds = [];
    this.draft.commit();
  }

  /** @param {KeyboardEvent} event */
  onKeyDown(event) {
    const arrow = ARROWS[event.key];
    if (event.key === "Escape") this.selectedIds = [];
    else if (!this.selectedIds.length) return;
    else if (event.key === "Delete" || event.key === "Backspace") removeSpaces(this.sheet, this.selectedIds);
    else if (arrow) {
      const [dx, dy] = arrow.map((sign) => sign * (event.shiftKey ? 5 : 0.5));
      for (const spot of this.selection)
        Object.assign(spot, clampToSheet(this.sheet, { x: spot.x + dx, y: spot.y + dy }));
    } else return;
    event.preventDefault();
    this.draft.commit(arrow ? "nudge" : "");
  }

  draw() {
    const { draft, sheet } = this;
    const shot = draft.editorState.straightening;
    if (this.#straightener?.shot !== shot) this.#straightener = shot && new Straightener(this, shot);
    if (this.#straightener) {
      render(
        this.main,
        h("div", { key: shot?.snapshot, class: "editor-layout" }, this.#straightener.view(sizeFields(this))),
      );
      this.#straightener.canvas.mount(this.main);
      this.#straightener.canvas.draw();
      return;
    }
    const bar = editorBar(draft.values.name, draft, this.leave, () => this.#openSaveDialog());
    const parts = [bar, this.#tabs(), canvasSlot(), this.#status(), this.#tools(), this.#side()];
    render(this.main, h("div", { class: "editor-layout" }, parts));
    this.canvas.mount(this.main);
    this.canvas.setPicture(`The spaces and links of the sheet ${sheet.id}`, sheet.width, sheet.height);
    this.canvas.draw();
  }

  #paint() {
    const { sheet } = this;
    const here = (this.draft.faults ?? []).filter((fault) => fault.sheet === sheet.id);
    const faulty = new Set(here.flatMap(({ spaces }) => spaces));
    const pointed = this.#currentFault?.sheet === sheet.id ? this.#currentFault.spaces : [];
    return [
      sheetPicture(sheet, this.legend, { chosen: this.selectedIds, faulty, pointed }, this.canvas.pixels(1)),
      svg("g", { class: "overlay" }, this.#activeTool.overlay?.(this)),
    ];
  }

  #tabs() {
    const { values, faults } = this.draft;
    const tabs = values.sheets.map((sheet, index) => {
      const faulty = faults?.some((fault) => fault.sheet === sheet.id);
      const label = [
        sheet.name || sheet.id,
        faulty && [icon("warning"), h("span", { class: "unseen" }, "has faults")],
      ];
      return button(label, () => this.selectSheet(index), { "aria-pressed": sheet === this.sheet });
    });
    return tabs.length > 1 && h("div", { class: "tabs", role: "group", "aria-label": "Sheets" }, tabs);
  }

  #tools() {
    const names = ["Sheet", ...Object.keys(TOOLS).filter((name) => name !== "Hexes" || this.legend.hex_grid)];
    const pick = (/** @type {string} */ tool) => {
      const keeps = [tool, this.tool].every((name) => name === "Move" || name === "Select");
      this.set({ tool, selectedIds: keeps ? this.selectedIds : [] });
    };
    const tools = names.map((name) =>
      button([glyph(TOOLS[name]?.glyph ?? PHOTO_GLYPH), name], () => pick(name), {
        "aria-pressed": name === this.tool,
      }),
    );
    return h("div", { class: "tools", role: "group", "aria-label": "Tools" }, tools);
  }

  #status() {
    const { faults, checking } = this.draft;
    const fault = this.#currentFault;
    const props = { class: `status ${fault ? "faulty" : ""}`, role: "status", "aria-busy": checking };
    if (!faults) return h("div", props, "Checking…");
    if (!fault) return h("div", props, icon("tick"), "No faults. Save it, and bots will try it out.");
    const next = () =>
      this.#showFault((faults.indexOf(fault) + (this.#lastShown === fault ? 1 : 0)) % faults.length);
    const label = [
      this.#lastShown === fault ? "Next" : "Show",
      h("small", null, `${faults.indexOf(fault) + 1} of ${faults.length}`),
    ];
    return h("div", props, icon("warning"), h("p", null, faultText(fault)), button(label, next));
  }

  /** @param {number} index */
  #showFault(index) {
    const fault = this.draft.faults?.[index];
    if (!fault) return;
    [this.faultIndex, this.#lastShown] = [index, fault];
    const sheet = this.draft.values.sheets.findIndex(({ id }) => id === fault.sheet);
    this.selectSheet(sheet < 0 ? this.draft.editorState.sheet : sheet);
    const spots = this.sheet.spaces.filter(({ id }) => fault.spaces.includes(id));
    if (spots.length) this.canvas.frame(spots);
  }

  #side() {
    const tool = TOOLS[this.tool];
    const faults = this.draft.faults ?? [];
    const listed = faults.slice(0, MAX_FAULTS_LISTED).map((fault, index) =>
      h(
        "li",
        null,
        button(faultText(fault), () => this.#showFault(index), { class: "quiet" }),
      ),
    );
    return h(
      "div",
      { key: `side ${this.tool}`, class: "side stack" },
      tool ? [h("p", { class: "aside" }, tool.hint), tool.panel?.(this)] : sheetPanel(this),
      this.legend.help &&
        h(
          "details",
          { key: "help" },
          h("summary", null, "How this game's board is traced"),
          this.legend.help,
        ),
      listed.length > 0 &&
        h(
          "details",
          { key: "faults" },
          h("summary", null, `${pluralize(faults.length, "thing")} to put right`),
          h("ul", { class: "faults" }, listed),
        ),
    );
  }

  #openSaveDialog() {
    const { draft } = this;
    /** @param {Record<string, string>} fields */
    const use = async ({ name, copy }) => {
      dialog.close();
      nameBoard(this, name.trim());
      draft.commit();
      const result = await save(draft, copy ? { board: BUILT_IN_BOARD } : {});
      if (!result) return;
      draft.editorState.board = result.board;
      nameBoard(this, result.title);
      draft.commit();
      draft.markSaved(result);
      showSaveResult("Saved", result, nextSteps(draft.api, result));
    };
    const form = h(
      "form",
      { class: "stack", onsubmit: onSubmit(use) },
      h(
        "label",
        null,
        "Name",
        h("input", { name: "name", value: draft.values.name, maxlength: 60, required: true }),
      ),
      draft.editorState.board !== BUILT_IN_BOARD &&
        h(
          "label",
          { class: "check" },
          h("input", { type: "checkbox", name: "copy" }),
          "Keep the old one, and save a copy",
        ),
      h("button", { class: "primary" }, "Try it and save"),
    );
    const dialog = openDialog("Save the board", form);
  }
}

/** @param {Fault} fault */
function faultText({ file, text }) {
  return file === "board" ? text : `${humanize(file)}: ${text}`;
}
