// The panels of every game that is made of data: its counters, hands, cards and questions.
/** @import { Prompt, Seat, Staging } from "../../lib/types.js" */
/** @import { Context } from "./types.js" */

import { h } from "../../lib/dom.js";
import { colour } from "../../lib/seats.js";
import { sentences } from "../../lib/text.js";
import { paged } from "../../table/paging.js";
import { drawing, eventCard, openQuestion, unfoldingCard } from "./cards.js";

export { result } from "./results.js";

/** @type {Record<string, Staging>} */
const STAGING = {
  answer: { advice: false },
  verdict: { advice: false },
  category: { advice: false },
  steal: { map: false },
  use: { label: "Play a card" },
  play: { label: "Play a card" },
  draw: { label: "Draw a card" },
  scan: { label: "Scan a card" },
  deal: { label: "Let the table deal", atOnce: true },
  decide: { label: "Choose", urgent: true },
  read: { label: "Finish reading", advice: false },
  gain: { label: "Take counters" },
  lose: { label: "Give up counters" },
  place: { label: "Place anywhere" },
  claim: { label: "Claim the win" },
  again: { label: "Throw again", atOnce: true },
  end: { label: "End turn", atOnce: true },
};

/** @param {Context} context */
export function card(context) {
  const { question, shown, step } = context.view.public;
  if (question && step === "answering") return openQuestion(context, question);
  if (shown && featured(context)) return unfoldingCard(context, shown);
  return roundLine(context);
}

/** @param {Context} context */
export function featured({ view }) {
  const { step, choice, shown } = view.public;
  const unfolding = shown && (shown.reader !== null || shown.undecided || choice.startsWith("cards."));
  return step === "answering" || Boolean(unfolding);
}

/** @param {Context} _ @param {Prompt} prompt */
export function staging(_, prompt) {
  // In free play nothing waits for the reader, so their prompt must ask for the stage.
  if (prompt.key === "read") return { ...STAGING.read, urgent: !prompt.required };
  return STAGING[prompt.key.split("-")[0]] ?? null;
}

/** @param {Context} context */
function roundLine({ view }) {
  const { round, rounds } = view.public;
  if (view.winner !== null || !round || !(rounds || view.last_round)) return null;
  const words = view.last_round || round === rounds ? "Last round" : `Round ${round} of ${rounds}`;
  return h("p", { class: "eyebrow extra" }, words);
}

/** @param {Context} context */
export function spoken(context) {
  const { question, shown, step } = context.view.public;
  if (question && step === "answering") {
    const choices = question.choices?.map(({ label }) => label) ?? [];
    return sentences([question.heading, question.subject, question.text, ...choices]);
  }
  return shown ? sentences([shown.card.title, (context.mine?.reading ?? shown).card.text]) : "";
}

/** Those counters that `counts` has. A token is lit or dim, and any other shows its number.
 * @param {Context} context @param {Record<string, number>} counts */
function counters({ view }, counts) {
  const known = view.public.counters.filter(({ id }) => id in counts);
  return known.map(({ id, name, icon, token, colour: tint }) => {
    const label = token ? `${name}: ${counts[id] ? "held" : "not held"}` : `${name}: ${counts[id]}`;
    const look = `datagame-counter${token && !counts[id] ? " datagame-lacking" : ""}`;
    const props = { class: look, role: "img", "aria-label": label, title: label };
    return h(
      "span",
      { ...props, style: { color: colour(tint) } },
      drawing(icon) || name,
      !token && h("b", null, counts[id]),
    );
  });
}

/** @param {Context} context @param {Seat} seat */
export function score(context, seat) {
  const own = context.view.public.seats[seat.seat];
  const held = own.cards.length + own.hidden_cards;
  const names = [...own.cards, ...(own.hidden_cards ? [`${own.hidden_cards} secret`] : [])].join(", ");
  const parts = [
    ...counters(context, own.counters),
    held > 0 && h("span", { class: "tag", title: names }, held === 1 ? "1 card" : `${held} cards`),
    own.waiting && h("span", { class: "tag" }, "Waiting"),
    own.misses > 0 && h("span", { class: "tag" }, `Misses ${own.misses}`),
  ];
  return parts.some(Boolean) && h("div", { class: "datagame-rack" }, parts);
}

/** @param {Context} context */
export function glance(context) {
  const parts = counters(context, context.mine?.counters ?? {});
  return parts.length > 0 && h("div", { class: "datagame-rack" }, parts);
}

/** @param {Context} context */
export function hasSecrets({ view }) {
  return view.public.has_secrets;
}

/** @param {Context} context */
export function secrets(context) {
  const { mine, view } = context;
  if (!mine || !(mine.hand.length || view.public.counters.some(({ secret }) => secret))) return null;
  const hand = mine.hand.map((each, place) => h("div", { key: place }, eventCard(context, each)));
  return [glance(context), paged("datagame-hand", hand)];
}
