// Event cards and questions, as any data game shows them.
/** @import { Child } from "../../lib/types.js" */
/** @import { Context, Drawing, EventCard, Question } from "./types.js" */
import { attempt, toast } from "../../lib/dialogs.js";
import { h, svg } from "../../lib/dom.js";
import { colour } from "../../lib/seats.js";
import { shape } from "../../table/board/art.js";
import { cardFrame, illustration } from "../../table/card.js";
import { cardMedia, privateAddress } from "../../table/media.js";

/** @param {Drawing} shapes */
export function drawing(shapes) {
  const props = { class: "datagame-icon", viewBox: "-12 -12 24 24", "aria-hidden": true };
  return shapes.length > 0 && svg("svg", props, shapes.map(shape));
}

/** @param {Context} context @param {EventCard} card @param {"h2" | "h3"} [heading] @param {Child} [more] */
export function eventCard(context, card, heading = "h3", more = null) {
  const helps = Object.entries(card.helps ?? {}).map(([test, by]) => `${by > 0 ? "+" : ""}${by} ${test}`);
  const picture = drawing(card.icon ?? []);
  // The deck's name can go when room is short, but the reader's instruction cannot.
  const eyebrow = card.id === context.mine?.reading?.card.id ? "eyebrow" : "eyebrow extra";
  const inHand = card.id !== context.view.public.shown?.card.id;
  return h(
    "article",
    {
      key: card.id,
      class: "datagame-card event-card",
      style: { "--accent": colour(card.colour || "white") },
    },
    picture && h("div", { class: "datagame-picture" }, picture),
    h(
      "div",
      null,
      h("p", { class: eyebrow }, card.deck),
      h(heading, { tabindex: -1 }, card.title),
      cardMedia(context, inHand ? { address: card.picture && privateAddress(context, card.picture) } : card),
      card.text && h("p", null, card.text),
      more,
      helps.length > 0 && h("p", { class: "tag" }, helps.join(", ")),
    ),
  );
}

/** The card on the table. Its reader sees it unfold, and everyone else is told to listen.
 * @param {Context} context @param {NonNullable<Context["view"]["public"]["shown"]>} shown */
export function unfoldingCard(context, shown) {
  const { mine, view } = context;
  const { card, told, reader, seat } = mine?.reading ?? shown;
  if (reader === null) return eventCard(context, card);
  if (!mine?.reading) {
    const listen = h("p", { class: "aside" }, `Listen to ${view.seats[reader].name}, who has the card.`);
    return eventCard(context, card, "h3", listen);
  }
  const aloud = { ...card, deck: `Read aloud to ${view.seats[seat].name}`, text: told.at(-1) ?? card.text };
  return eventCard(context, aloud);
}

/** @param {Context} context @param {Question} question */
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
  const props = { class: "square quiet", "aria-label": label, title: label, "aria-pressed": memo.sent };
  const flag = svg("path", { d: "M6 21V4h13l-3 4.5 3 4.5H6" });
  return h("button", { ...props, onclick }, svg("svg", { class: "icon", viewBox: "0 0 24 24" }, flag));
}

/** @param {Context} context @param {Question} question */
export function openQuestion(context, question) {
  const { view } = context;
  // Whoever is being asked finds the question in their prompt, just below.
  const asked = view.prompts.some((prompt) => prompt.required);
  const heading = [question.heading, question.subject].filter(Boolean).join(" · ");
  const picture = !question.picture && illustration(question.illustration);
  return cardFrame(
    { key: `open ${question.id}`, class: "datagame-question", picture },
    h("header", null, h("p", { class: "eyebrow" }, heading), flagButton(context, question)),
    cardMedia(context, question),
    !asked && [
      h("h3", null, question.text ?? `A question is being read to ${view.seats[question.seat].name}.`),
      question.choices &&
        h(
          "ol",
          null,
          question.choices.map(({ label }) => h("li", null, label)),
        ),
      h("p", { class: "aside reason" }, question.stake),
    ],
  );
}

/** @param {Context} context @param {Question} question @param {string} title */
export function judgedQuestion(context, question, title) {
  return h(
    "article",
    { class: "datagame-question" },
    h("header", null, h("h2", { tabindex: -1 }, title), flagButton(context, question)),
    question.text && h("p", { class: "aside extra" }, question.text),
    h("p", null, "The answer is ", h("b", null, question.answer), "."),
  );
}
