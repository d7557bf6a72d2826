// The question card: open, judged, or in the reader's hand.
/** @import { Option } from "../../lib/types.js" */
/** @import { Card, Context } from "./types.js" */
import { attempt, toast } from "../../lib/dialogs.js";
import { h, svg } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { colour } from "../../lib/seats.js";
import { cardFrame, illustration } from "../../table/card.js";
import { cardMedia } from "../../table/media.js";

/** What the Pass button answers. */
export const PASS = "No idea";

/** @type {Record<string, string>} */
const SYMBOLS = {
  tricorder: "M2 12h5l3-8 4 16 3-8h5",
  lifeforms: "M12 3a4 4 0 1 0 .01 0ZM4.5 21a7.5 6.5 0 0 1 15 0",
  astrometrics: "M12 6a6 6 0 1 0 .01 0ZM6 12c-8 6-1 6 7 2s13-8 3-6",
  temporal: "M6 4h12L6 20h12Z",
  q: "M12 3.5a7 8 0 1 0 .01 0ZM13.5 15l6 6",
  flag: "M6 21V4h13l-3 4.5 3 4.5H6",
};

/** @param {string} name a category, or "flag" */
export function symbol(name) {
  const props = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true };
  return svg("svg", props, svg("path", { d: SYMBOLS[name] }));
}

/** @param {number} place */
export function letter(place) {
  return h("span", { class: "trivia-letter", "aria-hidden": true }, String.fromCharCode(65 + place));
}

/** @param {Context} context @param {Card} card */
function flagButton({ api, view, remember, redraw }, { id, text }) {
  if (!id || !text || (view.role !== "seat" && view.role !== "screen")) return null;
  const memo = remember(`flag ${id}`, { sent: false });
  const onclick = async () => {
    if (!(await attempt(api.post("/api/flags", { id, text })))) return;
    memo.sent = true;
    toast("Flagged. The host can retire this question.");
    redraw();
  };
  const label = "Flag this question as wrong or unfair";
  const props = { class: "square trivia-flag", "aria-label": label, title: label, "aria-pressed": memo.sent };
  return h("button", { ...props, onclick }, symbol("flag"));
}

/** @param {Context} context @param {Card} card */
function header(context, card) {
  return h(
    "header",
    null,
    h("span", { class: "trivia-symbol" }, symbol(card.category)),
    h(
      "div",
      null,
      h("p", { class: "eyebrow" }, `${card.deck} · ${card.heading}`),
      card.subject && card.subject !== card.deck && h("p", { class: "trivia-subject" }, card.subject),
    ),
    flagButton(context, card),
  );
}

/** The right one is marked only if the card holds its answer. @param {Card} card */
export function choiceList({ choices, answer }) {
  const rows = choices?.map(({ label }, place) =>
    h(
      "li",
      { class: label === answer ? "trivia-key" : "" },
      letter(place),
      h("span", null, label),
      label === answer && icon("tick"),
    ),
  );
  return rows && h("ol", { class: "trivia-choices" }, rows);
}

/** @param {Context} context @param {Card} card */
function questionPlaceholder({ view }, card) {
  const [player, reader] = [view.seats[card.seat], view.seats[card.reader ?? -1]];
  if (!reader) return `${player.name} takes a ${card.colour} card.`;
  if (card.seat === view.seat) return `Listen to ${reader.name}, and answer out loud.`;
  return `${reader.name} reads a ${card.colour} card to ${player.name}.`;
}

/** @param {Context} context @param {Card} card */
export function openCard(context, card) {
  // Whoever is being asked finds the question in their prompt, just below.
  const asked = context.view.prompts.some((prompt) => prompt.required);
  const look = `trivia-card ${asked ? "trivia-asked" : "trivia-open"}`;
  const picture = !card.picture && illustration(card.illustration);
  return cardFrame(
    { key: `open ${card.id}`, class: look, accent: colour(card.colour), picture },
    header(context, card),
    cardMedia(context, card),
    !asked && [
      h("p", { class: "trivia-question" }, card.text ?? questionPlaceholder(context, card)),
      choiceList(card),
      h("p", { class: "aside reason" }, card.stake),
    ],
  );
}

/** @param {Context} context @param {Card} card */
export function verdictText({ view }, card) {
  const [own, { name }] = [card.seat === view.seat, view.seats[card.seat]];
  if (card.given === PASS && !card.right) return `${own ? "You" : name} passed`;
  const who = own ? "You were" : `${name} was`;
  return `${who} ${card.right ? "right" : "wrong"}${card.overruled ? " (overruled)" : ""}`;
}

/** @param {Context} context @param {Card} card */
export function judgedCard(context, card) {
  const look = `trivia-card trivia-judged trivia-${card.right ? "right" : "wrong"}`;
  return h(
    "article",
    { key: `judged ${card.id} ${card.right}`, class: look },
    h(
      "header",
      null,
      h("span", { class: "trivia-symbol" }, icon(card.right ? "tick" : "close")),
      h(
        "div",
        null,
        h("h2", { class: "eyebrow", tabindex: -1 }, verdictText(context, card)),
        answerLine(card),
      ),
      flagButton(context, card),
    ),
    card.text &&
      h(
        "p",
        { class: "aside trivia-recap extra" },
        card.text,
        card.given && ![card.answer, PASS].includes(card.given) && h("b", null, ` Said: ${card.given}`),
      ),
  );
}

/** @param {Card} card */
export function alsoAccepted({ also }) {
  return also && h("p", { class: "aside" }, `Also accept: ${also.join("; ")}`);
}

/** @param {Card} card */
export function answerLine({ answer }) {
  return answer && h("p", { class: "trivia-answer" }, h("span", null, "Answer: "), answer);
}
