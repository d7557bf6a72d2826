/** @import { Context } from "../lib/types.js" */

import * as phone from "../features/convention/phone.js";
import { playAlong, voteSummary } from "../features/convention/play-along.js";
import * as table from "../features/convention/table-screen.js";
import { conventionView } from "../features/convention/widgets.js";

/** @param {Context} context */
const screenFor = (context) => (context.place === "table" ? table : phone);

/** @param {Context} context */
export function top(context) {
  return screenFor(context).statusBar(context);
}

/** @param {Context} context */
export function idle(context) {
  return conventionView(context).stage === "attract" && screenFor(context).attractScreen(context);
}

/** @param {Context} context */
export function lobby(context) {
  return screenFor(context).lobby(context);
}

/** @param {Context} context */
export function guest(context) {
  return phone.queueStatus(context);
}

/** @param {Context} context */
export function card(context) {
  return context.place === "phone" && context.view.seat === null && playAlong(context);
}

/** @param {Context} context */
export function side(context) {
  if (context.place === "table") return voteSummary(context);
  return (
    context.view.game &&
    (context.view.seat === null || context.view.winner !== null) &&
    phone.leaderboards(context)
  );
}
