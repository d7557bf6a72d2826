// Which events a player must not miss.
/** @import { LogEntry, ResultPart } from "../../lib/types.js" */
/** @import { Card, Context } from "./types.js" */
import { judgedCard, verdictText } from "./cards.js";

const CONSEQUENCES = new Set([
  "insignia.won",
  "insignia.completed",
  "borg.repelled",
  "borg.assimilated",
  "q.punished",
  "final.passed",
  "turn.limited",
  "question.expired",
]);

/** @param {Context} context @param {LogEntry} entry @returns {ResultPart | null} */
export function result(context, { kind, facts }) {
  switch (kind) {
    case "answer.judged":
    case "answer.overruled":
      return verdict(context, facts, kind === "answer.overruled");
    case "insignia.captured":
      return { seats: [facts.seat] };
    case "duel.started":
      return { title: "Phasers locked!", tone: "bad", seats: [facts.defender] };
    case "borg.attacked":
      return { title: "The Borg attack!", tone: "bad" };
    case "borg.scanned":
      return { title: "The Borg pass by" };
    default:
      return CONSEQUENCES.has(kind) ? {} : null;
  }
}

/** The view holds the whole card only until the next is judged. After that the event's facts stand in.
 * @param {Context} context @param {LogEntry["facts"]} facts @param {boolean} overruled @returns {ResultPart} */
function verdict(context, { seat, question, right, answer, given }, overruled) {
  const { last } = context.view.public;
  const current = last && (last.id ?? "") === question && last.seat === seat && Boolean(last.right) === right;
  const card = current ? last : /** @type {Card} */ ({ seat, right, answer, given, overruled });
  const content = judgedCard(context, card);
  return {
    title: verdictText(context, card),
    tone: right ? "good" : "bad",
    text: "",
    topic: `verdict ${seat}`,
    content,
  };
}
