// The host's picture of where the board lies in the projector's light, with four handles to move.
/** @import { Board, Point } from "../../lib/types.js" */
/** @import { Alignment, Guides, PictureSize } from "../../types/projector.js" */
import { Canvas, handle, nearest } from "../../content/boards/canvas.js";
import { svg } from "../../lib/dom.js";
import { anchorsOf, asAlignment, cornersOf, homography, inPixels } from "./geometry.js";

const REACH_PIXELS = 56;
// Of the picture, at first. It leaves room to move every way.
const STARTING_SIZE = 0.7;

export class Aligner {
  canvas = new Canvas();
  /** @type {Guides} */
  guides = { handles: "corners", selected: 0 };
  /** From the projector's pixels to the canvas. It turns and mirrors, so that the board is seen upright. */
  #toCanvas = new DOMMatrix();
  #changed;

  /** @param {Board} board @param {PictureSize} picture @param {Alignment | null} saved
   * @param {(settled: boolean) => void} changed `settled` is false while a finger is still moving */
  constructor(board, picture, saved, changed) {
    this.board = board;
    this.picture = picture;
    this.#changed = changed;
    this.alignment = saved ? { ...saved, picture } : this.#centred();
    this.canvas.paint = () => this.#paint();
    this.canvas.onTap = (at) => this.#pick(at) && changed(false);
    this.canvas.onDragStart = (at) => this.#drag(at);
    this.#orient();
  }

  get anchors() {
    return anchorsOf(this.board, this.guides.handles);
  }

  /** Moves the selected handle's light by so many millimetres, across and down the board.
   * @param {number} across @param {number} down */
  nudge(across, down) {
    const { x, y } = this.anchors[this.guides.selected];
    this.#moveSelected(this.#projection()({ x: x + across, y: y + down }));
    this.#changed(true);
  }

  /** Gives each corner the place of another, which turns or mirrors the light. @param {number[]} order */
  reorder(order) {
    const corners = /** @type {Alignment["corners"]} */ (order.map((n) => this.alignment.corners[n]));
    this.#startFrom({ ...this.alignment, corners });
  }

  startAgain() {
    this.#startFrom(this.#centred());
  }

  /** @param {Alignment} alignment */
  #startFrom(alignment) {
    this.alignment = alignment;
    this.#orient();
    this.#changed(true);
  }

  /** @returns {Alignment} */
  #centred() {
    const { board, picture } = this;
    const [wide, tall] = [board.width / picture.width, board.height / picture.height];
    const scale = STARTING_SIZE / Math.max(wide, tall);
    const corners = cornersOf({ width: 1, height: 1 }).map(({ x, y }) => [
      0.5 + (x - 0.5) * wide * scale,
      0.5 + (y - 0.5) * tall * scale,
    ]);
    return { picture, corners: /** @type {Alignment["corners"]} */ (corners), version: 1 };
  }

  #projection() {
    return homography(cornersOf(this.board), inPixels(this.alignment, this.picture));
  }

  #orient() {
    const [a, b, c, d] = inPixels(this.alignment, this.picture);
    const right = { x: b.x + c.x - a.x - d.x, y: b.y + c.y - a.y - d.y };
    const down = { x: c.x + d.x - a.x - b.x, y: c.y + d.y - a.y - b.y };
    const sideways = Math.abs(right.y * down.x) > Math.abs(right.x * down.y);
    const { width, height } = this.picture;
    const [wide, tall] = sideways ? [height, width] : [width, height];
    const [across, along] = (sideways ? [right.y, down.x] : [right.x, down.y]).map(Math.sign);
    const turn = sideways ? [0, along, across, 0] : [across, 0, 0, along];
    this.#toCanvas = new DOMMatrix([...turn, across < 0 ? wide : 0, along < 0 ? tall : 0]);
    this.canvas.setPicture("The board in the projector's picture", wide, tall);
  }

  /** @param {Point[]} points on the board @returns {Point[]} */
  #onCanvas(points) {
    return points.map(this.#projection()).map((pixel) => this.#toCanvas.transformPoint(pixel));
  }

  /** Selects the handle at this point of the canvas, and returns its place. @param {Point} at */
  #pick(at) {
    const handles = this.#onCanvas(this.anchors);
    const found = nearest(handles, at, this.canvas.pixels(REACH_PIXELS));
    if (found) this.guides = { ...this.guides, selected: handles.indexOf(found) };
    return found;
  }

  /** @param {Point} at */
  #drag(at) {
    const [start, before] = [this.#pick(at), this.alignment];
    if (!start) return null;
    return {
      move: (/** @type {Point} */ to) => {
        const moved = { x: start.x + to.x - at.x, y: start.y + to.y - at.y };
        this.#moveSelected(this.#toCanvas.inverse().transformPoint(moved));
        this.#changed(false);
      },
      end: (/** @type {boolean} */ finished) => {
        if (!finished) this.alignment = before;
        this.#changed(finished);
      },
    };
  }

  /** The other three stay where they are. A move that would fold the board is not made. @param {Point} pixel */
  #moveSelected(pixel) {
    const { anchors } = this;
    const places = anchors.map(this.#projection());
    places[this.guides.selected] = pixel;
    const corners = cornersOf(this.board).map(homography(anchors, places));
    this.alignment = asAlignment(corners, this.picture) ?? this.alignment;
  }

  #paint() {
    const pixel = this.canvas.pixels(1);
    const path = (/** @type {Point[]} */ points) => points.map(({ x, y }) => `${x},${y}`).join(" ");
    const frame = cornersOf(this.picture).map((corner) => this.#toCanvas.transformPoint(corner));
    const dots = this.#onCanvas(this.board.spaces).map(({ x, y }) => `M${x} ${y}h.01`);
    return [
      svg("polygon", { class: "beam", points: path(frame) }),
      svg("polygon", { class: "card", points: path(this.#onCanvas(cornersOf(this.board))) }),
      svg("path", { class: "dots", d: dots.join(""), "stroke-width": 3 * pixel }),
      this.#onCanvas(this.anchors).map((at, n) =>
        svg("g", { class: n === this.guides.selected ? "selected" : "" }, handle(at, n, pixel)),
      ),
    ];
  }
}
