import { toast } from "../lib/dialogs.js";
import { prefers } from "../lib/preferences.js";

// Chromium with no voice fails at once. With eSpeak it first lists 13,000 voices, which is slow on a busy machine.
const VOICES_WAIT_MS = 30_000;
const NOT_THE_VOICES_FAULT = ["canceled", "interrupted", "not-allowed"];
const NO_VOICE =
  "This device has no voice, so nothing can be read aloud. On Linux, Chromium needs speech-dispatcher.";

/** Reads cards and announces scenes, in a voice that needs no internet wherever the device has one. */
export class Narrator {
  #synthesis = "speechSynthesis" in window ? speechSynthesis : null;
  #prepared = false;
  #unlocked = false;
  #checked = false;
  #warned = false;
  /** Chosen once, since speech-dispatcher lists thousands. @type {SpeechSynthesisVoice | null | undefined} */
  #voice;
  /** @type {SpeechSynthesisUtterance | null} */
  #announcement = null;

  constructor() {
    // A switch's own `change` comes after its click, and is still inside the tap.
    for (const name of ["click", "change"]) addEventListener(name, () => this.#unlock());
  }

  /** Has the browser fetch its voices, so that the first words do not wait for them. */
  prepare() {
    if (this.#prepared || !prefers("speech")) return;
    this.#prepared = true;
    this.#synthesis?.getVoices();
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
    // Not an empty text: after one, Chromium with speech-dispatcher never speaks again.
    this.#speak(" ");
  }

  /** @param {string} text */
  #speak(text) {
    if (!this.#synthesis) {
      this.#warnIfVoiceless();
      return null;
    }
    if (!this.#checked) setTimeout(() => this.#warnIfVoiceless(), VOICES_WAIT_MS);
    this.#checked = true;
    const utterance = Object.assign(new SpeechSynthesisUtterance(text), { lang: "en" });
    if (this.#voice === undefined) this.#voice = bestVoice(this.#synthesis.getVoices());
    utterance.voice = this.#voice ?? null;
    utterance.addEventListener("error", ({ error }) => {
      if (!NOT_THE_VOICES_FAULT.includes(error)) this.#warnIfVoiceless();
    });
    this.#synthesis.speak(utterance);
    return utterance;
  }

  #warnIfVoiceless() {
    if (this.#warned || this.#synthesis?.getVoices().length) return;
    this.#warned = true;
    toast(NO_VOICE);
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
