/** @import { Choose, Prompt, Seat } from "../../lib/types.js" */
/** @import { Context } from "./types.js" */

import { h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { colour } from "../../lib/seats.js";
import { controls, optionButton } from "../../table/controls.js";
import { alsoAccepted, choiceList, judgedCard, letter, openCard, symbol, verdictText } from "./cards.js";

/** @param {Context} context */
export function card(context) {
  const { card, last } = context.view.public;
  if (card) return openCard(context, card);
  return [roundLine(context), last && judgedCard(context, last)];
}

/** @param {Context} context */
function roundLine({ view }) {
  const { quick, round, rounds, last_round: last } = view.public;
  if (view.winner !== null || !round || !(quick || last)) return null;
  const words = [quick && view.policy.quick_label, last ? "Last round" : `Round ${round} of ${rounds}`];
  return h("p", { class: "eyebrow trivia-round" }, words.filter(Boolean).join(" · "));
}

/** @param {Context} context */
export function spoken(context) {
  const { card, last } = context.view.public;
  if (card) {
    const choices = card.choices?.map(({ label }) => label) ?? [];
    return [card.heading, card.subject, card.text, ...choices].filter(Boolean).join(". ");
  }
  if (!last) return "";
  return `${verdictText(context, last)}.${last.answer ? ` The answer is ${last.answer}.` : ""}`;
}

/** A phone shows the reader's card in the prompt. @param {Context} context */
export function secrets({ place, mine }) {
  if (place === "phone" || !mine) return null;
  return [
    h("p", { class: "eyebrow" }, mine.card.subject),
    h("p", { class: "trivia-question" }, mine.card.text),
    choiceList(mine.card),
    h("p", { class: "trivia-answer" }, h("span", null, "Answer: "), mine.card.answer),
  ];
}

/** @param {Context} context @param {Seat} seat */
export function score({ view }, seat) {
  const { insignia = [], finished = false } = view.public.ships[seat.seat];
  const pips = Object.keys(view.public.decks).map((name) => {
    const held = insignia.includes(name);
    const newest = insignia.at(-1) === name;
    const label = `${name} insignia: ${newest ? "held, the newest" : held ? "held" : "not held"}`;
    const look = `trivia-insignia${held ? " trivia-held" : ""}${newest ? " trivia-newest" : ""}`;
    const props = { class: look, role: "img", "aria-label": label, title: label };
    return h("span", { ...props, style: { "--tint": colour(name) } }, name[0].toUpperCase());
  });
  return h("div", { class: "trivia-rack" }, pips, finished && h("span", { class: "tag" }, "Passed"));
}

/** @param {Context} context @param {Prompt} prompt */
export function prompt(context, prompt) {
  if (prompt.kind === "text" && prompt.key === "answer") {
    return h("div", { class: "trivia-own" }, controls(context, prompt));
  }
  if (prompt.kind !== "choose") return null;
  switch (prompt.key) {
    case "answer":
      return markedOptions(context, prompt, "options trivia-own", (_, place) => letter(place));
    case "category":
      return markedOptions(context, prompt, "options trivia-own trivia-categories", symbol);
    case "verdict":
      return [
        context.mine && [choiceList(context.mine.card), alsoAccepted(context.mine.card)],
        markedOptions(context, prompt, "trivia-own trivia-verdicts", (id) =>
          icon(id === "right" ? "tick" : "close"),
        ),
      ];
    default:
      return null;
  }
}

/** The usual buttons, each with a mark in front.
 * @param {Context} context @param {Choose} prompt @param {string} look
 * @param {(id: string, place: number) => Node} mark */
function markedOptions(context, prompt, look, mark) {
  const buttons = prompt.options.map((option, place) => {
    const button = optionButton(context, prompt, option);
    button.prepend(mark(option.id, place));
    return button;
  });
  return h("div", { class: look }, buttons);
}
