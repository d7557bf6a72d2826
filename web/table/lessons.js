/** @import { LogEntry, GameInfo, Prompt } from "../lib/types.js" */
import { readStored, writeStored } from "../lib/storage.js";

const READING_MS = 7000;
const STALE_MS = 25_000;

/** Tells each rule once on this device, when it first matters, and one at a time. */
export class Lessons {
  /** @type {{id: string, text: string, since: number} | null} */
  current = null;

  /** @param {GameInfo | undefined} game @param {Prompt[]} prompts @param {LogEntry[]} newEntries */
  update(game, prompts, newEntries) {
    if (!game) return;
    const age = performance.now() - (this.current?.since ?? -Infinity);
    if (prompts.some((prompt) => prompt.lesson === this.current?.id)) return;
    // The player's own prompt cannot wait. Another's event can: it will come round again.
    const id = [...prompts, ...(age > READING_MS ? newEntries : [])]
      .map(({ lesson }) => lesson ?? "")
      .find((lesson) => game.lessons[lesson] && !readStored(`learned.${game.id}.${lesson}`));
    if (id) {
      writeStored(`learned.${game.id}.${id}`, "yes");
      this.current = { id, text: game.lessons[id], since: performance.now() };
    } else if (age > STALE_MS) this.current = null;
  }
}
