/** @import { Child } from "./types.js" */
import { ApiError } from "./api-error.js";
import { h } from "./dom.js";
import { iconButton } from "./icons.js";

const DOUBLE_TAP_MS = 400;

/** A modal dialog, removed when it closes. @param {string} title @param {...Child} content */
export function openDialog(title, ...content) {
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.remove() });
  const close = iconButton("close", "Close", () => dialog.close());
  const body = h("div", { class: "stack" }, content);
  dialog.append(h("header", null, h("h2", null, title), close), body);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @param {string} question @param {string} detail @param {string} verb @returns {Promise<boolean>} */
export function confirmDialog(question, detail, verb) {
  return new Promise((resolve) => {
    const yes = h("button", { class: "primary", onclick: () => dialog.close("yes") }, verb);
    const no = h("button", { onclick: () => dialog.close() }, "Cancel");
    const dialog = openDialog(question, h("p", null, detail), h("div", { class: "row" }, yes, no));
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}

/** A passing message. @param {string} text */
export function toast(text) {
  document.querySelector(".toast")?.remove();
  const message = h("p", { class: "toast", role: "alert" }, text);
  (document.querySelector("dialog[open]") ?? document.body).append(message);
  setTimeout(() => message.remove(), 4000 + 50 * text.length);
}

/** Whether a request went through. If not, the reason is shown, unless its status is a `quiet` one.
 * @param {Promise<unknown>} request @param {number[]} [quiet] */
export async function attempt(request, quiet = []) {
  try {
    await request;
    return true;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (!quiet.includes(error.status)) toast(error.message);
    return false;
  }
}

/** Let no tap land for a moment, so that the second of a double tap misses whatever has come up. */
export function blockDoubleTap() {
  const until = String(performance.now());
  document.body.dataset.settling = until;
  setTimeout(() => {
    if (document.body.dataset.settling === until) delete document.body.dataset.settling;
  }, DOUBLE_TAP_MS);
}
