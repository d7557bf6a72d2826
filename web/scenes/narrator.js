import { toast } from "../lib/dialogs.js";
import { prefers } from "../lib/preferences.js";

// Browsers fill their list of voices some time after it is first asked for.
const VOICES_WAIT_MS = 8000;
const NO_VOICE =
  "This device has no voice, so nothing can be read aloud. On Linux, Chromium needs speech-dispatcher.";

/** Reads cards and announces scenes, in a voice that needs no internet wherever the device has one. */
export class Narrator {
  #synthesis = "speechSynthesis" in window ? speechSynthesis : null;
  #unlocked = false;
  #checked = false;
  /** Chosen once, since speech-dispatcher lists thousands. @type {SpeechSynthesisVoice | null | undefined} */
  #voice;
  /** @type {SpeechSynthesisUtterance | null} */
  #announcement = null;

  constructor() {
    // A switch's own `change` comes after its click, and is still inside the tap.
    for (const name of ["click", "change"]) addEventListener(name, () => this.#unlock());
  }

  /** It takes the place of whatever is being said. @param {string} text */
  announce(text) {
    if (!text || !prefers("speech")) return;
    this.#synthesis?.cancel();
    const utterance = this.#speak(text);
    this.#announcement = utterance;
    for (const name of ["end", "error"])
      utterance?.addEventListener(name, () => {
        if (this.#announcement === utterance) this.#announcement = null;
      });
  }

  /** It takes the place of an earlier card, but lets an announcement finish. @param {string} text */
  read(text) {
    if (!text || !prefers("speech")) return;
    if (!this.#announcement) this.#synthesis?.cancel();
    this.#announcement = null;
    this.#speak(text);
  }

  /** iOS drops all speech until `speak` has been called inside a tap. */
  #unlock() {
    if (this.#unlocked || !prefers("speech")) return;
    this.#unlocked = true;
    this.#speak("");
  }

  /** @param {string} text */
  #speak(text) {
    this.#checkForVoices();
    if (!this.#synthesis) return null;
    const utterance = Object.assign(new SpeechSynthesisUtterance(text), { lang: "en" });
    if (this.#voice === undefined) this.#voice = bestVoice(this.#synthesis.getVoices());
    utterance.voice = this.#voice ?? null;
    this.#synthesis.speak(utterance);
    return utterance;
  }

  #checkForVoices() {
    if (this.#checked) return;
    this.#checked = true;
    setTimeout(() => this.#synthesis?.getVoices().length || toast(NO_VOICE), VOICES_WAIT_MS);
  }
}

/** Null leaves it to the browser, and undefined means that the list has not come yet. @param {SpeechSynthesisVoice[]} voices */
function bestVoice(voices) {
  if (!voices.length) return undefined;
  const english = voices.filter(({ lang }) => /^en\b/i.test(lang.replace("_", "-")));
  // The browser's own choice is good, and a list may begin with novelty voices. But it may pick an online one.
  if (english.every((voice) => voice.localService)) return null;
  const local = english.filter((voice) => voice.localService);
  return local.find((voice) => voice.default) ?? local[0] ?? null;
}
