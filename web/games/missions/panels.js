/** @import { Prompt } from "../../lib/types.js" */
/** @import { Context } from "./types.js" */

import { h } from "../../lib/dom.js";
import { controls, spaceOptions } from "../../table/controls.js";
import { starMarkers } from "./galaxy.js";
import { leadMarkers, withLeads } from "./hand.js";

export { card, score, spoken } from "./galaxy.js";
export { secrets } from "./hand.js";

// Offers with a single answer, which are a plain button under the required prompt and need no fold.
const OFFERS = new Set(["use-teleport", "keep-teleport", "deal"]);

/** @param {Context} context */
export function markers(context) {
  return [starMarkers(context), leadMarkers(context)];
}

/** @param {Context} _context @param {Prompt} prompt */
export function claims(_context, prompt) {
  return OFFERS.has(prompt.key);
}

/** @param {Context} context @param {Prompt} prompt */
export function prompt(context, prompt) {
  return [controls(context, annotated(context, prompt)), prompt.required && offers(context)];
}

/** @param {Context} context @param {Prompt} prompt @returns {Prompt} */
function annotated(context, prompt) {
  if (prompt.kind !== "move" || prompt.pawn !== context.view.seats[prompt.seat].colour) return prompt;
  const { rank, ...move } = withLeads(context, prompt);
  // A short list is numbered to match the board, so it keeps its order.
  if (!spaceOptions(prompt)[0].number) move.options.sort((a, b) => rank(b.id) - rank(a.id));
  return move;
}

/** @param {Context} context */
function offers(context) {
  return context.view.prompts.map(
    (offer) =>
      offer.kind === "choose" &&
      OFFERS.has(offer.key) &&
      h(
        "button",
        {
          key: offer.id,
          "data-offer": offer.key,
          title: offer.why,
          onclick: () => context.answer(offer, offer.options[0].id),
        },
        offer.options[0].label,
      ),
  );
}
