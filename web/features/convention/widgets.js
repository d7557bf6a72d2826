// The teaser and the day's lists, which every convention screen shows.
/** @import { Child, Context } from "../../lib/types.js" */
/** @import { ConventionView } from "../../types/convention.js" */

import { attempt, blockDoubleTap } from "../../lib/dialogs.js";
import { h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { pluralize, withFullStop } from "../../lib/text.js";
import { countdown } from "./join-info.js";

/** @param {Pick<Context, "view">} context @returns {ConventionView} */
export function conventionView({ view }) {
  return /** @type {ConventionView} */ (view.extensions.convention);
}

/** @param {Context} context */
export function gameInfo(context) {
  return context.catalogue.find(({ id }) => id === conventionView(context).game);
}

/** The game in a sentence. @param {Context} context */
export function gameSummary(context) {
  const variant = conventionView(context).quick && [
    " ",
    h("span", { class: "tag" }, "Quick game"),
    " Here it is cut to about ten minutes, and taught as you play.",
  ];
  return [gameInfo(context)?.summary[0], variant];
}

/** What the table itself has to say between games. @param {Context} context */
export function tableNotice({ view }) {
  const text = view.paused ? "The host has paused the table." : view.notice;
  return text && h("p", { key: "bulletin", class: "notice warning", role: "status" }, text);
}

/** A button that asks something of the convention.
 * @param {Context} context @param {Child} label @param {string} path @param {object} [body] @param {string} [look] */
export function actionButton({ api }, label, path, body = {}, look = "") {
  const onclick = () => {
    blockDoubleTap();
    attempt(api.post(`/api/convention/${path}`, body));
  };
  return h("button", { key: path, class: look, onclick }, label);
}

/** A question from the game. If it has none, what the game is about, unless the page has said so.
 * @param {Context} context @param {boolean} [described] */
export function teaser(context, described = false) {
  const { teaser: asked, tidying } = conventionView(context);
  if (tidying)
    return h(
      "section",
      { class: "teaser panel" },
      h("h2", { class: "eyebrow" }, "Lend a hand"),
      h("p", { class: "lead" }, "Please put each pawn back on the space that is lit in its colour."),
    );
  if (!asked) return null;
  if (!asked.is_question && !described)
    return h(
      "section",
      { class: "teaser panel" },
      h("h2", { class: "eyebrow" }, context.place === "table" ? asked.text : "The game"),
      h("p", { class: "lead about" }, gameInfo(context)?.summary[0] ?? asked.text),
    );
  // A question with no choices shows only its answer, when the time comes.
  const shown = asked.choices.length || !asked.answer ? asked.choices : [asked.answer];
  const choice = (/** @type {string} */ text) =>
    h(
      "li",
      { class: asked.answer ? (text === asked.answer ? "right" : "other") : "" },
      text === asked.answer && [icon("tick"), h("span", { class: "unseen" }, "The answer:")],
      text,
    );
  return h(
    "section",
    { class: "teaser panel" },
    asked.subject && h("h2", { class: "eyebrow" }, "Do you know?"),
    h(
      "p",
      { class: "lead" },
      !asked.text.includes(asked.subject) && h("b", null, `${withFullStop(asked.subject)} `),
      asked.text,
    ),
    h("ul", { class: "chips" }, shown.map(choice)),
  );
}

/** @param {Context} context @param {number} most */
export function leaderboard(context, most) {
  return todaysBest(conventionView(context).leaders, most);
}

/** @param {{name: string, wins: number, points: number}[]} leaders @param {number} most */
export function todaysBest(leaders, most) {
  const rows = leaders.map(({ name, wins, points }) => [
    name,
    wins ? pluralize(wins, "win") : pluralize(points, "point"),
  ]);
  return ranking("Today's best", rows.slice(0, most), "Nobody yet. Be the first.");
}

/** @param {Context} context @param {number} most */
export function crowdLeaderboard(context, most) {
  const rows = conventionView(context).crowd_leaders.map(({ name, right, asked }) => [
    name,
    `${right} of ${asked}`,
  ]);
  return rows.length > 0 && ranking("Best of the crowd", rows.slice(0, most), "");
}

/** @param {string} title @param {string[][]} rows @param {string} empty */
function ranking(title, rows, empty) {
  const items = rows.map(([name, score]) => h("li", null, h("bdi", null, name), h("span", null, score)));
  return h(
    "section",
    { key: title, class: "ranking panel" },
    h("h2", { class: "eyebrow" }, title),
    rows.length ? h("ol", null, items) : h("p", { class: "aside" }, empty),
  );
}

/** Who is next, in a few words. @param {Context} context @param {number} most */
export function waitingList(context, most) {
  const { line, places = [] } = conventionView(context);
  const names = line.filter((t) => places.every(({ ticket }) => ticket !== t.ticket)).map(({ name }) => name);
  const shown = names.slice(0, most).map((name, place) => [place > 0 && ", ", h("bdi", null, name)]);
  const more = names.length > most && ` and ${names.length - most} more`;
  return names.length > 0 && h("p", { class: "next-up" }, "Waiting: ", shown, more);
}

/** @param {Context} context */
export function gameClock(context) {
  const { quick, clock } = conventionView(context);
  return [
    quick && h("span", { class: "tag" }, "Quick game"),
    clock && h("span", null, countdown(clock), " left"),
  ];
}
