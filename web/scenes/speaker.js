/** @import { Api } from "../lib/api.js" */
import { toast } from "../lib/dialogs.js";
import { prefers } from "../lib/preferences.js";
import { SOUNDS } from "./sounds.js";
import { synthesise } from "./synthesiser.js";

// Leaves room for a scene's notes and a chime to sound together without clipping.
export const VOLUME = 0.6;
const PULSE_MS = 2000;
const MAX_PULSES = 60;
const MAX_OWN_SECONDS = 10;

/** Plays sounds by name: the owner's file if there is one, or else ours. */
export class Speaker {
  #api;
  /** @type {AudioContext | undefined} */
  #context;
  /** All that is sounding goes through this. @type {GainNode | null} */
  #output = null;
  /** Null while it loads, or if it cannot be played. @type {Map<string, AudioBuffer | null>} */
  #own = new Map();
  #pulse = 0;

  /** @param {Api} api */
  constructor(api) {
    this.#api = api;
    // Browsers let sound start only from a tap or a key. The Pi's own screen is excused by a flag.
    for (const name of ["click", "keydown", "change"]) addEventListener(name, () => this.#open()?.resume());
  }

  /** @param {string[]} names */
  loadOwnSounds(names) {
    for (const name of this.#own.keys()) if (!names.includes(name)) this.#own.delete(name);
    const context = this.#open();
    if (context) for (const name of names) if (!this.#own.has(name)) this.#load(name, context);
  }

  /** @param {string} name */
  play(name) {
    const context = this.#open();
    if (context?.state !== "running") return;
    if (!this.#output) {
      this.#output = new GainNode(context, { gain: VOLUME });
      this.#output.connect(context.destination);
    }
    const buffer = this.#own.get(name);
    if (buffer) {
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(this.#output);
      source.start(0, 0, MAX_OWN_SECONDS);
    } else if (Object.hasOwn(SOUNDS, name)) synthesise(SOUNDS[name], this.#output);
  }

  fadeOut() {
    const output = this.#output;
    this.#output = null;
    output?.gain.setTargetAtTime(0, output.context.currentTime, 0.06);
  }

  /** A low beat while an outcome is awaited. It gives up on a table that has been left. @param {boolean} on */
  keepPulse(on) {
    if (on === Boolean(this.#pulse)) return;
    clearInterval(this.#pulse);
    let beats = 0;
    this.#pulse = on ? setInterval(() => beats++ < MAX_PULSES && this.play("pulse"), PULSE_MS) : 0;
  }

  #open() {
    if (!prefers("sound")) return null;
    this.#context ??= new AudioContext();
    return this.#context;
  }

  /** @param {string} name @param {AudioContext} context */
  async #load(name, context) {
    this.#own.set(name, null);
    try {
      const reply = await this.#api.send("GET", `/api/scenes/sounds/${encodeURIComponent(name)}`);
      this.#own.set(name, await context.decodeAudioData(await reply.arrayBuffer()));
    } catch {
      toast(`Your sound "${name}" cannot be played here. Save it as MP3 or WAV, and reload this page.`);
    }
  }
}
