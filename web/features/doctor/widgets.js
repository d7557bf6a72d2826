// What the Doctor and Devices pages share.
/** @import { Cause, Heard } from "./types.js" */
import { attempt } from "../../lib/dialogs.js";
import { h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";

// Offline, or locked out: the frame says so already.
const SILENT_STATUSES = [0, 401];

/** Repeats `job` for as long as the page can be seen.
 * @param {HTMLElement} main @param {() => Promise<void>} job @param {number} pause */
export async function poll(main, job, pause) {
  if (!document.hidden && !main.hidden) await attempt(job(), SILENT_STATUSES);
  setTimeout(() => poll(main, job, pause), pause);
}

/** @param {import("../../lib/types.js").Child[]} rows @param {string} none @param {object} [props] */
export function list(rows, none, props = {}) {
  return rows.length ? h("ul", { class: "list", ...props }, rows) : h("p", { class: "aside" }, none);
}

/** Commands come between backticks. @param {string} text */
export function withCommands(text) {
  return text.split("`").map((piece, place) => (place % 2 ? h("code", null, piece) : piece));
}

/** @param {Heard} heard */
export function timeAgo({ ago }) {
  if (ago < 2) return "just now";
  return ago < 120 ? `${ago} s ago` : `${Math.round(ago / 60)} min ago`;
}

/** @param {Cause} problem */
export function causeRow({ cause, fix, serious }) {
  return h(
    "li",
    { class: serious ? "problem" : "note" },
    icon("warning"),
    h("span", null, cause, h("small", null, withCommands(fix))),
  );
}
