// The controls for each kind of prompt. With these alone, any game can be played.
/** @import { Amounts, PromptContext, Child, Choose, Face, Move, Option, Prompt, Roll, Thing, TextPrompt, View } from "../lib/types.js" */
import { h, onEdit, onSubmit } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { colour } from "../lib/seats.js";

const MAX_NUMBERED = 12;
const MAX_UNFILTERED = 12;
const MAX_SPACES_UNFILTERED = 30;
const TONES = { plain: "", new: "New", capture: "Capture", home: "Home" };

/** @param {PromptContext} context @param {Prompt} prompt @returns {Child} */
export function controls(context, prompt) {
  switch (prompt.kind) {
    case "roll":
      return rollControls(context, prompt);
    case "move":
    case "choose":
      return optionControls(context, prompt);
    case "amounts":
      return amountControls(context, prompt);
    case "text":
      return textControls(context, prompt);
  }
}

/** The options that are about a space, each with the numeral that it has on the board (0 for none).
 * @param {Prompt} prompt */
export function spaceOptions(prompt) {
  if (prompt.kind !== "move" && prompt.kind !== "choose") return [];
  const all = prompt.options.map((option) => ({
    option,
    space: prompt.kind === "move" ? option.id : (option.space ?? ""),
  }));
  const spaces = [...new Set(all.map(({ space }) => space).filter(Boolean))];
  const numbered = spaces.length > 1 && spaces.length <= MAX_NUMBERED;
  return all
    .filter(({ space }) => space)
    .map((spot) => ({ ...spot, number: numbered ? spaces.indexOf(spot.space) + 1 : 0 }));
}

/** Whether the table will notice the real pawn arrive. @param {View} view @param {Prompt} prompt */
function awaitsPawn(view, prompt) {
  const sensed = prompt.kind === "move" && prompt.pawn in view.sensed;
  return sensed && view.role !== "host" && !view.extensions.simulator?.following;
}

/** @param {PromptContext} context @param {Move | Choose} prompt */
function optionControls(context, prompt) {
  const draft = context.remember(prompt.id, { filter: "" });
  const numbers = new Map(spaceOptions(prompt).map(({ option, number }) => [option, number]));
  const many = prompt.options.length > MAX_UNFILTERED;
  // A space is quicker to touch on the board than to type, and the table screen may have no keyboard.
  const searchable =
    many &&
    (prompt.kind !== "move" ||
      (context.view.role !== "screen" && prompt.options.length > MAX_SPACES_UNFILTERED));
  const matching = prompt.options.filter(({ label, hint = "" }) =>
    `${label} ${hint}`.toLowerCase().includes((draft.filter ?? "").trim().toLowerCase()),
  );
  const oninput = onEdit((filter) => {
    draft.filter = filter;
    context.redraw();
  });
  const search = `Search ${prompt.options.length} choices`;
  const brief = prompt.options.every(({ label, hint }) => label.length <= 14 && !hint);
  return [
    awaitsPawn(context.view, prompt) &&
      h(
        "p",
        { class: "aside" },
        "Put the pawn on a lit space. ",
        h("b", null, "Skip the wait"),
        " by choosing here:",
      ),
    searchable &&
      h("input", { type: "search", "aria-label": search, placeholder: search, value: draft.filter, oninput }),
    h(
      "div",
      { class: `options${many ? " many" : ""}${brief ? " brief" : ""}` },
      matching.map((option) => optionButton(context, prompt, option, numbers.get(option))),
      !matching.length && h("p", { class: "aside" }, "Nothing matches."),
    ),
  ];
}

/** @param {PromptContext} context @param {Move | Choose} prompt @param {Option} option @param {number} [number] */
export function optionButton(context, prompt, option, number = 0) {
  const { cursor } = context.view;
  const tone = TONES[option.tone ?? "plain"];
  return h(
    "button",
    {
      key: option.id,
      class: `option${prompt.options.length === 1 && prompt.required ? " primary" : ""}`,
      "data-option": option.id,
      "aria-current": cursor?.prompt === prompt.id && cursor.option === option.id ? "true" : null,
      style: { "--edge": option.colour && colour(option.colour) },
      onclick: () => context.answer(prompt, option.id),
    },
    number > 0 && h("span", { class: "number", "aria-hidden": true }, number),
    h("span", { class: "words" }, option.label, option.hint && h("small", null, option.hint)),
    tone && h("span", { class: "tag" }, tone),
  );
}

/** @param {PromptContext} context @param {Roll} prompt */
function rollControls(context, prompt) {
  const draft = context.remember(prompt.id, {
    faces: /** @type {(Face | null)[]} */ (prompt.dice.map(() => null)),
  });
  /** @param {number} index @param {Face} face */
  const pick = (index, face) => {
    draft.faces[index] = face;
    const faces = draft.faces.filter((each) => each !== null);
    if (faces.length === prompt.dice.length) context.answer(prompt, faces);
    context.redraw();
  };
  const rows = prompt.dice.map((die, index) => {
    const name = `${die.name}${prompt.dice.filter((other) => other.name === die.name).length > 1 ? ` ${index + 1}` : ""}`;
    const faces = [...new Set(die.faces)].map((face) =>
      h("button", { "aria-pressed": draft.faces[index] === face, onclick: () => pick(index, face) }, face),
    );
    return h("fieldset", { class: "faces" }, h("legend", null, name), faces);
  });
  const real = prompt.bag
    ? "I drew real ones"
    : `I threw ${prompt.dice.length > 1 ? "real dice" : "a real die"}`;
  const props = { class: "primary big", "data-roll": true, onclick: () => context.answer(prompt, null) };
  return [
    h("button", props, icon("die"), prompt.bag ? "Draw" : "Roll"),
    context.view.policy.typed_dice && h("details", { class: "minor" }, h("summary", null, real), rows),
  ];
}

/** @param {PromptContext} context @param {Amounts} prompt */
function amountControls(context, prompt) {
  const counts = context.remember(
    prompt.id,
    Object.fromEntries(prompt.things.map(({ id, min }) => [id, min])),
  );
  const total = prompt.things.reduce((sum, { id }) => sum + counts[id], 0);
  /** @param {Thing} thing @param {1 | -1} step */
  const stepper = (thing, step) => {
    const spent =
      step > 0 ? counts[thing.id] >= thing.max || total >= prompt.max : counts[thing.id] <= thing.min;
    const onclick = () => {
      if (!spent) counts[thing.id] += step;
      context.redraw();
    };
    const label = `${step > 0 ? "More" : "Less"} ${thing.label}${thing.group ? ` (${thing.group})` : ""}`;
    // Not `disabled`, which would drop the keyboard's focus at the limit.
    const props = {
      class: "square",
      "data-step": step,
      "aria-label": label,
      "aria-disabled": spent,
      onclick,
    };
    return h("button", props, icon(step > 0 ? "plus" : "minus"));
  };
  /** @param {Thing} thing */
  const row = (thing) =>
    h(
      "div",
      { key: thing.id, class: "amount", "data-thing": thing.id },
      h("span", null, thing.label, h("small", null, `up to ${thing.max}`)),
      stepper(thing, -1),
      h("output", null, counts[thing.id]),
      stepper(thing, 1),
    );
  const groups = [...new Set(prompt.things.map(({ group }) => group))].map((group) =>
    h(
      "fieldset",
      null,
      group && h("legend", null, group),
      prompt.things.filter((thing) => thing.group === group).map(row),
    ),
  );
  const short = prompt.min - total;
  const onclick = () => context.answer(prompt, { ...counts });
  return [
    groups,
    h(
      "button",
      { class: "primary", "data-send": true, disabled: short > 0, onclick },
      short > 0 ? `Pick ${short} more` : "Confirm",
    ),
  ];
}

/** @param {PromptContext} context @param {TextPrompt} prompt */
function textControls(context, prompt) {
  const draft = context.remember(prompt.id, { text: "" });
  const field = h("input", {
    name: "answer",
    "aria-label": prompt.text,
    maxlength: prompt.longest,
    autocomplete: "off",
    enterkeyhint: "send",
    value: draft.text,
    oninput: onEdit((text) => Object.assign(draft, { text })),
  });
  const onsubmit = onSubmit(({ answer }) => context.answer(prompt, answer));
  return h(
    "form",
    { class: "inline", onsubmit },
    field,
    h("button", { class: "primary", "data-send": true }, "Send"),
  );
}
