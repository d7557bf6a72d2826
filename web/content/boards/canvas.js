/** @import { Child, Point } from "../../lib/types.js" */
/** @import { Drag } from "./types.js" */

import { h, render, svg } from "../../lib/dom.js";
import { iconButton } from "../../lib/icons.js";
import { Camera } from "../../table/board/camera.js";
import { distance } from "../../table/board/gestures.js";

const SLOP_PIXELS = 6;
// Room around the picture, as a share of its longer side, so that its corners can be grasped.
const MARGIN = 0.045;

/** A picture that pans, pinches and zooms, and reports taps and drags in the picture's own measures. */
export class Canvas {
  /** @type {(at: Point, adding: boolean) => void} */
  onTap = () => {};
  /** Null leaves the drag to pan. @type {(at: Point) => Drag | null} */
  onDragStart = () => null;
  /** @type {() => Child} */
  paint = () => null;

  #picture = svg("g", { class: "picture" });
  #svg = svg("svg", { role: "img" }, this.#picture);
  #surface = h("div", { class: "surface" }, this.#svg);
  #camera = new Camera(this.#surface, () => this.#applyCamera());
  #margin = 0;
  #paintedAt = 0;
  #framePending = false;
  #pictureKey = "";

  /** @param {boolean} hasMarkers whether to offer a button that hides all but the photo */
  constructor(hasMarkers = false) {
    const eye = iconButton("eye", "Show only the photo", () =>
      eye.setAttribute("aria-pressed", String(this.element.classList.toggle("bare"))),
    );
    eye.setAttribute("aria-pressed", "false");
    const zoom = (/** @type {number} */ factor) => () =>
      this.#camera.moveTo(undefined, this.#camera.zoom * factor);
    this.element = h(
      "div",
      { class: "canvas" },
      this.#surface,
      h(
        "div",
        { class: "zoom" },
        iconButton("plus", "Zoom in", zoom(1.6)),
        iconButton("fit", "Show it all", zoom(0)),
        hasMarkers && eye,
      ),
    );
    this.#watchPointers();
    new ResizeObserver(() => this.#camera.moveTo()).observe(this.#surface);
  }

  /** The view is reset only if this is another picture.
   * @param {string} label @param {number} width @param {number} height */
  setPicture(label, width, height) {
    if (this.#pictureKey === `${label} ${width} ${height}`) return;
    this.#pictureKey = `${label} ${width} ${height}`;
    this.#margin = Math.max(width, height) * MARGIN;
    this.#svg.setAttribute("aria-label", label);
    this.#picture.setAttribute("transform", `translate(${this.#margin} ${this.#margin})`);
    this.#camera.board = { width: width + 2 * this.#margin, height: height + 2 * this.#margin };
    this.#camera.moveTo(undefined, 1);
  }

  /** So many pixels, in the picture's measures. @param {number} count */
  pixels(count) {
    return count / this.#camera.scale;
  }

  /** @param {Point[]} points */
  frame(points) {
    const shifted = points.map(({ x, y }) => ({ x: x + this.#margin, y: y + this.#margin }));
    this.#camera.frame(shifted, (this.#camera.scale / this.#camera.zoom) * 2.5);
  }

  /** Take the place that `canvasSlot()` has kept. Passing through a redraw would cut a drag short.
   * @param {Element} page */
  mount(page) {
    const place = page.querySelector(".canvas-slot");
    if (this.element.parentNode !== place) place?.replaceChildren(this.element);
  }

  draw() {
    this.#paintedAt = this.#camera.scale;
    render(this.#picture, this.paint());
  }

  #drawSoon() {
    if (this.#framePending) return;
    this.#framePending = true;
    requestAnimationFrame(() => {
      this.#framePending = false;
      this.draw();
    });
  }

  #applyCamera() {
    this.#svg.setAttribute("viewBox", this.#camera.viewBox);
    if (this.#camera.scale !== this.#paintedAt) this.#drawSoon();
  }

  /** @param {Point} pixel */
  #toPicture(pixel) {
    const { x, y } = this.#camera.toBoard(pixel);
    return { x: x - this.#margin, y: y - this.#margin };
  }

  #watchPointers() {
    const surface = this.#surface;
    /** @type {Map<number, Point>} */
    const fingers = new Map();
    /** @type {Drag | "tap" | "pan"} */
    let gesture = "tap";

    surface.onpointerdown = (event) => {
      if (event.button > 1) return;
      surface.setPointerCapture(event.pointerId);
      fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
      // A second finger means that the first was the start of a pinch.
      if (typeof gesture === "object") gesture.end(false);
      gesture = fingers.size > 1 || event.button === 1 ? "pan" : "tap";
    };

    surface.onpointermove = (event) => {
      const from = fingers.get(event.pointerId);
      const to = { x: event.clientX, y: event.clientY };
      if (!from || (gesture === "tap" && distance(from, to) < SLOP_PIXELS)) return;
      fingers.set(event.pointerId, to);
      if (gesture === "tap") gesture = this.onDragStart(this.#toPicture(from)) ?? "pan";
      if (gesture !== "pan") {
        gesture.move(this.#toPicture(to));
        this.#drawSoon();
        return;
      }
      const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
      if (other) this.#camera.panAndZoom(other, other, distance(to, other) / (distance(from, other) || 1));
      // In a pinch the zoom has already carried this finger's point along the line between the two.
      if (other) this.#camera.panAndZoom(pointTowards(other, from, distance(to, other)), to, 1);
      else this.#camera.panAndZoom(from, to, 1);
    };

    surface.onpointerup = surface.onpointercancel = (event) => {
      const from = fingers.get(event.pointerId);
      if (!from) return;
      fingers.delete(event.pointerId);
      const [was, finished] = [gesture, event.type === "pointerup"];
      gesture = "pan";
      if (typeof was === "object") was.end(finished);
      else if (was === "tap" && finished) this.onTap(this.#toPicture(from), event.shiftKey);
    };

    surface.onwheel = (event) => {
      event.preventDefault();
      const at = { x: event.clientX, y: event.clientY };
      this.#camera.panAndZoom(at, at, 1.15 ** Math.max(-1, Math.min(1, -event.deltaY / 30)));
    };
  }
}

export function canvasSlot() {
  return h("div", { class: "canvas-slot", keep: true });
}

/** The point this far from `origin` on the way through `through`.
 * @param {Point} origin @param {Point} through @param {number} length */
export function pointTowards(origin, through, length) {
  const share = length / (distance(origin, through) || 1);
  return { x: origin.x + (through.x - origin.x) * share, y: origin.y + (through.y - origin.y) * share };
}

/** Drag the nearest of some points. It keeps its distance from the finger, which would hide it.
 * @param {Point[]} points @param {Point} at @param {number} reach @param {() => void} dropped
 * @returns {Drag | null} */
export function dragHandle(points, at, reach, dropped) {
  const point = nearest(points, at, reach);
  if (!point) return null;
  const start = { ...point };
  return {
    move: (to) => Object.assign(point, { x: start.x + to.x - at.x, y: start.y + to.y - at.y }),
    end(finished) {
      if (!finished) Object.assign(point, start);
      dropped();
    },
  };
}

/** @template {Point} P @param {P[]} points @param {Point} at @param {number} reach */
export function nearest(points, at, reach) {
  let [found, least] = [/** @type {P | null} */ (null), reach];
  for (const point of points) {
    if (distance(point, at) <= least) [found, least] = [point, distance(point, at)];
  }
  return found;
}

/** A numbered crosshair. @param {Point} at @param {number} index @param {number} pixel */
export function handle({ x, y }, index, pixel) {
  const cross = "M-22 0H-4M4 0H22M0-22V-4M0 4V22M0-16a16 16 0 1 0 .01 0";
  return svg(
    "g",
    { class: "handle", "data-handle": index, transform: `translate(${x} ${y}) scale(${pixel})` },
    svg("path", { class: "shade", d: cross }),
    svg("path", { d: cross }),
    svg("text", { x: 20, y: 20 }, index + 1),
  );
}
