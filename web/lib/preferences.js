/** @import { Child } from "./types.js" */
import { openDialog } from "./dialogs.js";
import { h, onEdit } from "./dom.js";
import { readStored, writeStored } from "./storage.js";

const PREFERENCES = {
  sound: ["Sound cues", "Scenes, and short tones for your turn, rolls and answers."],
  speech: [
    "Read cards aloud",
    "This device's voice also announces attacks and wins. Secrets are never read.",
  ],
  large: ["Large text", "Bigger words and buttons."],
  still: ["Reduce motion", "Nothing slides, pulses or blinks."],
};

/** @type {Record<string, boolean>} */
const defaults = {};

/** What holds on this device until somebody sets the switch. @param {Record<string, boolean>} values */
export function setDefaultPreferences(values) {
  Object.assign(defaults, values);
}

/** @param {string} name a key of PREFERENCES */
export function prefers(name) {
  const stored = readStored(`prefers.${name}`);
  return stored ? stored === "yes" : Boolean(defaults[name]);
}

export function prefersReducedMotion() {
  return prefers("still") || matchMedia("(prefers-reduced-motion: reduce)").matches;
}

export function applyPreferences() {
  document.documentElement.classList.toggle("large", prefers("large"));
  document.documentElement.classList.toggle("still", prefers("still"));
}

/** @param {...Child} more what the page adds below the switches */
export function openSettings(...more) {
  const switches = Object.entries(PREFERENCES).map(([name, [label, help]]) => {
    const onchange = onEdit((_, checked) => {
      writeStored(`prefers.${name}`, checked === Boolean(defaults[name]) ? null : checked ? "yes" : "no");
      applyPreferences();
    });
    const checked = prefers(name);
    const words = h("span", null, label, h("small", null, help));
    return h("label", { class: "check" }, h("input", { type: "checkbox", checked, onchange }), words);
  });
  return openDialog("Settings", switches, more);
}
