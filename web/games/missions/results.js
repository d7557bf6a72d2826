// Which events a player must not miss.
/** @import { LogEntry, ResultPart } from "../../lib/types.js" */
/** @import { Context } from "./types.js" */
import { h } from "../../lib/dom.js";

const CONSEQUENCES = new Set([
  "star.claimed",
  "star.shared",
  "star.declined",
  "star.abandoned",
  "ship.homeward",
]);

/** @param {Context} context @param {LogEntry} entry @returns {ResultPart | null} */
export function result({ view }, { kind, facts }) {
  switch (kind) {
    case "star.discovered": {
      const { latest, explored } = view.public;
      const title = explored[facts.space]?.name ?? latest?.name ?? "A new star";
      const hostile = latest?.name === title && latest.effect === "hostile";
      const content = h(
        "div",
        { class: `missions-find${hostile ? " danger" : ""}` },
        h("h2", { tabindex: -1 }, title),
        latest?.name === title && h("p", { class: "aside extra" }, latest.text),
      );
      return { title, tone: hostile ? "bad" : "good", content };
    }
    case "aliens.attacked":
      return { title: "Hostile Aliens!", tone: "bad" };
    case "civilization.visited":
      return { title: "A gift", tone: "good" };
    case "star.captured":
      return { title: "A star changes hands", seats: [facts.seat, facts.loser] };
    case "mission.completed":
    case "mission.declared":
      return { title: "Mission complete", tone: "good" };
    case "pawn.moved":
      return facts.owner === facts.seat
        ? null
        : { title: "Moved by a rival", tone: "bad", about: facts.owner, seats: [facts.owner] };
    default:
      return CONSEQUENCES.has(kind) ? {} : null;
  }
}
