// What falls on the cardboard: the marks of the screens' board, and the LEDs' shows, in perspective.
/** @import { Board, Space, View } from "../../lib/types.js" */
/** @import { ProjectorView } from "../../types/projector.js" */
/** @import { LightCue } from "../../types/view.js" */
/** @import { Projection } from "./geometry.js" */
import { h, render, svg } from "../../lib/dom.js";
import { FrameRequest } from "../../lib/frames.js";
import { ShowClock } from "../../scenes/light-show.js";
import { countdown, mark } from "../../table/board/marks.js";
import { transformAt } from "./geometry.js";
import { guideMarks } from "./guides.js";

// A mark must show round the foot of a pawn.
const MIN_MARK_MILLIMETRES = 8;
const GLOW_RADII = 1.8;
// The cues that tell a player where a pawn may go, or should be. A show never hides them.
const GUIDING = new Set(["path", "stop", "new", "capture", "home", "cursor", "belongs", "misplaced"]);

export class BoardProjection {
  #standing = svg("svg", { class: "cues", "aria-hidden": true });
  #canvas = h("canvas", { hidden: true, "aria-hidden": true });
  #guiding = svg("svg", { class: "cues", "aria-hidden": true });
  #guides = svg("svg", { class: "guides", "aria-hidden": true });
  element = h("div", null, this.#standing, this.#canvas, this.#guiding, this.#guides);

  #clock = new ShowClock();
  #frame = new FrameRequest();
  /** @type {Board | null} */
  #board = null;
  /** @type {Map<string, Space & {glow: number}>} */
  #spaces = new Map();
  /** @type {Projection | null} */
  #project = null;

  /** @param {Board | null} board */
  load(board) {
    const spaces = board?.spaces ?? [];
    this.#board = board;
    this.#spaces = new Map(spaces.map((space) => [space.id, { ...space, glow: glowRadius(space, spaces) }]));
  }

  /** With no `project`, nothing is drawn.
   * @param {View} view @param {ProjectorView | undefined} projector @param {Projection | null} project */
  draw(view, projector, project) {
    this.#project = project;
    const inPlay = !projector?.picked;
    const cues = inPlay ? [...view.cues, ...(projector?.flashes ?? [])] : [];
    const layer = (/** @type {boolean} */ guiding) =>
      cues.filter(({ meaning }) => GUIDING.has(meaning) === guiding).map((cue) => this.#marks(cue));
    const { space = "", seconds = 0 } = view.countdown ?? {};
    const dial =
      inPlay && seconds >= 1 && this.#on(space, (at) => countdown(seconds, at, MIN_MARK_MILLIMETRES));
    render(this.#standing, layer(false));
    render(this.#guiding, layer(true), dial);
    render(
      this.#guides,
      project && this.#board && projector?.guides && guideMarks(this.#board, project, projector.guides),
    );
    this.#clock.follow(inPlay ? view.show : null, this.#spaces.values());
    this.#frame.cancel();
    this.#paintShow();
  }

  /** @param {LightCue} cue */
  #marks({ meaning, colour, rhythm, spaces, turns = [] }) {
    const tints = turns.length ? turns : [colour];
    // The owners of one space take turns on an LED. Here there is room for a ring each.
    const rings = (/** @type {Space} */ space) =>
      tints.map((tint, n) =>
        mark(meaning, tint, { ...space, radius: Math.max(space.radius, MIN_MARK_MILLIMETRES) + 3 * n }, 0),
      );
    const marks = spaces.map((id) => this.#on(id, rings));
    return svg("g", { key: `${meaning} ${tints}`, class: rhythm }, marks);
  }

  /** @param {string} id @param {(atOrigin: Space) => Node | Node[]} drawing */
  #on(id, drawing) {
    const space = this.#spaces.get(id);
    if (!space || !this.#project) return null;
    const transform = transformAt(this.#project, space).toString();
    return svg("g", { key: id, transform }, drawing({ ...space, x: 0, y: 0 }));
  }

  #paintShow = () => {
    const [canvas, project] = [this.#canvas, this.#project];
    const moment = project && this.#clock.now();
    canvas.hidden = !moment;
    this.element.classList.toggle("showing", Boolean(moment));
    this.#standing.style.opacity = String(1 - (moment?.darkness ?? 0));
    const pen = moment && canvas.getContext("2d");
    if (!moment || !pen) return;
    this.#frame.next(this.#paintShow);
    if (canvas.width !== innerWidth || canvas.height !== innerHeight)
      [canvas.width, canvas.height] = [innerWidth, innerHeight];
    pen.resetTransform();
    pen.clearRect(0, 0, canvas.width, canvas.height);
    for (const [id, colour] of moment.colours) {
      const space = this.#spaces.get(id);
      if (!space) continue;
      pen.setTransform(transformAt(project, space));
      pen.fillStyle = `rgb(${colour.join(" ")})`;
      pen.beginPath();
      pen.arc(0, 0, space.glow, 0, 2 * Math.PI);
      pen.fill();
    }
  };
}

/** Glows never overlap, so no spot flashes more often than its own space. @param {Space} space @param {Space[]} all */
function glowRadius(space, all) {
  const gaps = all.map((other) => Math.hypot(other.x - space.x, other.y - space.y)).filter(Boolean);
  return Math.min(Math.max(space.radius, MIN_MARK_MILLIMETRES) * GLOW_RADII, Math.min(...gaps) / 2);
}
