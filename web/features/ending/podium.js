// The podium, the awards and the missed questions.
/** @import { Ranked, Recap } from "../../types/ending.js" */
import { h, svg } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { badge, colour } from "../../lib/seats.js";
import { pluralize } from "../../lib/text.js";
import { paged } from "../../table/paging.js";

const CONFETTI = 28;
export const CROWN = "M2 16 0 3l7 5 5-8 5 8 7-5-2 13Z";

/** The winner stands in the middle, and the rest spread out to the left and right by turns. @param {number} rank */
export const columnOf = (rank) => (rank % 2 ? -rank : rank);

/** How tall a place's block is, as a share of the winner's. @param {number} place */
export const heightOf = (place) => Math.max(0.5, 1 - 0.17 * (place - 1));

/** @param {Recap} recap @param {number[]} own the viewer's seats */
export function podium({ ranking, headline }, own) {
  const viewer = own.length === 1 && ranking.find(({ seat }) => seat === own[0]);
  const columns = ranking.map((player, rank) =>
    h(
      "li",
      {
        key: player.seat,
        "data-place": player.place,
        style: {
          "--seat": colour(player.colour),
          "--height": heightOf(player.place),
          "--entrance": ranking.length - 1 - rank,
          order: columnOf(rank),
        },
      },
      h(
        "div",
        { class: "figure" },
        rank === 0 &&
          svg(
            "svg",
            { class: "crown", viewBox: "-1 -1 26 18", "aria-hidden": true },
            svg("path", { d: CROWN }),
          ),
        badge(player),
        h("b", null, h("bdi", null, player.name)),
      ),
      h(
        "div",
        { class: "block" },
        h("span", { class: "place" }, h("span", { class: "unseen" }, "Place "), player.place),
        h("span", { class: "score" }, player.score),
        h("span", { class: "honour" }, player.award.title),
      ),
    ),
  );
  return h(
    "div",
    { key: "podium", class: "podium", style: { "--players": ranking.length } },
    confetti(ranking),
    h(
      "header",
      null,
      h("h2", null, headline),
      viewer &&
        h(
          "p",
          { class: "own-award" },
          "Your award: ",
          h("b", null, viewer.award.title),
          h("small", null, viewer.award.text),
        ),
    ),
    h("ol", null, columns),
  );
}

/** It falls once. @param {Ranked[]} ranking */
function confetti(ranking) {
  const pieces = Array.from({ length: CONFETTI }, (_, n) => {
    const tint = n % 3 ? colour(ranking[n % 2 ? 0 : (n / 2) % ranking.length].colour) : "var(--amber)";
    const style = { left: `${(n * 61.8) % 100}%`, "--lag": (n * n * 0.382) % 1, background: tint };
    return h("i", { style });
  });
  return h("div", { class: "confetti", "aria-hidden": true }, pieces);
}

/** @param {Recap} recap */
export function awards({ ranking }) {
  const cards = ranking.map((player) =>
    h(
      "li",
      { key: player.seat, style: { "--seat": colour(player.colour) } },
      h("span", { class: "medal" }, badge(player)),
      h(
        "div",
        null,
        h("h3", null, player.award.title),
        h("p", null, h("b", null, h("bdi", null, player.name)), " · ", player.award.text),
        recordOf(player),
      ),
    ),
  );
  return h("ul", { key: "awards", class: "awards", tabindex: 0, "aria-label": "Awards" }, cards);
}

/** @param {Ranked} player */
function recordOf({ record }) {
  if (!record) return null;
  const games = record.played === 1 ? "First game" : pluralize(record.played, "game");
  const wins = record.won > 0 && `, ${pluralize(record.won, "win")}`;
  return h("small", null, `${games} at this table`, wins);
}

/** @param {Recap} recap @param {number[]} own the seats to put first */
export function missed({ ranking, withheld }, own) {
  const first = (/** @type {Ranked} */ player) => (own.includes(player.seat) ? 0 : player.bot ? 2 : 1);
  const players = ranking.filter(({ asked }) => asked > 0).sort((a, b) => first(a) - first(b));
  const tallies = players.map((player) =>
    h(
      "h3",
      { key: player.seat },
      badge(player),
      h("bdi", null, player.name),
      h("small", null, `${player.right} of ${player.asked} right`),
    ),
  );
  const misses = players.flatMap((player) =>
    player.missed.map(({ text, given, answer }) =>
      h(
        "li",
        { class: "miss", style: { "--seat": colour(player.colour) } },
        h("p", null, badge(player), h("span", { class: "unseen" }, `${player.name}:`), " ", text),
        h(
          "p",
          { class: "answers" },
          h("b", null, icon("tick"), h("span", { class: "unseen" }, "The answer: "), answer),
          given && h("span", null, icon("close"), h("span", { class: "unseen" }, "Said: "), given),
        ),
      ),
    ),
  );
  const props = { key: "missed", class: "missed", tabindex: 0, "data-room": true };
  return h(
    "div",
    { ...props, role: "group", "aria-label": "Missed questions" },
    withheld && h("p", { class: "aside" }, "A question is open on the table, so these are hidden for now."),
    h("header", null, tallies),
    paged("misses", misses, "ul"),
  );
}
