// All that a page says other than by showing it: tones, speech, and words for a screen reader.
import { h } from "../lib/dom.js";
import { prefers } from "../lib/preferences.js";

/** Notes in Hz, by cue. @type {Record<string, number[]>} */
const TUNES = {
  turn: [660, 880],
  roll: [330, 392, 349],
  right: [523, 659, 784],
  wrong: [247, 185],
  warp: [220, 330, 494, 740, 1109],
  danger: [196, 208, 196, 208],
  produce: [587, 740],
  gain: [659, 784, 1047],
  victory: [523, 659, 784, 1047, 784, 1047],
};
const NOTE_SECONDS = 0.11;

export class AudioOutput {
  /** @type {AudioContext | undefined} */
  #context;
  #region = h("div", { class: "unseen", role: "log", "aria-live": "polite", id: "announcements" });

  constructor() {
    document.body.append(this.#region);
    // Browsers let sound start only from a tap or a key.
    addEventListener("click", () => {
      if (!prefers("sound")) return;
      this.#context ??= new AudioContext();
      this.#context.resume();
    });
  }

  /** @param {string} text */
  announce(text) {
    if (!text) return;
    this.#region.append(h("p", null, text));
    while (this.#region.childElementCount > 12) this.#region.firstElementChild?.remove();
  }

  /** @param {string} text */
  speak(text) {
    if (!text || !prefers("speech") || !("speechSynthesis" in window)) return;
    speechSynthesis.cancel();
    speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { lang: "en" }));
  }

  /** @param {string} cue */
  chime(cue) {
    if (!prefers("sound") || !TUNES[cue]) return;
    this.#context ??= new AudioContext();
    const audio = this.#context;
    if (audio.state !== "running") return;
    TUNES[cue].forEach((frequency, index) => {
      const start = audio.currentTime + index * NOTE_SECONDS;
      const end = start + 2 * NOTE_SECONDS;
      const tone = new OscillatorNode(audio, { type: "triangle", frequency });
      const volume = new GainNode(audio);
      volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, end);
      tone.connect(volume).connect(audio.destination);
      tone.start(start);
      tone.stop(end);
    });
  }
}
