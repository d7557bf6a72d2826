/** @import { Point } from "../../lib/types.js" */

const MAX_ZOOM = 8;

/** Which part of the board fills the element: a centre, and a zoom at which 1 fits it all. */
export class Camera {
  zoom = 1;
  centre = { x: 0, y: 0 };
  board = { width: 1, height: 1 };
  /** The element's, in pixels, as of the last move. To ask it in mid-drawing would lay the page out again. */
  size = { width: 0, height: 0 };

  /** @param {HTMLElement} element @param {() => void} onMove */
  constructor(element, onMove) {
    this.element = element;
    this.onMove = onMove;
  }

  /** Pixels to the millimetre. */
  get scale() {
    const { width, height } = this.size;
    return (Math.min(width / this.board.width, height / this.board.height) || 1) * this.zoom;
  }

  get viewBox() {
    const { width, height } = this.#viewport();
    return `${this.centre.x - width / 2} ${this.centre.y - height / 2} ${width} ${height}`;
  }

  /** @param {Point} pixel in the viewport @returns {Point} on the board */
  toBoard(pixel) {
    const box = this.element.getBoundingClientRect();
    return {
      x: this.centre.x + (pixel.x - box.left - box.width / 2) / this.scale,
      y: this.centre.y + (pixel.y - box.top - box.height / 2) / this.scale,
    };
  }

  /** @param {Point} [centre] @param {number} [zoom] */
  moveTo(centre = this.centre, zoom = this.zoom) {
    this.size = { width: this.element.clientWidth, height: this.element.clientHeight };
    this.zoom = Math.min(MAX_ZOOM, Math.max(1, zoom));
    const { width, height } = this.#viewport();
    this.centre = {
      x: clampCentre(centre.x, width, this.board.width),
      y: clampCentre(centre.y, height, this.board.height),
    };
    this.onMove();
  }

  /** Carry what is under one pixel to another, zooming by `factor`.
   * @param {Point} from @param {Point} to @param {number} factor */
  panAndZoom(from, to, factor) {
    const held = this.toBoard(from);
    this.zoom = Math.min(MAX_ZOOM, Math.max(1, this.zoom * factor));
    const now = this.toBoard(to);
    this.moveTo({ x: this.centre.x + held.x - now.x, y: this.centre.y + held.y - now.y });
  }

  /** Show all these points, coming no closer than `scale`. @param {Point[]} points @param {number} scale */
  frame(points, scale) {
    const [xs, ys] = [points.map((point) => point.x), points.map((point) => point.y)];
    const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const margin = 70;
    const across = (this.size.width - margin) / (right - left + 1);
    const down = (this.size.height - margin) / (bottom - top + 1);
    const zoom = (Math.min(scale, across, down) / this.scale) * this.zoom;
    this.moveTo({ x: (left + right) / 2, y: (top + bottom) / 2 }, zoom < 1.3 ? 1 : zoom);
  }

  #viewport() {
    const scale = this.scale;
    return { width: this.size.width / scale, height: this.size.height / scale };
  }
}

/** @param {number} centre @param {number} seen @param {number} whole */
function clampCentre(centre, seen, whole) {
  return seen >= whole ? whole / 2 : Math.min(whole - seen / 2, Math.max(seen / 2, centre));
}
