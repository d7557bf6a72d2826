// Which events a player must not miss.
/** @import { LogEntry, ResultPart } from "../../lib/types.js" */
/** @import { Context, Question } from "./types.js" */
import { eventCard, judgedQuestion } from "./cards.js";

/** @type {Record<string, ResultPart>} */
const HEADLINES = {
  "test.passed": { title: "Success!", tone: "good" },
  "test.failed": { title: "Not this time", tone: "bad" },
  "turn.lost": { title: "Held up", tone: "bad" },
  "pawn.trapped": { title: "Stuck!", tone: "bad" },
  "pawn.freed": { title: "Free!", tone: "good" },
  "pawn.blocked": { title: "No move" },
  "pawn.swapped": { title: "Bumped!", tone: "bad" },
  "pawn.sent-back": { title: "Sent back!", tone: "bad" },
  "token.won": { title: "Won!", tone: "good" },
  "counter.gained": { title: "Gained", tone: "good" },
  "counter.lost": { title: "Lost", tone: "bad" },
  "goal.ready": { title: "Head for the goal!", tone: "good" },
  "card.seen": { title: "A secret card" },
  "card.kept": { title: "Yours to keep", tone: "good" },
};
const DETAILS = new Set([
  "space.entered",
  "card.unavailable",
  "card.spent",
  "steal.failed",
  "turn.extended",
  "question.expired",
]);

/** @param {Context} context @param {LogEntry} entry @returns {ResultPart | null} */
export function result(context, { kind, facts }) {
  const { shown, choice, free_play: freePlay } = context.view.public;
  // A card that is being read out, or that waits for a choice, is on the stage.
  const unfolding = shown && (shown.reader !== null || shown.undecided);
  if (unfolding && ["card.drawn", "card.played", "story.told"].includes(kind)) return null;
  if (kind === "card.played" || (kind === "card.drawn" && !choice)) {
    if (!shown || shown.card.id !== facts.card) return { title: "A card" };
    return { title: shown.card.title, text: "", content: eventCard(context, shown.card, "h2") };
  }
  // In free play, people know what they have just done.
  if (freePlay && kind !== "card.seen" && kind !== "story.told") return null;
  switch (kind) {
    case "answer.judged":
    case "answer.overruled":
      return verdict(context, facts);
    case "story.told":
      return shown ? { title: shown.card.title } : {};
    case "counter.stolen":
      return { title: "Stolen!", seats: [facts.seat, facts.victim] };
    default:
      return HEADLINES[kind] ?? (DETAILS.has(kind) ? {} : null);
  }
}

/** The view holds the whole question only until the next throw. After that the event's facts stand in.
 * @param {Context} context @param {LogEntry["facts"]} facts @returns {ResultPart} */
function verdict(context, { seat, question: id, right, answer }) {
  const { view } = context;
  const who = seat === view.seat ? "You were" : `${view.seats[seat].name} was`;
  const title = `${who} ${right ? "right" : "wrong"}`;
  const last = view.public.question;
  const question = last?.answer && last.id === id ? last : /** @type {Question} */ ({ answer });
  const content = question.answer ? judgedQuestion(context, question, title) : undefined;
  return { title, tone: right ? "good" : "bad", text: "", content };
}
