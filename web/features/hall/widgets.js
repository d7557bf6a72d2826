// What the hall's pages share.
/** @import { HallView, TableCard } from "../../types/hall.js" */
/** @import { Child } from "../../lib/types.js" */
import { Api } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { badge } from "../../lib/seats.js";
import { ViewStream } from "../../lib/stream.js";
import { pluralize } from "../../lib/text.js";

export const HALL_LOST = "No link to the hall. Reconnecting; the tables play on.";

/** These pages send no key. @param {(view: HallView) => void} onView */
export function followHall(onView) {
  const api = new Api("person");
  const stream = new ViewStream(api, (view) => onView(asHallView(view)));
  stream.lost = HALL_LOST;
  stream.open();
  return api;
}

/** The stream is typed for a table's views. @param {unknown} view */
export function asHallView(view) {
  return /** @type {HallView} */ (view);
}

/** @param {TableCard} table @param {boolean} connected without its broker, the hall cannot tell who is offline */
export function availability({ stage, free, wait }, connected) {
  if (stage === "offline") return connected ? "Offline" : "No news";
  if (stage === "paused") return "Paused";
  if (free) return `${pluralize(free, "seat")} free`;
  if (wait !== null) return `${wait} min wait`;
  return stage === "idle" ? "No game" : "Full";
}

/** The one thing that a passer-by wants to know. @param {HallView} view @returns {Child[]} */
export function headline({ connected, tables, best }) {
  const table = tables.find(({ name }) => name === best);
  /** @param {string} eyebrow @param {Child} words */
  const lines = (eyebrow, words) => [h("p", { class: "eyebrow" }, eyebrow), h("h2", null, words)];
  if (!connected) return lines("No news from the tables", "They play on. Walk up and join one.");
  if (!tables.length) return lines("Welcome", "The tables will appear here.");
  if (!table) return lines("Welcome", "No table has a seat just now.");
  const where = h("bdi", null, table.label);
  if (table.free) return lines("Play now", [where, ` has ${availability(table, connected)}`]);
  return lines("Shortest wait", [`About ${pluralize(table.wait ?? 0, "minute")} at `, where]);
}

/** @param {TableCard} table @returns {Child} */
function activity({ stage, seats, turn, winner, waiting }) {
  const name = (/** @type {number} */ seat) => h("bdi", null, seats[seat].name);
  const queue = waiting > 0 && ` · ${waiting} waiting`;
  if (stage === "lobby") return `Starting soon · ${waiting} signed up`;
  if (stage === "attract") return "Ready for a new game";
  if (stage === "results" && winner !== null) return [name(winner), " won", queue];
  return stage === "playing" && turn !== null && [name(turn), " to play", queue];
}

/** @param {TableCard} table @param {boolean} isBest @param {boolean} connected @param {...Child} more */
export function tableCard(table, isBest, connected, ...more) {
  const { name, label, title, stage, free, wait, seats, turn, winner } = table;
  const look = stage === "offline" ? "offline" : free ? "free" : wait === null ? "closed" : "busy";
  const players = seats.map((seat, place) =>
    h(
      "li",
      { class: place === (winner ?? turn) ? "seat-line current" : "seat-line" },
      badge({ ...seat, seat: place }),
      h("bdi", null, seat.name),
      h("span", null, seat.points),
    ),
  );
  return h(
    "article",
    { key: name, class: `table-card panel ${look}${isBest ? " best" : ""}`, "data-table": name },
    h(
      "div",
      { class: "summary" },
      h("h3", null, h("bdi", null, label)),
      h("p", { class: "title" }, h("bdi", null, title)),
      h("p", { class: "availability" }, availability(table, connected)),
      h("p", { class: "activity" }, activity(table)),
      h("ul", { class: "seat-lines" }, players),
    ),
    more,
  );
}

/** @param {HallView} view */
export function totals({ tables, games }) {
  return `${pluralize(tables.length, "table")} · ${pluralize(games, "game")} today`;
}
