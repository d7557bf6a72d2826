// Rolling the mother ship, and flying.
/** @import { Choose, Move, Option, Roll } from "../../lib/types.js" */
/** @import { Context } from "./types.js" */

import { h } from "../../lib/dom.js";
import { controls, optionButton, rollOrEnter, spaceOptions } from "../../table/controls.js";
import { paged } from "../../table/paging.js";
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
  const entry = h("fieldset", { class: "starfarers-balls" }, h("legend", null, "Tap the two you see"), balls);
  return rollOrEnter(context, prompt, "I shook the real one", entry);
}

/** The sites and posts in reach come first, as the rest are easier to pick on the board.
 * @param {Context} context @param {Move} prompt */
export function flightControls(context, prompt) {
  const sites = spaceOptions(prompt).filter(({ option }) => option.tone === "new");
  const orders = /** @type {Choose | undefined} */ (context.view.prompts.find(({ key }) => key === "orders"));
  const draft = context.remember(`${prompt.id} flight`, { listing: false });
  const toggle = () => {
    draft.listing = !draft.listing;
    context.redraw();
  };
  /** @param {(id: string) => boolean} wanted */
  const commands = (wanted) =>
    orders?.options
      .filter(({ id }) => wanted(id))
      .map((option) => optionButton(context, orders, { ...option, tone: "plain" })) ?? [];
  /** A stop on the way to a goal comes with its own words. @param {Option} option */
  const order = ({ id, label }) => (label === context.spaces.get(id)?.label ? `Fly to ${label}` : label);
  const suggested = [
    ...commands((id) => id.startsWith("found")),
    ...sites.map(({ option, number }) =>
      optionButton(context, prompt, { ...option, label: order(option), tone: "plain" }, number),
    ),
    ...commands((id) => !id.startsWith("found") && id !== "end"),
  ];
  return [
    draft.listing
      ? controls(context, prompt)
      : suggested.length
        ? paged("options starfarers-orders", suggested)
        : h("p", { class: "starfarers-pick" }, "Pick a lit space on the board."),
    h(
      "div",
      { class: "pinned" },
      h(
        "button",
        { class: "quiet", "data-list": true, "aria-pressed": draft.listing, onclick: toggle },
        `All ${prompt.options.length} stops`,
      ),
      commands((id) => id === "end"),
    ),
  ];
}
