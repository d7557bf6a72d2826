import { ApiError } from "./api.js";

const RETRY_MS = 3000;

/** Something that can change with no word in the view, such as the table's address.
 * @template T */
export class Polled {
  /** Null until it has been fetched. @type {T | null} */
  value = null;
  #key = "";
  #timer = 0;
  #round = 0;
  #fetch;
  #changed;
  #pause;

  /** @param {() => Promise<T>} fetch @param {() => void} changed
   * @param {number} pause between fetches, in ms. With Infinity, only one that fails is repeated. */
  constructor(fetch, changed, pause = 5000) {
    this.#fetch = fetch;
    this.#changed = changed;
    this.#pause = pause;
  }

  /** Another key fetches it again at once, and an empty one stops. @param {string} key */
  follow(key) {
    if (key === this.#key) return;
    this.#key = key;
    if (!key) this.value = null;
    this.#refresh();
  }

  async #refresh() {
    clearTimeout(this.#timer);
    const round = ++this.#round;
    if (!this.#key) return;
    const value = await this.#fetch().catch((error) => {
      if (!(error instanceof ApiError)) throw error;
      return null;
    });
    if (round !== this.#round) return;
    const pause = value === null ? Math.min(this.#pause, RETRY_MS) : this.#pause;
    if (Number.isFinite(pause)) this.#timer = setTimeout(() => this.#refresh(), pause);
    if (value === null || JSON.stringify(value) === JSON.stringify(this.value)) return;
    this.value = value;
    this.#changed();
  }
}
