// Results: the events that a game's panels say a player must not miss.
/** @import { Child, LogEntry, ResultPart, View } from "../lib/types.js" */
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { badge } from "../lib/seats.js";
import { readStored, writeStored } from "../lib/storage.js";

/**
 * @typedef {object} GameResult what one action led to
 * @property {number} version
 * @property {string} title
 * @property {string} [topic]
 * @property {"good" | "bad" | "news"} tone
 * @property {number[]} seats who must read it
 * @property {number | null} about the seat that it happened to
 * @property {string[]} lines
 * @property {Child} content
 */

const SKIPPED = "seat.skipped";
const MAX_UNREAD = 4;
const MAX_ENTRIES = 200;
const SIGNS = /** @type {const} */ ({ good: "star", bad: "warning", news: "info" });

/** Keeps the log's entries until their results have been read on this device, even across a reload. */
export class Results {
  /** @type {LogEntry[]} */
  #entries = [];
  #sitting = 0;
  #readTo = 0;

  /** @param {string} place */
  constructor(place) {
    this.storedAs = `read.${place}`;
  }

  /** @param {View} view @param {LogEntry[]} newEntries */
  follow(view, newEntries) {
    if (view.sitting !== this.#sitting) {
      const [sitting, version] = (readStored(this.storedAs) ?? "").split(" ").map(Number);
      this.#sitting = view.sitting ?? 0;
      this.#entries = view.log;
      const known = sitting === view.sitting && version <= view.version;
      this.markRead(known ? version : (view.log.at(-1)?.version ?? 0) - 1);
    } else this.#entries = [...this.#entries, ...newEntries].slice(-MAX_ENTRIES);
    const undone = this.#entries.findLast(({ kind }) => kind === "action.undone");
    if (undone && undone.version > this.#readTo) this.markRead(undone.version);
    // Everyone looks at the shared screen, so it does not wait for one reader once somebody else is playing.
    const rolled = newEntries.findLast(({ kind, seat }) => kind === "dice.rolled" && isOnAPhone(view, seat));
    if (view.role === "screen" && rolled && rolled.version > this.#readTo) this.markRead(rolled.version - 1);
  }

  /** @param {number} version */
  markRead(version) {
    this.#readTo = version;
    writeStored(this.storedAs, `${this.#sitting} ${version}`);
  }

  /** @param {number[]} own the seats that this viewer answers for
   * @param {(entry: LogEntry) => ResultPart | null | false | undefined} describe */
  pending(own, describe) {
    const entries = this.#entries.filter(({ version }) => version > this.#readTo);
    const versions = [...new Set(entries.map(({ version }) => version))];
    const results = versions.flatMap((version) =>
      combine(
        entries.filter((entry) => entry.version === version),
        (entry) => (entry.kind === SKIPPED ? { title: "Turn skipped" } : describe(entry)),
      ),
    );
    const standing = results.filter(
      (result) => !result.topic || result === results.findLast(({ topic }) => topic === result.topic),
    );
    // A skipped player need not read through what a bot did for them.
    const skips = new Map(entries.filter(({ kind }) => kind === SKIPPED).map((e) => [e.seat, e.version]));
    const unread = standing.filter(({ seats, version }) =>
      seats.some((seat) => own.includes(seat) && version >= (skips.get(seat) ?? 0)),
    );
    const news = results.find(({ version }) => version === versions.at(-1)) ?? null;
    return { unread: unread.slice(-MAX_UNREAD), news };
  }
}

/** @param {View} view @param {number | null} [seat] */
function isOnAPhone(view, seat) {
  const player = view.seats[seat ?? -1];
  return Boolean(player?.phone && !player.bot);
}

/** An action's leading part, or its first with a title, heads its result, and every part adds a line.
 * @param {LogEntry[]} entries @param {Parameters<Results["pending"]>[1]} describe @returns {GameResult[]} */
function combine(entries, describe) {
  const parts = entries.flatMap((entry) => {
    const part = describe(entry);
    return part ? { ...part, entry } : [];
  });
  const head = parts.find(({ leads }) => leads) ?? parts.find(({ title }) => title);
  if (!head) return [];
  const result = {
    version: head.entry.version,
    title: head.title ?? "",
    topic: head.topic,
    tone: head.tone ?? "news",
    about: head.about ?? head.entry.seat ?? null,
    seats: parts.flatMap(({ title, seats, entry }) => seats ?? (title ? (entry.seat ?? []) : [])),
    lines: parts.map(({ text, entry }) => text ?? entry.text).filter(Boolean),
    content: head.content,
  };
  return [result];
}

/** @param {View} view @param {GameResult} result */
export function resultCard(view, { version, title, tone, about, lines, content }) {
  const seat = view.seats[about ?? -1];
  return h(
    "article",
    { key: `result ${version}`, class: `result ${tone}`, "data-result": version },
    content || [
      h("span", { class: "result-sign" }, icon(SIGNS[tone])),
      h("h2", { tabindex: -1 }, seat && badge(seat), title),
    ],
    lines.length > 0 &&
      h(
        "ul",
        null,
        lines.map((line) => h("li", null, line)),
      ),
  );
}
