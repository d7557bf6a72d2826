// Rolling the mother ship, and flying.
/** @import { Choose, Move, Roll } from "../../lib/types.js" */
/** @import { Context } from "./types.js" */

import { h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { controls, optionButton, spaceOptions } from "../../table/controls.js";
import { ball } from "./icons.js";

/** @param {Context} context @param {Roll} prompt */
export function motherShipControls(context, prompt) {
  const draft = context.remember(`${prompt.id} balls`, { first: -1 });
  const { faces } = prompt.dice[0];
  const balls = faces.map((face, index) => {
    const onclick = () => {
      const { first } = draft;
      draft.first = first < 0 ? index : -1;
      if (first >= 0 && first !== index) context.answer(prompt, [faces[first], face]);
      context.redraw();
    };
    return h("button", { "data-ball": face, "aria-pressed": draft.first === index, onclick }, ball(face));
  });
  const onclick = () => context.answer(prompt, null);
  return h(
    "div",
    { class: "starfarers-shake" },
    h("button", { class: "primary big", "data-roll": true, onclick }, icon("die"), "Roll"),
    context.view.policy.typed_dice &&
      h("fieldset", { class: "starfarers-balls" }, h("legend", null, "Or tap the two you see"), balls),
  );
}

/** The sites and posts in reach come first, as the rest are easier to pick on the board.
 * @param {Context} context @param {Move} prompt */
export function flightControls(context, prompt) {
  const sites = spaceOptions(prompt).filter(({ option }) => option.tone === "new");
  const orders = /** @type {Choose | undefined} */ (context.view.prompts.find(({ key }) => key === "orders"));
  /** @param {boolean} founding */
  const commands = (founding) =>
    orders?.options
      .filter(({ id }) => id.startsWith("found") === founding)
      .map((option) => optionButton(context, orders, { ...option, tone: "plain" }));
  return [
    h("p", null, "Pick a lit space on the board."),
    h(
      "div",
      { class: "options starfarers-orders" },
      commands(true),
      sites.length <= 6 &&
        sites.map(({ option, number }) =>
          optionButton(
            context,
            prompt,
            { ...option, label: `Fly to ${option.label}`, tone: "plain" },
            number,
          ),
        ),
      commands(false),
    ),
    h(
      "details",
      { class: "minor" },
      h("summary", null, `List all ${prompt.options.length} stops`),
      controls(context, prompt),
    ),
  ];
}
