// Decides what matters now to one viewer. It reads nothing but its argument, and draws nothing.
/** @import { Prompt, Staging, View } from "../lib/types.js" */
/** @import { GameResult } from "./results.js" */
import { spaceOptions } from "./controls.js";

/**
 * @typedef {"" | "map" | "secrets" | "actions"} Sheet something that the viewer has asked to see
 *
 * @typedef {object} Situation
 * @property {View} view
 * @property {(Staging & {prompt: Prompt})[]} prompts the open prompts that no panel has claimed
 * @property {string} opened the id of the prompt that the viewer picked, if any
 * @property {Set<string>} putOff the urgent prompts that the viewer has closed
 * @property {Sheet} sheet
 * @property {GameResult[]} unread the results that concern this viewer, oldest first
 * @property {GameResult | null} news what has just happened to somebody else
 * @property {boolean} featured the game's card is worth the whole stage
 * @property {boolean} lit the lights on the cardboard show all that the map would
 *
 * @typedef {object} Attention
 * @property {"paused" | "ending" | "result" | "prompt" | "roll" | "card" | "watch" | Exclude<Sheet, "">} subject
 * @property {Prompt[]} prompts those whose controls are drawn
 * @property {Prompt[]} actions those that are one tap away
 * @property {GameResult | null} result
 * @property {"needed" | "spare" | "none"} map a spare map is drawn only if there is room for it
 * @property {boolean} closable the viewer can go back to what lies beneath
 */

/** @param {Situation} situation @returns {Attention} */
export function decide({ view, prompts, opened, putOff, sheet, unread, news, featured, lit }) {
  const spare = lit ? "none" : "spare";
  const all = view.paused ? [] : prompts.map(({ prompt }) => prompt);
  const due = duePrompts(all, opened, view.focus);
  const urgent = prompts.filter((each) => each.urgent).map(({ prompt }) => prompt);
  // Ships that may move are picked beside the move itself, so they are not listed again.
  const listed = all.filter((prompt) => !due.includes(prompt) && !isAlternative(prompt, due));
  const rank = (/** @type {Prompt} */ prompt) =>
    prompt.required || urgent.includes(prompt) ? 0 : prompt.seat === (due[0]?.seat ?? view.turn) ? 1 : 2;
  const actions = listed.sort((a, b) => rank(a) - rank(b));
  /** @type {Attention} */
  const base = { subject: "watch", prompts: [], actions, result: null, map: spare, closable: false };
  /** @param {Prompt[]} shown */
  const mapFor = (shown) => {
    const wanted = prompts.filter(({ prompt }) => shown.includes(prompt));
    const spatial = wanted.some(({ prompt, map }) => map ?? spaceOptions(prompt).length > 0);
    const unlit = shown.some((prompt) => prompt.secret || (prompt.kind === "move" && !prompt.lit));
    return spatial && (!lit || unlit) ? "needed" : "none";
  };

  const picked = all.find(({ id, required }) => id === opened && !required);
  if (sheet === "map") {
    const tappable = picked ? [picked] : due;
    return { ...base, subject: sheet, prompts: tappable, actions: [], map: "needed", closable: true };
  }
  if (sheet) return { ...base, subject: sheet, map: "none", closable: true };
  if (view.paused) return { ...base, subject: "paused" };
  const aside = picked ?? (unread.length ? null : urgent.find(({ id }) => !putOff.has(id)));
  if (aside) {
    const waiting = actions.filter((prompt) => prompt !== aside && urgent.includes(prompt));
    const map = mapFor([aside]);
    return { ...base, subject: "prompt", prompts: [aside], actions: waiting, map, closable: true };
  }
  if (view.winner !== null) {
    const replaying = !lit && view.extensions.ending?.replay;
    return { ...base, subject: "ending", map: replaying ? "needed" : "none" };
  }
  // A roll is a single button, so it shares the stage with the last result, and rolling says "read".
  const rolling = due.length === 1 && due[0].kind === "roll";
  if (unread.length > (rolling ? 1 : 0))
    return { ...base, subject: "result", result: unread[0], map: "none" };
  const result = unread[0] ?? news;
  if (rolling) return { ...base, subject: "roll", prompts: due, result, map: featured ? "none" : spare };
  if (due.length) return { ...base, subject: "prompt", prompts: due, map: mapFor(due) };
  return featured ? { ...base, subject: "card", map: "none" } : { ...base, result };
}

/** One seat's required prompts, and only one of each kind.
 * @param {Prompt[]} prompts @param {string} opened @param {string | null} litPawn */
function duePrompts(prompts, opened, litPawn) {
  const required = prompts.filter((prompt) => prompt.required);
  const first =
    required.find(({ id }) => id === opened) ??
    required.find((prompt) => prompt.kind === "move" && prompt.pawn === litPawn) ??
    required[0];
  const own = required.filter(({ seat }) => seat === first.seat);
  return own.filter((prompt) => prompt === [first, ...own].find(({ kind }) => kind === prompt.kind));
}

/** Whether this is another of the pawns that the seat on stage may move. @param {Prompt} prompt @param {Prompt[]} shown */
export function isAlternative(prompt, shown) {
  const isMove = (/** @type {Prompt} */ { kind, required }) => kind === "move" && required;
  return isMove(prompt) && shown.some((other) => isMove(other) && other.seat === prompt.seat);
}
