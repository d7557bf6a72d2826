// Which events a player must not miss.
/** @import { LogEntry, ResultPart } from "../../lib/types.js" */
/** @import { Context } from "./types.js" */
import { h } from "../../lib/dom.js";
import { cardFrame, illustration } from "../../table/card.js";

/** @type {Record<string, ResultPart>} */
const HEADLINES = {
  "hazard.found": { title: "Something is in the way", tone: "bad" },
  "hazard.won": { title: "A prize is won", tone: "good" },
  "colony.blocked": { title: "No colony here", tone: "bad" },
  "colony.founded": { title: "A new colony", tone: "good", seats: [] },
  "post.founded": { title: "A new trading post", tone: "good", seats: [] },
  "friendship.won": { title: "A friendship is won", tone: "good" },
  "token.seen": { title: "Only you see this" },
  "offer.lapsed": { title: "No deal" },
  "fame.gained": { title: "Fame!", tone: "good" },
  "fame.lost": { title: "Fame is lost", tone: "bad" },
  "expansion.lost": { title: "Damage", tone: "bad" },
  "ship.grounded": { title: "Grounded", tone: "bad" },
};
const CONSEQUENCES = new Set([
  "card.seen",
  "reserve.seen",
  "bank.short",
  "boosters.compared",
  "cards.paid",
  "cards.taken",
  "gift.returned",
  "swap.forfeited",
  "jump.granted",
  "jump.failed",
  "token.revealed",
  "token.replaced",
]);

/** Whose encounter it is: its reader sits on their left. The turn may have passed on since.
 * @param {Context["view"]} view @param {{reader: number}} story */
export function listener({ seats }, { reader }) {
  return seats[(reader + seats.length - 1) % seats.length];
}

/** @param {Context} context @param {LogEntry} entry @returns {ResultPart | null} */
export function result({ view }, { kind, facts, text, version }) {
  const { real_cards: real, phase, story } = view.public;
  // With real cards these tell the players what to do, and no one else will do it for them.
  if (kind.endsWith(".due")) return { title: "On the table", seats: view.seats.map(({ seat }) => seat) };
  switch (kind) {
    case "contest.ended": {
      const title = `${facts.strength} against ${facts.rival_strength}`;
      return { title, tone: facts.won ? "good" : "bad" };
    }
    case "card.stolen":
      return {
        title: "Robbed!",
        tone: view.seat === facts.seat ? "good" : "bad",
        about: facts.victim,
        seats: [facts.victim, facts.seat],
      };
    case "friendship.taken": {
      const card = view.public.friendship_cards[facts.card];
      if (!card) return null;
      const content = cardFrame(
        { accent: "var(--good)", picture: illustration(card.illustration) },
        h("p", { class: "eyebrow" }, `${view.seats[facts.seat].name}'s friendship card`),
        h("h2", { tabindex: -1 }, card.title),
        h("p", null, view.public.friendships[card.title]),
      );
      return { title: card.title, tone: "good", text: "", content };
    }
    case "offer.accepted":
      return { title: "It is a deal", tone: "good", seats: [facts.maker] };
    case "offer.declined":
      return { title: "No deal", seats: [] };
    case "dice.rolled":
      return facts.purpose === "production"
        ? { title: `${facts.total} is rolled`, text: "", seats: [] }
        : null;
    case "planets.produced":
      return { text };
    case "cards.collected":
      return { seats: real ? [facts.seat] : [] };
    case "encounter.read": {
      // While the encounter goes on, its card is on the stage. A result covers it, so takes its line.
      const last = view.log.findLast((entry) => entry.kind === kind);
      const going = phase === "encounter" && last?.version === version;
      const ends = story?.lines.at(-1) === facts.line;
      if (!story || !ends || going) return {};
      const { seat } = listener(view, story);
      return { title: "The encounter ends", about: seat, seats: [seat] };
    }
    default:
      return HEADLINES[kind] ?? (CONSEQUENCES.has(kind) ? {} : null);
  }
}
