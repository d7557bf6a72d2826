/** @import { Board, Child } from "../../lib/types.js" */
/** @import { Answer, State, Progress } from "./types.js" */
import { h, onEdit } from "../../lib/dom.js";
import { colour } from "../../lib/seats.js";

/**
 * @typedef {object} StepContext
 * @property {State} state
 * @property {Progress} walk
 * @property {Board} board
 * @property {(answer: Answer) => void} answer
 * @property {() => void} save
 * @property {() => void} leave
 */

/** The words above the board. @param {StepContext} context */
export function question({ state, walk, board }) {
  const standing = board.spaces.filter((space) => space.stand !== false).length;
  const label = board.spaces.find(({ id }) => id === walk.asked)?.label;
  const has = (/** @type {string[]} */ ids, /** @type {string} */ what) =>
    ids.includes(walk.asked ?? "") ? `has ${what === "LED" ? "an" : "a"} ${what}` : `has no ${what}`;
  const words = {
    lights: [
      `LED ${walk.led + 1} of ${state.led_count}`,
      "Which space is lit white?",
      walk.tiles && !walk.led
        ? "Lay the tiles as shown, then tap the space here."
        : "Tap it on the picture, or accept the guess.",
    ],
    sensors: [
      `Sensor ${Math.min(standing, walk.placings + 1)} of ${standing}`,
      walk.lit.includes(walk.asked ?? "") ? "Put a pawn on the lit space" : "Put a pawn on the ringed space",
      label,
    ],
    check: [
      "Check",
      `${walk.lit.length} spaces lit, ${walk.sensed.length} sensed`,
      label
        ? `${label} ${has(walk.lit, "LED")}, and ${has(walk.sensed, "sensor")}.`
        : "Tap a space or put a pawn on it, to light it white.",
    ],
  }[walk.stage];
  const share = { lights: walk.led / state.led_count, sensors: walk.placings / standing, check: 1 }[
    walk.stage
  ];
  return h(
    "div",
    { class: "question", role: "status", "data-step": state.step, "data-stage": walk.stage },
    h("p", { class: "eyebrow" }, words[0]),
    h("progress", { value: share, "aria-label": "Progress" }),
    h("h2", null, words[1]),
    h("p", { class: "aside" }, words[2]),
  );
}

/** The buttons under it. They keep their places, so that eyes can stay on the table.
 * @param {StepContext} context @param {Child} warning */
export function controls(context, warning) {
  const { walk, board, answer, leave } = context;
  const stage = { lights: lightControls, sensors: sensorControls, check: checkControls }[walk.stage];
  const spaces = board.spaces.map(({ id, label }) => h("option", { key: id, value: id }, `${label} (${id})`));
  const onchange = onEdit((space) => space && answer({ do: "point", space }));
  return h(
    "div",
    { class: "answers stack" },
    warning,
    stage(context),
    h(
      "div",
      { class: "even" },
      button("Back", walk.can_go_back && (() => answer({ do: "back" }))),
      button("Leave for now", leave),
    ),
    h("p", { class: "problem", role: "alert" }, walk.note),
    h(
      "details",
      null,
      h("summary", null, "Pick the space from a list"),
      h(
        "select",
        { key: context.state.step, "aria-label": "Space", onchange },
        h("option", { value: "" }, "Choose…"),
        spaces,
      ),
    ),
    h("small", null, walk.title),
  );
}

/** @param {StepContext} context */
function lightControls({ walk, answer }) {
  const { guesses, last } = walk;
  const run = guesses.map(({ space, colour: tint }, index) =>
    h(
      "button",
      {
        key: index,
        class: space ? "swatch" : "swatch skipped",
        style: { "--tint": colour(tint) },
        "data-accept": index + 1,
        onclick: () => answer({ do: "accept", count: index + 1 }),
      },
      h("span", { class: "unseen" }, "Right up to "),
      index + 1,
      h("small", null, space ? tint : "none"),
    ),
  );
  const advice = [
    "Every space has an LED. Press No more LEDs if the rest are spare.",
    "If white is where the 1 is, press 1.",
    "Compare the colours with the table. Press the last that is right, counting from 1.",
  ][Math.min(2, guesses.length)];
  return [
    h("div", { class: "run", role: "group", "aria-label": "Accept the guess" }, run),
    h("p", { class: "advice aside" }, advice),
    h(
      "div",
      { class: "even" },
      button("Under no space", () => answer({ do: "skip" })),
      button("Same as last", last !== null && (() => answer({ do: "point", space: last }))),
      button("No more LEDs", () => answer({ do: "finish" })),
    ),
  ];
}

/** @param {StepContext} context */
function sensorControls({ answer }) {
  return [
    h(
      "p",
      { class: "aside" },
      "The next space comes up by itself. If the pawn is there already, lift it and put it down. " +
        "With only a few sensors, tap each space that has one.",
    ),
    h(
      "div",
      { class: "even" },
      button("No sensor here", () => answer({ do: "skip" })),
      button("No more sensors", () => answer({ do: "finish" })),
    ),
  ];
}

/** @param {StepContext} context */
function checkControls({ save }) {
  return [
    h("button", { class: "primary big", onclick: save }, "Save the mapping"),
    h(
      "p",
      { class: "aside" },
      "A space with a dashed ring lacks an LED or a sensor. Screens stand in for it.",
    ),
  ];
}

/** @param {string} label @param {false | (() => void)} onclick */
function button(label, onclick) {
  return h("button", { key: label, disabled: !onclick, onclick }, label);
}
