// Which events a player must not miss.
/** @import { LogEntry, ResultPart } from "../../lib/types.js" */
/** @import { Context } from "./types.js" */
import { h } from "../../lib/dom.js";
import { cardFrame, illustration } from "../../table/card.js";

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
      const content = cardFrame(
        {
          class: `missions-find${hostile ? " danger" : ""}`,
          accent: hostile ? "var(--bad)" : "var(--amber)",
          picture: latest?.name === title && illustration(latest.illustration),
        },
        h("p", { class: "eyebrow extra" }, "Star card"),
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
    case "mission.completed": {
      const done = view.public.ships[facts.seat].face_up.find(({ id }) => id === facts.mission);
      const content =
        done &&
        cardFrame(
          { accent: "var(--good)", picture: illustration(done.illustration) },
          h("h2", { tabindex: -1 }, "Mission complete"),
          h("h3", null, done.title),
          h("p", { class: "aside extra" }, done.task),
        );
      // The card has the task. The star that finished it, and any second mission, become lines below.
      const text = `${view.seats[facts.seat].name} completes "${done?.title}".`;
      return { title: "Mission complete", tone: "good", leads: true, content, text: done && text };
    }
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
