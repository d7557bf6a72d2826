/** @import { Api } from "./api.js" */
/** @import { View } from "./types.js" */
import { ApiError } from "./api.js";
import { h, render } from "./dom.js";

// The server sends a comment at least every 15 s, so a longer silence is a dead connection.
const SILENCE_MS = 35_000;
const MAX_RETRY_MS = 3000;

/** The page's one event stream. It is closed while hidden: browsers allow six connections a host. */
export class ViewStream {
  #stop = new AbortController();
  #banner = h("div", { id: "offline", role: "status" });
  lost = "No link to the table. Reconnecting; your game is safe.";

  /**
   * @param {Api} api @param {(view: View) => void} onView
   * @param {() => unknown} [onRevoked] called, and awaited, once a refused token has been forgotten
   */
  constructor(api, onView, onRevoked = () => {}) {
    this.api = api;
    this.onView = onView;
    this.onRevoked = onRevoked;
    document.body.prepend(this.#banner);
    document.addEventListener("visibilitychange", () => this.open());
    addEventListener("online", () => this.open());
    addEventListener("pageshow", (event) => event.persisted && this.open());
  }

  /** Start, or start again with the token that is stored now. */
  async open() {
    this.#stop.abort();
    this.#stop = new AbortController();
    const stopped = this.#stop.signal;
    let failures = 0;
    while (!stopped.aborted && !document.hidden) {
      const token = this.api.token;
      try {
        for await (const view of this.#views(stopped)) {
          failures = 0;
          render(this.#banner);
          this.onView(view);
        }
      } catch (error) {
        if (error instanceof ApiError && error.status === 401 && token) {
          if (this.api.token === token) this.api.token = null;
          await this.onRevoked();
        } else if (!(error instanceof ApiError)) reportError(error);
      }
      if (stopped.aborted) return;
      failures += 1;
      if (failures > 2) render(this.#banner, this.lost);
      const wait = Math.min(MAX_RETRY_MS, 100 * 2 ** failures) * (0.5 + Math.random() / 2);
      await new Promise((done) => setTimeout(done, wait));
    }
  }

  /** @param {AbortSignal} stopped @returns {AsyncGenerator<View>} */
  async *#views(stopped) {
    const connection = new AbortController();
    const hangUp = () => connection.abort();
    stopped.addEventListener("abort", hangUp);
    let watchdog = setTimeout(hangUp, SILENCE_MS);
    try {
      const reply = await this.api.send("GET", "/api/events?only=changes", undefined, connection.signal);
      const reader = reply.body?.getReader();
      const decoder = new TextDecoder();
      let pending = "";
      let view = /** @type {View} */ ({});
      while (reader) {
        const chunk = await reader.read().catch(() => null);
        if (!chunk || chunk.done) return;
        clearTimeout(watchdog);
        watchdog = setTimeout(hangUp, SILENCE_MS);
        const lines = (pending + decoder.decode(chunk.value, { stream: true })).split("\n");
        pending = lines.pop() ?? "";
        const changes = lines.filter((line) => line.startsWith("data:"));
        for (const line of changes) view = { ...view, ...JSON.parse(line.slice("data:".length)) };
        if (changes.length) yield view;
      }
    } finally {
      clearTimeout(watchdog);
      stopped.removeEventListener("abort", hangUp);
      hangUp();
    }
  }
}
