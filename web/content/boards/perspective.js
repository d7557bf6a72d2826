// The shape of a rectangle, from where its corners are in a photo.
/** @import { Point } from "../../lib/types.js" */

// A phone's main camera is like a 26 mm lens on film whose diagonal is 43 mm.
const FOCAL_LENGTH_IN_DIAGONALS = 0.6;
// Square boards are common, and another lens would put the answer out by about this much.
const NEARLY_SQUARE = 1.08;
const MAX_RATIO = 8;

/** Null if no board has these corners.
 * @param {Point[]} corners clockwise from the top left @param {{width: number, height: number}} photo */
export function widthOverHeight(corners, { width, height }) {
  const focal = FOCAL_LENGTH_IN_DIAGONALS * Math.hypot(width, height);
  // The diagonals of a rectangle halve each other, so a corner is as far off as the triangle opposite is large.
  const depths = corners.map((_, n) => area(...[1, 2, 3].map((step) => corners[(n + step) % 4])));
  if (!depths.every((depth) => depth * depths[0] > 0)) return null;
  const [a, b, , d] = corners.map(({ x, y }, n) =>
    [x - width / 2, y - height / 2, focal].map((along) => along * depths[n]),
  );
  const [across, down] = [b, d].map((to) => Math.hypot(...to.map((along, axis) => along - a[axis])));
  const ratio = Math.max(across / down, down / across);
  if (ratio > MAX_RATIO) return null;
  return ratio < NEARLY_SQUARE ? 1 : across / down;
}

/** @param {Point[]} triangle */
function area(...[a, b, c]) {
  return ((b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x)) / 2;
}
