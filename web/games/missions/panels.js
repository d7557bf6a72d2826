/** @import { Prompt, Staging } from "../../lib/types.js" */
/** @import { Context } from "./types.js" */

import { confirmDialog } from "../../lib/dialogs.js";
import { findPawn } from "../../lib/seats.js";
import { optionControls, spaceOptions } from "../../table/controls.js";
import { starMarkers } from "./galaxy.js";
import { leadMarkers, withLeads } from "./hand.js";

export { card, references, score, spoken } from "./galaxy.js";
export { secrets } from "./hand.js";
export { result } from "./results.js";

// Offers with a single answer, which their buttons give at once.
const OFFERS = new Set(["use-teleport", "keep-teleport", "deal"]);

/** @param {Context} context */
export function markers(context) {
  return [starMarkers(context), leadMarkers(context)];
}

/** @param {Context} context @param {Prompt} prompt @returns {Staging | null} */
export function staging({ view }, prompt) {
  if (prompt.kind === "choose" && OFFERS.has(prompt.key))
    return { label: prompt.options[0].label, atOnce: true };
  if (prompt.key === "mission") return { label: "Scan a mission" };
  if (prompt.key === "impulse") return { label: "Impulse: no roll" };
  return prompt.kind === "move" && !prompt.required
    ? { label: `Doubles: move ${findPawn(view, prompt.pawn)?.seat.name}` }
    : null;
}

/** @param {Context} context @param {Prompt} prompt */
export function prompt(context, prompt) {
  if (prompt.kind === "move")
    return optionControls(
      context,
      annotated(context, prompt),
      prompt.key === "send" ? context.view.pawns[prompt.pawn] : undefined,
    );
  if (prompt.kind !== "choose") return null;
  if (prompt.key !== "declare") return optionControls(context, prompt, "decline");
  const { name } = context.view.seats[prompt.seat];
  const detail = `${name}'s real mission cards stop counting, and the table deals new ones.`;
  /** @type {Context["answer"]} */
  const answer = async (asked, option) =>
    (option === "declare" || (await confirmDialog("Replace the missions?", detail, "Replace them"))) &&
    context.answer(asked, option);
  return optionControls({ ...context, answer }, prompt);
}

/** @param {Context} context @param {Prompt & {kind: "move"}} prompt */
function annotated(context, prompt) {
  if (prompt.pawn !== context.view.seats[prompt.seat].colour) return prompt;
  const { rank, ...move } = withLeads(context, prompt);
  // A short list is numbered to match the board, so it keeps its order.
  if (!spaceOptions(prompt)[0].number) move.options.sort((a, b) => rank(b.id) - rank(a.id));
  return move;
}
