// Back up and Restore, for the host's pages.
/** @import { Api } from "../../lib/api.js" */
/** @import { View } from "../../lib/types.js" */

import { attempt, confirmDialog } from "../../lib/dialogs.js";
import { h } from "../../lib/dom.js";

/** @typedef {{name: string, saved: number, bytes: number}} ReplacedData */

// A restore moves the version on by twice this, and play never does between two views.
const RESTORE_LEAP = 5000;

export class Backups {
  /** @type {ReplacedData[]} */
  #replaced = [];
  #busy = false;
  #status = "";
  /** @type {number | null} */
  #version = null;

  /** @param {Api} api @param {() => void} redraw @param {() => unknown} [onRestored] */
  constructor(api, redraw, onRestored = () => {}) {
    this.api = api;
    this.redraw = redraw;
    this.onRestored = onRestored;
  }

  /** @param {View} view */
  follow({ version }) {
    const restored = this.#version !== null && version - this.#version > RESTORE_LEAP;
    if (restored) {
      this.onRestored();
      if (this.#busy) this.#show("The backup is restored.");
    }
    if (restored || this.#version === null) attempt(this.#list(this.api.get("/api/backup/replaced")), [0]);
    this.#version = version;
  }

  controls() {
    const today = new Date().toLocaleDateString("sv");
    const backUp = () => this.#download("/api/backup", `table-backup-${today}.zip`);
    /** @param {Event} event */
    const onchange = (event) => {
      const field = /** @type {HTMLInputElement} */ (event.currentTarget);
      const [file] = field.files ?? [];
      field.value = "";
      if (file) this.#restore(file);
    };
    const field = h("input", { type: "file", accept: ".zip", disabled: this.#busy, onchange });
    return h(
      "div",
      { key: "backups", class: "stack" },
      h("p", { class: "aside" }, "A backup is one file with all of this table's games, boards and decks."),
      h("button", { disabled: this.#busy, onclick: backUp }, "Back up"),
      h("label", null, "Restore a backup", field),
      h("p", { role: "status", hidden: !this.#status }, this.#status),
      this.#replaced.length > 0 && [
        h(
          "p",
          { class: "aside" },
          "Each restore keeps what it replaced. To go back, download it and restore it.",
        ),
        h(
          "ul",
          { class: "list long" },
          this.#replaced.map((data) => this.#row(data)),
        ),
      ],
    );
  }

  /** @param {ReplacedData} data */
  #row({ name, saved, bytes }) {
    const path = `/api/backup/replaced/${name}`;
    const when = new Date(saved * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const download = () => this.#download(path, `${name}.zip`);
    const remove = async () => {
      const detail = "Its games, boards and decks are gone for good, unless you have downloaded it.";
      if (await confirmDialog(`Delete ${name}?`, detail, "Delete"))
        await attempt(this.#list(this.api.delete(path)));
    };
    const disabled = this.#busy;
    return h(
      "li",
      { key: name },
      h("span", null, h("b", null, name), h("small", null, `${when} · ${megabytes(bytes)}`)),
      h(
        "div",
        { class: "row" },
        h("button", { "aria-label": `Download ${name}`, disabled, onclick: download }, "Download"),
        h("button", { class: "danger", "aria-label": `Delete ${name}`, disabled, onclick: remove }, "Delete"),
      ),
    );
  }

  /** @param {Promise<ReplacedData[]>} request */
  async #list(request) {
    this.#replaced = await request;
    this.redraw();
  }

  /** @param {string} path @param {string} name */
  async #download(path, name) {
    this.#show("Making the backup. Play can go on meanwhile.", true);
    const worked = await attempt(this.api.download(path, name));
    this.#show(worked ? `Check that ${name} is in your downloads.` : "");
  }

  /** @param {File} file */
  async #restore(file) {
    const detail =
      "Its games, boards, decks and results replace this table's, which are kept aside. The table restarts.";
    if (!(await confirmDialog(`Restore ${file.name}?`, detail, "Restore"))) return;
    this.#show(`Sending and checking ${megabytes(file.size)}. Keep this page open.`, true);
    if (!(await attempt(this.api.post("/api/upload/backup", file)))) this.#show("");
    else if (this.#busy) this.#show("The backup is sound. The table is restarting with it.", true);
  }

  /** @param {string} status */
  #show(status, busy = false) {
    [this.#status, this.#busy] = [status, busy];
    this.redraw();
  }
}

/** @param {number} bytes */
function megabytes(bytes) {
  return `${Math.max(0.1, bytes / 1e6).toLocaleString("en", { maximumFractionDigits: 1 })}\u00a0MB`;
}
