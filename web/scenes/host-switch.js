/** @import { Api } from "../lib/api.js" */
/** @import { ScenesView } from "../types/scenes.js" */
import { attempt } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";

/** @typedef {{mode: ScenesView["mode"], sounds: string[], faults: string[]}} SceneSettings */

const MODES = [
  ["quiet", "Quiet", "No scenes and no sound. The lights still guide the pawns."],
  ["normal", "Normal", "The big moments fill the screen, with lights and sound."],
  ["cinematic", "Cinematic", "More moments fill the screen, and a narrator speaks."],
];

/** @param {Api} api @param {SceneSettings} settings @param {() => unknown} refresh */
export function sceneSwitch(api, { mode, sounds, faults }, refresh) {
  const choices = MODES.map(([value, label, detail]) => {
    const onchange = () => attempt(api.post("/api/scenes", { mode: value }).then(refresh));
    const input = h("input", { type: "radio", name: "scenes", checked: value === mode, onchange });
    return h("label", { class: "check" }, input, h("span", null, label, h("small", null, detail)));
  });
  return [
    h("div", { class: "stack", role: "radiogroup", "aria-label": "Scenes" }, choices),
    sounds.length > 0 && h("p", null, `Your own sounds: ${sounds.join(", ")}.`),
    faults.map((fault) => h("div", { class: "notice warning" }, h("p", null, `Left out: ${fault}`))),
  ];
}
