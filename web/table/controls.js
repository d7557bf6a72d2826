// The controls for each kind of prompt. With these alone, any game can be played.
/** @import { Amounts, PromptContext, Child, Choose, Face, Move, Option, Prompt, Roll, Thing, TextPrompt, View } from "../lib/types.js" */
import { h, onEdit, onSubmit } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { colour } from "../lib/seats.js";
import { readStored, writeStored } from "../lib/storage.js";
import { dieFace } from "./dice.js";
import { onScreenKeys } from "./keys.js";
import { paged } from "./paging.js";

const MAX_NUMBERED = 12;
const MAX_UNSCROLLED = 12;
const MAX_UNFILTERED = 30;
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
  return sensed && view.role !== "host";
}

/** @param {PromptContext} context @param {Move | Choose} prompt
 * @param {string} [wayOut] the id of an option, such as "Stay here", that is kept in sight on every page */
export function optionControls(context, prompt, wayOut) {
  const draft = context.remember(prompt.id, { filter: "" });
  const numbers = new Map(spaceOptions(prompt).map(({ option, number }) => [option, number]));
  const many = prompt.options.length > MAX_UNSCROLLED;
  // A space is quicker to touch on the board than to type, but the host's page has no board.
  const searchable =
    prompt.options.length > MAX_UNFILTERED && (prompt.kind !== "move" || context.view.role === "host");
  const pinned = prompt.options.find(({ id }) => id === wayOut && prompt.options.length > 1);
  const matching = prompt.options
    .filter((option) => option !== pinned)
    .filter(({ label, hint = "" }) =>
      `${label} ${hint}`.toLowerCase().includes((draft.filter ?? "").trim().toLowerCase()),
    );
  const oninput = onEdit((filter) => {
    draft.filter = filter;
    context.redraw();
  });
  const search = `Search ${prompt.options.length} choices`;
  const brief = prompt.options.every(
    ({ label, hint, tone }) => label.length <= 36 && !hint && tone === prompt.options[0].tone,
  );
  return [
    awaitsPawn(context.view, prompt) &&
      h(
        "p",
        { class: "aside reason" },
        "Put the pawn on a lit space. ",
        h("b", null, "Skip the wait"),
        " by choosing here:",
      ),
    searchable &&
      h("input", { type: "search", "aria-label": search, placeholder: search, value: draft.filter, oninput }),
    paged(`options${many ? " many" : ""}${brief ? " brief" : ""}`, [
      matching.map((option) => optionButton(context, prompt, option, numbers.get(option))),
      !matching.length && h("p", { class: "aside" }, "Nothing matches."),
    ]),
    pinned && h("div", { class: "pinned" }, optionButton(context, prompt, pinned, numbers.get(pinned))),
  ];
}

/** @param {PromptContext} context @param {Move | Choose} prompt @param {Option} option @param {number} [number] */
export function optionButton(context, prompt, option, number = 0) {
  const { cursor } = context.view;
  // A tag that every option has tells none from another.
  const alike = prompt.options.length > 1 && prompt.options.every(({ tone }) => tone === option.tone);
  const tone = !alike && TONES[option.tone ?? "plain"];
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
      h(
        "button",
        { "aria-pressed": draft.faces[index] === face, onclick: () => pick(index, face) },
        dieFace(face),
      ),
    );
    return h("fieldset", { class: "faces" }, h("legend", null, name), faces);
  });
  const real = prompt.bag
    ? "I drew real ones"
    : `I threw ${prompt.dice.length > 1 ? "real dice" : "a real die"}`;
  return rollOrEnter(context, prompt, real, rows);
}

/** One large Roll, or the controls for entering a real throw. This device remembers which was last used.
 * @param {PromptContext} context @param {Roll} prompt @param {string} offer @param {Child} entry */
export function rollOrEnter(context, prompt, offer, entry) {
  const allowed = context.view.policy.typed_dice;
  const entering = allowed && readStored("real-dice") === "yes";
  const swap = () => {
    writeStored("real-dice", entering ? null : "yes");
    context.redraw();
  };
  const roll = () => {
    if (entering) writeStored("real-dice", null);
    context.answer(prompt, null);
  };
  const props = { key: "roll", class: entering ? "quiet" : "primary big", "data-roll": true, onclick: roll };
  return h(
    "div",
    { class: `rolling${entering ? " entering" : ""}` },
    entering && h("div", { class: "entry" }, entry),
    h("button", props, icon("die"), entering ? "Roll for me" : "Roll"),
    allowed &&
      !entering &&
      h("button", { key: "real", class: "quiet", "data-real": true, onclick: swap }, offer),
  );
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
    groups.length > 1 ? groups : paged("amounts", prompt.things.map(row)),
    h(
      "button",
      { class: "primary", "data-send": true, disabled: short > 0, onclick },
      short > 0 ? `Pick ${short} more` : "Confirm",
    ),
  ];
}

/** @param {PromptContext} context @param {TextPrompt} prompt @param {Child} [beside] another button */
export function textControls(context, prompt, beside) {
  const draft = context.remember(prompt.id, { text: "" });
  const drawsKeys = context.view.role === "screen";
  const field = h("input", {
    name: "answer",
    "aria-label": prompt.text,
    maxlength: prompt.longest,
    autocomplete: "off",
    enterkeyhint: "send",
    inputmode: drawsKeys ? "none" : null,
    value: draft.text,
    oninput: onEdit((text) => Object.assign(draft, { text })),
  });
  const onsubmit = onSubmit(({ answer }) => context.answer(prompt, answer));
  return h(
    "form",
    { class: "typing", onsubmit },
    h(
      "div",
      { class: "inline" },
      field,
      h("button", { class: "primary", "data-send": true }, "Send"),
      beside,
    ),
    drawsKeys && onScreenKeys(),
  );
}
