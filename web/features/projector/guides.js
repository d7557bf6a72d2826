// The marks that the host aligns by: the outline, every space, a few names and the four handles.
/** @import { Board, Point } from "../../lib/types.js" */
/** @import { Guides } from "../../types/projector.js" */
/** @import { Projection } from "./geometry.js" */
import { svg } from "../../lib/dom.js";
import { anchorsOf, cornersOf, landmarkNear, transformAt } from "./geometry.js";

const CROSSHAIR = "M-18 0H-2M2 0H18M0-18V-2M0 2V18M0-12a12 12 0 1 0 .01 0";
const MAX_NAME_LENGTH = 24;

/** @param {Board} board @param {Projection} project @param {Guides} guides */
export function guideMarks(board, project, { handles, selected }) {
  const centre = { x: board.width / 2, y: board.height / 2 };
  const on = (/** @type {Point} */ point) => transformAt(project, point).toString();
  /** Words go on the side that faces the middle, where there is cardboard to fall on.
   * @param {Point} point @param {string} text @param {number} gap */
  const words = (point, text, gap) => {
    const [across, down] = [point.x <= centre.x ? 1 : -1, point.y <= centre.y ? 1 : -1];
    const props = { x: across * gap, y: down * gap, "text-anchor": across > 0 ? "start" : "end" };
    return svg("text", props, text.slice(0, MAX_NAME_LENGTH));
  };
  const outline = cornersOf(board).map(project);
  const named = new Set([centre, ...cornersOf(board)].flatMap((point) => landmarkNear(board, point) ?? []));
  return [
    svg("polygon", { points: outline.map(({ x, y }) => `${x},${y}`).join(" ") }),
    board.spaces.map((space) => svg("circle", { transform: on(space), r: space.radius })),
    [...named].map((space) =>
      svg(
        "g",
        { class: "named", transform: on(space) },
        svg("circle", { r: space.radius }),
        words(space, space.label, space.radius + 5),
      ),
    ),
    // A space's number goes above it if its name is below.
    anchorsOf(board, handles).map((anchor, n) =>
      svg(
        "g",
        { class: n === selected ? "handle selected" : "handle", transform: on(anchor) },
        svg("path", { d: CROSSHAIR }),
        words(
          { x: anchor.x, y: handles === "spaces" ? board.height - anchor.y : anchor.y },
          String(n + 1),
          13,
        ),
      ),
    ),
  ];
}
