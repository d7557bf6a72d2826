/** @import { GameClient } from "./game-client.js" */
/** @import { ScenePlayer } from "../scenes/player.js" */
/** @import { LogEntry, View } from "../lib/types.js" */

import { h } from "../lib/dom.js";
import { sentences } from "../lib/text.js";
import { headline } from "./widgets.js";

const BUZZ_MS = 80;
const MAX_ANNOUNCEMENTS = 12;

/** Keeps the ear and the keyboard up with the game. */
export class Announcer {
  #region = h("div", { class: "unseen", role: "log", "aria-live": "polite", id: "announcements" });
  #scenes;
  #headline = "";
  #card = "";
  #promptKey = "";

  /** @param {ScenePlayer} scenes */
  constructor(scenes) {
    this.#scenes = scenes;
    document.body.append(this.#region);
  }

  /** For a screen reader. @param {string} text */
  #announce(text) {
    if (!text) return;
    this.#region.append(h("p", null, text));
    while (this.#region.childElementCount > MAX_ANNOUNCEMENTS) this.#region.firstElementChild?.remove();
  }

  /** Tell what has happened since the view `before`. @param {GameClient} client @param {View | null} before @param {LogEntry[]} newEntries */
  announceChanges({ view, place, attention }, before, newEntries) {
    for (const { text } of newEntries) this.#announce(text);
    if (!before) return;
    const due = (/** @type {View} */ { prompts }) => prompts.some((prompt) => prompt.required);
    const arrived = attention.prompts.some(({ id }) => !before.prompts.some((each) => each.id === id));
    const called = (due(view) && !due(before)) || (arrived && attention.closable);
    if (this.#scenes.hasSound && !(called && place === "phone")) return;
    if (called && !this.#scenes.isBuzzing && place === "phone" && navigator.userActivation?.hasBeenActive)
      navigator.vibrate?.(BUZZ_MS);
    if (view.winner !== null && before.winner === null) this.#scenes.speaker.play("victory");
    else if (called) this.#scenes.speaker.play("turn");
    else this.#scenes.speaker.play(newEntries.findLast(({ cue }) => cue && cue !== "path")?.cue ?? "");
  }

  /** Call after each redraw. @param {GameClient} client @param {Element | null} focused what had the focus before it */
  afterRender(client, focused) {
    if (!client.view.game) return;
    const { title } = headline(client.view);
    if (title !== this.#headline) this.#announce(title);
    this.#headline = title;

    const prompt = client.shownPrompts().find((each) => each.required);
    const card =
      client.callPanels((panels) => panels.spoken?.(client.context())) ??
      document.getElementById("card")?.innerText ??
      "";
    if (card !== this.#card) {
      const choices =
        prompt?.kind === "choose" && !prompt.secret ? prompt.options.map(({ label }) => label) : [];
      this.#announce(card);
      this.#scenes.narrator.read(
        card && sentences([card, ...choices.filter((label) => !card.includes(label))]),
      );
    }
    this.#card = card;

    // The focus goes to the question, never to a button, so that a second Enter answers nothing.
    const heading = /** @type {HTMLElement | null} */ (
      document.querySelector("#side .prompt h2") ?? document.querySelector("#side .result h2")
    );
    const asked = `${heading?.closest("[data-prompt]")?.getAttribute("data-prompt")} ${heading?.textContent}`;
    const fresh = heading !== null && asked !== this.#promptKey;
    const resting =
      document.activeElement === document.body || document.activeElement?.matches("#headline, .result h2");
    this.#promptKey = asked;
    if (fresh && resting) heading.focus({ preventScroll: true });
    else if (fresh) this.#announce(heading.textContent ?? "");
    else if (focused && !focused.isConnected)
      (heading ?? document.getElementById("headline"))?.focus({ preventScroll: true });
  }
}
