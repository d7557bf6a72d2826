/** @import { Face } from "../lib/types.js" */
import { h, svg } from "../lib/dom.js";
import { colour } from "../lib/seats.js";

/** For each face, which cells of a three-by-three grid hold a pip. @type {Record<string, number[]>} */
const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };

/** Pips for one to six, and otherwise the number or the word. @param {Face} face */
export function dieFace(face) {
  const pips = PIPS[face]?.map((cell) =>
    svg("circle", { cx: 6 + 6 * (cell % 3), cy: 6 + 6 * Math.floor(cell / 3), r: 2.2 }),
  );
  if (pips) return svg("svg", { class: "die", viewBox: "0 0 24 24", role: "img", "aria-label": face }, pips);
  if (typeof face === "number") return h("span", { class: "die" }, face);
  return h("span", { class: "die-word", style: { "--face": colour(face) } }, face);
}
