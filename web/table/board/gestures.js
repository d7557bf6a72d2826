/** @import { Camera } from "./camera.js" */
/** @import { Point } from "../../lib/types.js" */

/**
 * @typedef {object} GestureHandlers
 * @property {(at: Point, pawn: string) => void} tap
 * @property {(pawn: string, at: Point) => boolean} drag false if that pawn cannot be dragged
 * @property {(pawn: string, at: Point | null) => void} drop null if the drag was cut short
 */

const SLOP_PIXELS = 7;

/** Taps, pawn drags, panning and pinching. @param {HTMLElement} surface @param {Camera} camera @param {GestureHandlers} on */
export function watchGestures(surface, camera, on) {
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  let pawn = "";
  let gesture = "tapping";

  surface.onpointerdown = (event) => {
    if (event.button !== 0 || (fingers.size && gesture === "dragging")) return;
    surface.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    gesture = fingers.size > 1 ? "panning" : "tapping";
    pawn = /** @type {Element} */ (event.target).closest("[data-pawn]")?.getAttribute("data-pawn") ?? "";
  };

  surface.onpointermove = (event) => {
    const from = fingers.get(event.pointerId);
    const to = { x: event.clientX, y: event.clientY };
    if (!from || (gesture === "tapping" && distance(from, to) < SLOP_PIXELS)) return;
    fingers.set(event.pointerId, to);
    if (gesture !== "panning") gesture = pawn && on.drag(pawn, camera.toBoard(to)) ? "dragging" : "panning";
    if (gesture === "dragging") return;
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    if (!other) camera.panAndZoom(from, to, 1);
    else
      camera.panAndZoom(
        midpoint(from, other),
        midpoint(to, other),
        distance(to, other) / (distance(from, other) || 1),
      );
  };

  surface.onpointerup = surface.onpointercancel = (event) => {
    if (!fingers.delete(event.pointerId)) return;
    const at = event.type === "pointerup" ? camera.toBoard({ x: event.clientX, y: event.clientY }) : null;
    if (gesture === "dragging") on.drop(pawn, at);
    else if (gesture === "tapping" && at) on.tap(at, pawn);
  };

  surface.onwheel = (event) => {
    if (!event.ctrlKey && camera.zoom === 1) return;
    event.preventDefault();
    const at = { x: event.clientX, y: event.clientY };
    camera.panAndZoom(at, at, event.deltaY < 0 ? 1.15 : 1 / 1.15);
  };
}

/** @param {Point} a @param {Point} b */
export function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** @param {Point} a @param {Point} b */
function midpoint(a, b) {
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}
