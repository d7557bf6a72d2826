// Telling each player whether their result counts.
/** @import { Context } from "../../lib/types.js" */
/** @import { ResultView } from "../../types/convention.js" */
import { h } from "../../lib/dom.js";
import { conventionView } from "./widgets.js";

export const HALF_THE_MOVES = "A result counts if you make at least half of your seat's moves.";

/** A phone tells its own person. The table tells the winner, then those with no phone. @param {Context} context */
export function resultsNotice(context) {
  const { view, place } = context;
  const { results = [] } = conventionView(context);
  const shown = results
    .filter(({ seat, person }) =>
      place === "table" ? seat === view.winner || person === null : person === view.me?.id,
    )
    .sort((one, other) => Number(other.seat === view.winner) - Number(one.seat === view.winner));
  if (!shown.length) return null;
  const lines = shown.map((result) => [
    h("b", null, h("bdi", null, view.seats[result.seat].name)),
    verdict(result, result.seat === view.winner),
    " ",
  ]);
  const uncounted = shown.some((result) => !counts(result));
  const props = { key: "results", class: "notice", "data-notice": "results", role: "status" };
  return h("div", props, h("p", null, lines, uncounted && HALF_THE_MOVES));
}

/** @param {ResultView} result */
function counts({ outcome }) {
  return outcome === "won" || outcome === "finished";
}

/** @param {ResultView} result @param {boolean} winner */
function verdict(result, winner) {
  const { rank, moves, seat_moves: all } = result;
  if (!counts(result))
    return ` made ${moves} of ${all} moves, so ${winner ? "the win" : "this game"} does not count.`;
  return rank ? ` is now number ${rank} of today's best.` : " finished, and the result is kept.";
}
