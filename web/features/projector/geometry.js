// The perspective between a board, in millimetres, and a projector's picture.
/** @import { Board, Point, Space } from "../../lib/types.js" */
/** @import { Alignment, Guides, PictureSize } from "../../types/projector.js" */

/** @typedef {(point: Point) => Point} Projection */

// These are the limits of companion/features/projector/alignment.py.
const SHAPE_TOLERANCE = 0.003;
const MIN_CORNER_AREA = 0.002;
const [MIN_SHARE, MAX_SHARE] = [-1, 2];

/** The one perspective that takes four points to four others.
 * @param {Point[]} from @param {Point[]} to @returns {Projection} */
export function homography(from, to) {
  const matrix = fromBasis(to).multiply(fromBasis(from).inverse());
  return ({ x, y }) => {
    const point = matrix.transformPoint({ x, y, z: 0, w: 1 });
    return { x: point.x / point.w, y: point.y / point.w };
  };
}

/** Takes the x, y and w axes to the first three points, and their sum to the fourth. @param {Point[]} points */
function fromBasis([a, b, c, d]) {
  const [p, q, r] = [cross(d, b, c), cross(a, d, c), cross(a, b, d)];
  return new DOMMatrix([p * a.x, p * a.y, 0, p, q * b.x, q * b.y, 0, q, 0, 0, 1, 0, r * c.x, r * c.y, 0, r]);
}

/** Twice the triangle's area, which is negative if it runs anticlockwise.
 * @param {Point} a @param {Point} b @param {Point} c */
function cross(a, b, c) {
  return (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
}

/** Clockwise from the top left. @param {{width: number, height: number}} size */
export function cornersOf({ width, height }) {
  return [0, 1, 3, 2].map((bits) => ({ x: (bits & 1) * width, y: (bits >> 1) * height }));
}

/** The board's corners, in the pixels of a picture. @param {Alignment} alignment @param {PictureSize} picture */
export function inPixels({ corners }, { width, height }) {
  return corners.map(([x, y]) => ({ x: x * width, y: y * height }));
}

/** Null if the corners cross, or lie in a line or far outside the picture.
 * @param {Point[]} pixels @param {PictureSize} picture @returns {Alignment | null} */
export function asAlignment(pixels, picture) {
  const shares = pixels.map(({ x, y }) => ({ x: x / picture.width, y: y / picture.height }));
  const turns = shares.map((first, n) => cross(first, shares[(n + 1) % 4], shares[(n + 2) % 4]));
  const corners = /** @type {Alignment["corners"]} */ (shares.map(({ x, y }) => [x, y]));
  const convex = Math.min(...turns) >= MIN_CORNER_AREA || Math.max(...turns) <= -MIN_CORNER_AREA;
  const near = corners.flat().every((share) => share >= MIN_SHARE && share <= MAX_SHARE);
  return convex && near ? { picture, corners, version: 1 } : null;
}

/** @param {PictureSize} one @param {PictureSize} other */
export function sameShape(one, other) {
  return Math.abs((one.width * other.height) / (one.height * other.width) - 1) <= SHAPE_TOLERANCE;
}

/** An SVG transform that lays a small drawing, in millimetres about the origin, on a point of the board.
 * @param {Projection} project @param {Point} at */
export function transformAt(project, { x, y }) {
  const [centre, right, below] = [project({ x, y }), project({ x: x + 1, y }), project({ x, y: y + 1 })];
  return new DOMMatrix([
    right.x - centre.x,
    right.y - centre.y,
    below.x - centre.x,
    below.y - centre.y,
    centre.x,
    centre.y,
  ]);
}

/** The four points of the board that the host places. A board that is not a rectangle has no corners to aim at.
 * @param {Board} board @param {Guides["handles"]} handles @returns {(Point & {label: string})[]} */
export function anchorsOf(board, handles) {
  const names = ["Top left", "Top right", "Bottom right", "Bottom left"];
  const corners = cornersOf(board).map((corner, n) => ({ ...corner, label: `${names[n]} corner` }));
  return (handles === "spaces" && outerSpaces(board)) || corners;
}

/** The space nearest to each corner, or null if those four could not fix a perspective. @param {Board} board */
export function outerSpaces(board) {
  const spaces = cornersOf(board).flatMap((corner) => landmarkNear(board, corner) ?? []);
  return spaces.length === 4 && asAlignment(spaces, board) ? spaces : null;
}

/** The nearest space that is more than a step on the way. @param {Board} board @param {Point} point
 * @returns {Space | undefined} */
export function landmarkNear({ spaces }, point) {
  const major = spaces.filter((space) => !space.minor);
  const away = (/** @type {Point} */ { x, y }) => Math.hypot(x - point.x, y - point.y);
  return major.sort((a, b) => away(a) - away(b))[0];
}
