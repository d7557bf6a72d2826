/** @import { Choose, Prompt, Seat, Staging } from "../../lib/types.js" */
/** @import { Context } from "./types.js" */

import { h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { colour, findPawn } from "../../lib/seats.js";
import { sentences } from "../../lib/text.js";
import { optionButton, optionControls, textControls } from "../../table/controls.js";
import { paged } from "../../table/paging.js";
import {
  alsoAccepted,
  answerLine,
  choiceList,
  judgedCard,
  letter,
  openCard,
  PASS,
  symbol,
  verdictText,
} from "./cards.js";

export { result } from "./results.js";

/** @param {Context} context */
export function card(context) {
  const { card, last } = context.view.public;
  if (card) return openCard(context, card);
  const busy = context.view.prompts.some((prompt) => prompt.required && prompt.kind !== "roll");
  return !busy && [roundLine(context), last && h("div", { class: "extra" }, judgedCard(context, last))];
}

/** @param {Context} context */
export function featured({ view }) {
  return view.public.card !== null;
}

/** @param {Context} context @param {Prompt} prompt @returns {Staging | null} */
export function staging({ view }, prompt) {
  // Its button also stands under the verdict, before Q's favour has been explained.
  if (prompt.kind === "move" && !prompt.required)
    return { label: `Have Q move ${findPawn(view, prompt.pawn)?.seat.name}'s ship` };
  switch (prompt.key) {
    case "answer":
    case "category":
    case "verdict":
      return { advice: false };
    case "challenge":
      return { map: false };
    case "deal":
      return { label: "Let the table deal", atOnce: true };
    case "overrule": {
      const { last } = view.public;
      return {
        label: last
          ? `${view.seats[last.seat].name}'s answer was counted as ${last.right ? "right" : "wrong"}. Overrule?`
          : "Overrule?",
        advice: false,
      };
    }
    default:
      return null;
  }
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
    return sentences([card.heading, card.subject, card.text, ...choices]);
  }
  if (!last) return "";
  return sentences([verdictText(context, last), last.answer && `The answer is ${last.answer}`]);
}

/** A phone shows the reader's card in the prompt. @param {Context} context */
export function secrets({ place, mine }) {
  if (place === "phone" || !mine) return null;
  return [
    h("p", { class: "eyebrow" }, mine.card.subject),
    h("p", { class: "trivia-question" }, mine.card.text),
    choiceList(mine.card),
    answerLine(mine.card),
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
    const pass = { type: "button", "data-pass": true, onclick: () => context.answer(prompt, PASS) };
    return textControls(context, prompt, h("button", pass, "Pass"));
  }
  if (prompt.kind === "move") return optionControls(context, prompt, context.view.pawns[prompt.pawn]);
  if (prompt.kind !== "choose") return null;
  switch (prompt.key) {
    case "answer":
      return markedOptions(context, prompt, "options trivia-answers", (_, place) => letter(place));
    case "category":
      return markedOptions(context, prompt, "options trivia-categories", symbol);
    case "challenge":
      return optionControls(context, prompt, "decline");
    case "verdict":
      return [
        context.mine && [
          choiceList(context.mine.card) ?? answerLine(context.mine.card),
          alsoAccepted(context.mine.card),
        ],
        markedOptions(context, prompt, "trivia-verdicts", (id) => icon(id === "right" ? "tick" : "close")),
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
  return paged(look, buttons);
}
