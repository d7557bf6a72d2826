/** @import { SceneView } from "../types/scenes.js" */
import { h, svg } from "../lib/dom.js";
import { ART } from "./art.js";
import { starfield } from "./shapes.js";

/** A scene's picture and words. Screen readers have the log's sentence instead.
 * @param {SceneView} scene @param {"full" | "banner"} shape */
export function overlay(scene, shape) {
  const full = shape === "full";
  const style = { "--colour": scene.colour, "--seconds": `${scene.seconds}s` };
  const viewBox = full ? "-150 -80 300 150" : "-135 -84 270 168";
  const names = scene.sides.map(({ name, colour }) => h("bdi", { style: { color: colour } }, name));
  const look = `scene scene-${shape}${full && isContest(scene) ? " scene-contest" : ""}`;
  return h(
    "div",
    { class: look, "data-scene": scene.kind, "aria-hidden": true, style },
    svg("svg", { viewBox }, full && starfield(), ART[scene.art](scene)),
    full && names.length > 0 && h("div", { class: "scene-sides" }, names),
    h(
      "div",
      { class: "scene-words" },
      h("strong", null, scene.title),
      scene.text && h("p", null, scene.text),
    ),
    full && h("small", null, "Touch to skip"),
  );
}

/** @param {SceneView} scene */
function isContest({ art, sides }) {
  return art === "versus" && sides.every(({ score }) => /^\d+$/.test(score));
}
