/** @import { Space } from "../lib/types.js" */
/** @import { ShowView } from "../types/view.js" */
import { h } from "../lib/dom.js";
import { FrameRequest } from "../lib/frames.js";
import { prefersReducedMotion } from "../lib/preferences.js";
import { ShowClock } from "./light-show.js";

const MAX_SHADE = 0.72;
const GLOW_RADII = 2.6;
const MIN_GLOW_PIXELS = 13;

/** Paints the LEDs' show on a page's board. It is a canvas, as hundreds of spaces change in each frame. */
export class ShowCanvas {
  element = h("canvas", { class: "light-show", hidden: true, "aria-hidden": true });
  #clock = new ShowClock();
  /** @type {Map<string, Space>} */
  #spaces = new Map();
  #frame = new FrameRequest();
  #board;

  /** @param {SVGSVGElement} board the drawing that it lies on, in the board's own measures */
  constructor(board) {
    this.#board = board;
  }

  /** @param {ShowView | null} show @param {Map<string, Space>} spaces */
  follow(show, spaces) {
    this.#spaces = spaces;
    this.#clock.follow(show, spaces.values());
    // A show begins dark, so a new one lets the next step be painted first.
    if (this.element.hidden) this.#frame.afterNext(this.#paint);
    else this.#frame.next(this.#paint);
  }

  #paint = () => {
    const canvas = this.element;
    const moment = prefersReducedMotion() ? null : this.#clock.now();
    canvas.hidden = !moment;
    if (!moment) return;
    this.#frame.next(this.#paint);
    // A scene that fills the screen hides the board, and needs the processor for itself.
    if (document.querySelector(".scene-full")) return;
    const box = canvas.getBoundingClientRect();
    const [toScreen, pen] = [this.#board.getScreenCTM(), canvas.getContext("2d")];
    if (!box.width || !toScreen || !pen) return;
    [canvas.width, canvas.height] = [box.width, box.height];
    pen.fillStyle = `rgb(6 11 22 / ${moment.darkness * MAX_SHADE})`;
    pen.fillRect(0, 0, box.width, box.height);
    pen.globalCompositeOperation = "lighter";
    for (const [id, colour] of moment.colours) {
      const space = this.#spaces.get(id);
      const peak = Math.max(...colour);
      if (!space || !peak) continue;
      const point = new DOMPoint(space.x, space.y).matrixTransform(toScreen);
      const [x, y] = [point.x - box.x, point.y - box.y];
      const radius = Math.max(space.radius * toScreen.a * GLOW_RADII, MIN_GLOW_PIXELS);
      const hue = colour.map((part) => Math.round((255 * part) / peak)).join(" ");
      const glow = pen.createRadialGradient(x, y, 0, x, y, radius);
      glow.addColorStop(0.2, `rgb(${hue} / ${peak / 255})`);
      glow.addColorStop(0.45, `rgb(${hue} / ${peak / 700})`);
      glow.addColorStop(1, `rgb(${hue} / 0)`);
      pen.fillStyle = glow;
      pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
    }
  };
}
