/** @import { Child } from "./types.js" */
import { openDialog } from "./dialogs.js";
import { h, onEdit } from "./dom.js";
import { readStored, writeStored } from "./storage.js";

const PREFERENCES = {
  sound: ["Sound cues", "Short tones for your turn, rolls and answers."],
  speech: ["Read cards aloud", "Uses this device's voice. Secrets are never read."],
  large: ["Large text", "Bigger words and buttons."],
  still: ["Reduce motion", "Nothing slides, pulses or blinks."],
};

/** @param {keyof typeof PREFERENCES} name */
export function prefers(name) {
  return readStored(`prefers.${name}`) === "yes";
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
      writeStored(`prefers.${name}`, checked ? "yes" : null);
      applyPreferences();
    });
    const checked = readStored(`prefers.${name}`) === "yes";
    const words = h("span", null, label, h("small", null, help));
    return h("label", { class: "check" }, h("input", { type: "checkbox", checked, onchange }), words);
  });
  return openDialog("Settings", switches, more);
}
