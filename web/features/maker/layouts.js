// The shapes of track that are laid in one step. Points are in a box from 0 to 1, in the order of play.
/** @import { Point } from "../../lib/types.js" */
/** @import { Files, Layout } from "./types.js" */
import { clampToSheet } from "../../content/boards/edits.js";
import { distance } from "../../table/board/gestures.js";
import { isJump } from "./files.js";

/** @typedef {{points: Point[], pairs: number[][], twoWay?: boolean}} Track */

const SPIRAL_SAMPLES = 720;
/** @type {Record<string, Point>} */
export const CORNERS = {
  "Bottom left": { x: 0, y: 1 },
  "Bottom right": { x: 1, y: 1 },
  "Top left": { x: 0, y: 0 },
  "Top right": { x: 1, y: 0 },
};

/** @type {Record<string, (layout: Layout) => Track>} */
export const SHAPES = {
  Grid({ columns, rows, zigzag }) {
    const points = times(columns * rows, (n) => {
      const [row, x] = [Math.floor(n / columns), (n % columns) / (columns - 1)];
      return { x: zigzag && row % 2 ? 1 - x : x, y: row / (rows - 1) };
    });
    return { points, pairs: chain(points.map((_, n) => n)) };
  },
  Spiral({ count, turns }) {
    const path = times(SPIRAL_SAMPLES + 1, (n) =>
      around((turns * n) / SPIRAL_SAMPLES, 1 - (0.8 * n) / SPIRAL_SAMPLES),
    );
    return { points: evenly(path, count), pairs: chain(times(count, (n) => n)) };
  },
  Ring({ count, square }) {
    const edge = [0, 1, 3, 2, 0].map((bits) => ({ x: bits & 1, y: bits >> 1 }));
    const points = square ? evenly(edge, count + 1).slice(0, -1) : times(count, (n) => around(n / count));
    return { points, pairs: chain([...times(count, (n) => n), 0]) };
  },
  Wheel({ spokes, between, along }) {
    const rim = spokes * (between + 1);
    const hub = rim + spokes * along;
    const points = times(rim, (n) => around(n / rim));
    const pairs = chain([...times(rim, (n) => n), 0]);
    for (let spoke = 0; spoke < spokes; spoke++) {
      pairs.push(...chain([spoke * (between + 1), ...times(along, (n) => points.length + n), hub]));
      points.push(...times(along, (n) => around(spoke / spokes, 1 - (n + 1) / (along + 1))));
    }
    return { points: [...points, around(0, 0)], pairs, twoWay: true };
  },
};

/** A grid's cells fill the sheet, so their middles are half a cell in. @param {Layout} layout */
export function boxOf({ box, shape, columns, rows }) {
  const [x, y] = shape === "Grid" ? [0.5 / columns, 0.5 / rows] : [0.08, 0.08];
  return (
    box ?? [
      { x, y },
      { x: 1 - x, y: 1 - y },
    ]
  );
}

/** A space keeps its kind and its jump if its number is still there. @param {Files} files @param {Layout} layout */
export function layTrack({ game, board }, layout) {
  const [sheet] = board.sheets;
  const { points, pairs, twoWay } = SHAPES[layout.shape](layout);
  const [[first, last], corner] = [boxOf(layout), CORNERS[layout.corner]];
  const old = new Map(sheet.spaces.map((spot) => [spot.id, spot]));
  sheet.spaces = points.map((point, n) => {
    const [u, v] = layout.reversed && layout.shape !== "Grid" ? [point.y, point.x] : [point.x, point.y];
    const x = (first.x + Math.abs(corner.x - u) * (last.x - first.x)) * sheet.width;
    const y = (first.y + Math.abs(corner.y - v) * (last.y - first.y)) * sheet.height;
    return { id: `${n + 1}`, kind: "plain", ...old.get(`${n + 1}`), ...clampToSheet(sheet, { x, y }) };
  });
  const ids = new Set(sheet.spaces.map(({ id }) => id));
  sheet.links = [
    ...pairs.map(([a, b]) => ({ a: `${a + 1}`, b: `${b + 1}`, kind: twoWay ? "two-way" : "" })),
    ...sheet.links.filter((link) => isJump(link) && ids.has(link.a) && ids.has(link.b)),
  ];
  if (!ids.has(game.movement.start)) game.movement.start = "1";
  const renumbered = old.size !== ids.size || [...ids].some((id) => !old.has(id));
  if (renumbered && game.goal?.spaces) game.goal.spaces = [`${points.length}`];
}

/** @template T @param {number} count @param {(n: number) => T} make */
function times(count, make) {
  return Array.from({ length: count }, (_, n) => make(n));
}

/** @param {number[]} stops */
function chain(stops) {
  return stops.slice(1).map((stop, n) => [stops[n], stop]);
}

/** Clockwise from the top left. @param {number} turns */
function around(turns, radius = 1) {
  const angle = 2 * Math.PI * (turns - 3 / 8);
  return { x: 0.5 + (radius * Math.cos(angle)) / 2, y: 0.5 + (radius * Math.sin(angle)) / 2 };
}

/** So many points at equal distances along a path, with both its ends. @param {Point[]} path @param {number} count */
function evenly(path, count) {
  const reached = [0];
  for (let n = 1; n < path.length; n++) reached.push(reached[n - 1] + distance(path[n - 1], path[n]));
  let leg = 1;
  return times(count, (n) => {
    const wanted = (reached[path.length - 1] * n) / (count - 1);
    while (leg < path.length - 1 && reached[leg] < wanted) leg++;
    const [from, to] = [path[leg - 1], path[leg]];
    const share = (wanted - reached[leg - 1]) / (reached[leg] - reached[leg - 1]);
    return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
  });
}
