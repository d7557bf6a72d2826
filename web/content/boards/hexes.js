// A grid of hexes, stretched between the centres of two of them.
/** @import { Point } from "../../lib/types.js" */
/** @import { HexGrid, Legend, Sheet } from "./types.js" */
import { distance } from "../../table/board/gestures.js";
import { nearest } from "./canvas.js";
import { addSpace, clampToSheet, setKind } from "./edits.js";

// A hex's corners, in half steps along its row and thirds of a step between rows.
const CORNERS = [0, -2, 1, -1, 1, 1, 0, 2, -1, 1, -1, -1];
// A space within this share of a hex's side from a point of the grid is taken to be that point.
const SNAP = 0.45;

/** @param {Sheet} sheet @returns {HexGrid} */
export function defaultGrid({ width, height }) {
  const columns = 12;
  const step = width / (columns + 1);
  const rows = Math.min(30, Math.max(2, Math.floor(height / (step * 0.866) - 0.5)));
  const first = { x: step * 0.75, y: step * 0.75 };
  const last = { x: first.x + step * (columns - 1 + (rows % 2 ? 0 : 0.5)), y: height - first.y };
  return { first, last, columns, rows, flat: false, shift: 1 };
}

/** Neighbours share their corners, as the very same objects.
 * @param {HexGrid} grid @returns {{centre: Point, corners: Point[]}[]} */
export function hexes({ first, last, columns, rows, flat, shift }) {
  const [each, lines] = flat ? [rows, columns] : [columns, rows];
  const offset = (/** @type {number} */ line) => (line % 2) * shift;
  /** @type {Map<string, Point>} */
  const points = new Map();
  /** @param {number} halves @param {number} thirds */
  const point = (halves, thirds) => {
    const shares = [halves / (2 * (each - 1) + offset(lines - 1)), thirds / (3 * (lines - 1))];
    const [across, down] = flat ? shares.reverse() : shares;
    const at = { x: first.x + (last.x - first.x) * across, y: first.y + (last.y - first.y) * down };
    const key = `${halves} ${thirds}`;
    if (!points.has(key)) points.set(key, at);
    return points.get(key) ?? at;
  };
  return Array.from({ length: each * lines }, (_, index) => {
    const line = Math.floor(index / each);
    const [halves, thirds] = [2 * (index % each) + offset(line), 3 * line];
    const corners = [0, 2, 4, 6, 8, 10].map((n) => point(halves + CORNERS[n], thirds + CORNERS[n + 1]));
    return { centre: point(halves, thirds), corners };
  });
}

/** Spaces already near the grid snap to it and keep their kinds and links. The rest are added.
 * @param {Sheet} sheet @param {HexGrid} grid @param {Legend} legend */
export function applyGrid(sheet, grid, legend) {
  const [cornerKind, centreKind] = legend.hex_grid ?? ["", ""];
  const slack = Math.max(sheet.width, sheet.height) / 100;
  const whole = hexes(grid).filter(({ corners }) =>
    corners.every((at) => distance(at, clampToSheet(sheet, at)) < slack),
  );
  const old = new Set(sheet.spaces.map(({ id }) => id));
  let loose = [...sheet.spaces];
  let number = 0;
  /** @type {Map<Point, string>} */
  const ids = new Map();
  /** @param {Point} at @param {string} kind @param {number} side */
  const settle = (at, kind, side) => {
    if (ids.has(at)) return;
    let spot = nearest(loose, at, side * SNAP);
    if (spot) {
      Object.assign(spot, clampToSheet(sheet, at));
      loose = loose.filter((other) => other !== spot);
    } else {
      do number += 1;
      while (old.has(`h${number}`));
      spot = addSpace(sheet, at, { kind }, `h${number}`);
      setKind(spot, kind, legend);
    }
    ids.set(at, spot.id);
  };
  const linked = new Set();
  for (const { centre, corners } of whole) {
    const side = distance(corners[0], corners[1]);
    settle(centre, centreKind, side);
    for (const corner of corners) settle(corner, cornerKind, side);
    corners.forEach((corner, n) => {
      const [a, b] = [ids.get(corner) ?? "", ids.get(corners[(n + 1) % 6]) ?? ""].sort();
      if (linked.has(`${a} ${b}`) || (old.has(a) && old.has(b))) return;
      linked.add(`${a} ${b}`);
      sheet.links.push({ a, b, kind: Object.keys(legend.links)[0] });
    });
  }
  return whole.length;
}
