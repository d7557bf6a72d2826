// What the host is asked when another device has saved the file that they are saving.
/** @import { Unchecked } from "../../lib/types.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Clash } from "./merge.js" */
/** @import { SavedFile } from "./types.js" */
import { confirmDialog, openDialog } from "../../lib/dialogs.js";
import { h } from "../../lib/dom.js";
import { merge } from "./merge.js";
import { button, humanize } from "./widgets.js";

const TITLE = "Changed on another device";

export function confirmCopy(noun = "board") {
  const detail = `This ${noun} was saved from somewhere else while you were editing it. Save yours beside it.`;
  return confirmDialog(TITLE, detail, `Keep both ${noun}s`);
}

/** Whether the host had both sets of changes put into the draft.
 * @param {Draft<Unchecked>} draft @param {SavedFile} newer @returns {Promise<boolean>} */
export function combine(draft, newer) {
  /** @param {(clash: Clash) => Unchecked} settle */
  const merged = (settle) => merge(draft.original, draft.values, newer.values, settle);
  /** @type {Clash[]} */
  const clashes = [];
  merged((clash) => {
    clashes.push(clash);
    return clash.mine;
  });
  return new Promise((resolve) => {
    const submit = (/** @type {Event} */ event) => {
      event.preventDefault();
      const sides = new FormData(form).values();
      const values = merged((clash) => (sides.next().value === "mine" ? clash.mine : clash.theirs));
      draft.rebase(newer, values);
      dialog.close("combined");
    };
    const form = h(
      "form",
      { class: "stack", onsubmit: submit },
      h("p", null, "This file was saved from somewhere else while you were editing it."),
      h(
        "p",
        null,
        clashes.length
          ? "Where you both changed the same thing, pick one. Every other change is kept."
          : "You changed different things, so every change can be kept.",
      ),
      clashes.map(clashChoice),
      h(
        "div",
        { class: "row" },
        h("button", { class: "primary" }, "Combine and save"),
        button("Cancel", () => dialog.close(), { type: "button" }),
      ),
    );
    const dialog = openDialog(TITLE, form);
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "combined"));
  });
}

/** @param {Clash} clash @param {number} index */
function clashChoice({ path, mine, theirs }, index) {
  /** @param {string} side @param {string} text */
  const option = (side, text) =>
    h(
      "label",
      { class: "check" },
      h("input", { type: "radio", name: `clash-${index}`, value: side, required: true }),
      text,
    );
  return h(
    "fieldset",
    null,
    h("legend", null, humanize(path.join(" › "))),
    option("mine", `Mine: ${inWords(mine)}`),
    option("theirs", `Theirs: ${inWords(theirs)}`),
  );
}

/** @param {Unchecked} value @returns {string} */
function inWords(value) {
  if (value === undefined || value === null) return "deleted";
  if (Array.isArray(value)) return value.map(inWords).join("; ");
  if (typeof value !== "object") return String(value);
  return Object.entries(value)
    .map(([key, part]) => `${key} ${inWords(part)}`)
    .join(", ");
}
