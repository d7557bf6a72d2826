// A list of effects in plain words. Keys that have no field here are left as they are.
/** @import { Child, Unchecked } from "../../lib/types.js" */
/** @import { Draft } from "../../content/boards/draft.js" */
/** @import { Files } from "./types.js" */
import { checkbox, numberField, selectField } from "../../content/boards/widgets.js";
import { h } from "../../lib/dom.js";
import { iconButton } from "../../lib/icons.js";
import { choicesFrom, editButton, fieldsOf, spaceChoices } from "./fields.js";
import { someCounter, someDeck } from "./files.js";

const MAX_EFFECTS = 12;
const MAX_CHOICES = 6;
/** @type {[string, string][]} */
const WHO = [
  ["player", "The player"],
  ["rivals", "Every rival"],
  ["everyone", "Everyone"],
];

/** @type {Record<string, {label: string, start?: (files: Files) => object}>} */
const EFFECTS = {
  move: { label: "Move forwards or back", start: () => ({ by: 3 }) },
  go: { label: "Go to a space", start: ({ game }) => ({ to: game.movement.start }) },
  "roll-again": { label: "Roll again" },
  miss: { label: "Miss turns" },
  wait: { label: "Wait to be freed", start: () => ({ turns: 3 }) },
  gain: { label: "Gain something", start: (files) => ({ counter: someCounter(files) }) },
  lose: { label: "Lose something", start: (files) => ({ counter: someCounter(files) }) },
  steal: { label: "Steal from a rival", start: (files) => ({ counter: someCounter(files) }) },
  draw: { label: "Draw a card", start: (files) => ({ deck: someDeck(files) }) },
  keep: { label: "Keep the card for later" },
  ask: { label: "Answer a question", start: () => ({ right: [{ do: "roll-again" }] }) },
  test: { label: "Roll to see what happens", start: () => ({ at_least: 4 }) },
  choose: { label: "Make a choice", start: () => ({ choices: [{ label: "Yes" }, { label: "No" }] }) },
  say: { label: "Tell everyone something", start: () => ({ text: "{player} stops for a rest." }) },
};

/** Any counter or deck that it needs is added to the files. @param {Files} files @param {string} name */
export function newEffect(files, name, more = {}) {
  return { do: name, ...EFFECTS[name].start?.(files), ...more };
}

/** The effects under `owner[key]`.
 * @param {Draft<Files>} draft @param {string} title @param {Unchecked} owner @param {string} key
 * @param {boolean} [onCard] @returns {Child} */
export function effectList(draft, title, owner, key, onCard = false) {
  /** @type {Unchecked[]} */
  const effects = owner[key] ?? [];
  const replace = (/** @type {Unchecked[]} */ list) => {
    owner[key] = list;
    draft.commit();
  };
  const offered = choicesFrom(EFFECTS, "label").filter(([name]) => onCard || name !== "keep");
  const add = selectField("Add an effect", [["", "Pick one…"], ...offered], "", (name) =>
    replace([...effects, newEffect(draft.values, name)]),
  );
  const rows = effects.map((effect) =>
    h(
      "div",
      { key: effect.do, class: "effect stack" },
      h(
        "div",
        { class: "effect-name" },
        h("b", null, EFFECTS[effect.do].label),
        iconButton("close", "Remove this effect", () => replace(effects.filter((each) => each !== effect))),
      ),
      effectFields(draft, effect, onCard),
    ),
  );
  // The key makes a fresh menu after each pick.
  const adder = effects.length < MAX_EFFECTS && h("div", { key: `add ${effects.length}` }, add);
  return h("fieldset", { key, class: "effects stack" }, h("legend", null, title), rows, adder);
}

/** @param {Draft<Files>} draft @param {Unchecked} effect @param {boolean} onCard @returns {Child} */
function effectFields(draft, effect, onCard) {
  const { game, board, cards } = draft.values;
  const field = fieldsOf(draft, effect);
  /** @param {string} title @param {string} key */
  const branch = (title, key, owner = effect) => effectList(draft, title, owner, key, onCard);
  /** @param {string} label @param {string} key */
  const byTheThrow = (label, key) =>
    checkbox(label, effect[key] === "roll", (on) => {
      effect[key] = on ? "roll" : 1;
      draft.commit();
    });
  switch (effect.do) {
    case "move":
      return [
        effect.by !== "roll" && field.number("Spaces (below 0 goes back)", "by", [-100, 100]),
        byTheThrow("By the same throw again", "by"),
      ];
    case "go":
      if (effect.kind) return field.pick("To the next", "kind", choicesFrom(game.kinds, "label"));
      return field.pick("To", "to", spaceChoices(board.sheets[0].spaces));
    case "miss":
      return field.number("Turns", "turns", [1, 9]);
    case "wait":
      return field.number("Turns at most (0 waits for another pawn)", "turns", [0, 20]);
    case "gain":
    case "lose":
    case "steal":
      return [
        field.pick("What", "counter", choicesFrom(game.counters, "name")),
        effect.amount !== "roll" && field.number("How many", "amount", [1, 9999]),
        byTheThrow("As many as were thrown", "amount"),
        effect.do !== "steal" && field.pick("Who", "who", WHO),
      ];
    case "draw":
      return field.pick("From", "deck", choicesFrom(cards.decks, "title"));
    case "ask":
      return [
        field.text("Category (empty for any)", "category"),
        branch("If it is right", "right"),
        branch("If it is wrong", "wrong"),
      ];
    case "test":
      return [
        "at_least" in effect && field.number("The throw must be at least", "at_least", [-999, 999]),
        branch("If it succeeds", "success"),
        branch("If it fails", "failure"),
      ];
    case "choose":
      return [field.text("The question", "text", 400), choiceList(draft, effect.choices, onCard)];
    case "say":
      return field.text("Words", "text", 400);
    default:
      return null;
  }
}

/** @param {Draft<Files>} draft @param {Unchecked[]} choices @param {boolean} onCard @returns {Child} */
export function choiceList(draft, choices, onCard, least = 1) {
  return [
    choices.map((choice, n) => [
      fieldsOf(draft, choice).text(`Choice ${n + 1}`, "label"),
      fieldsOf(draft, choice).text("What is told once it is chosen", "text", 400),
      Object.entries(draft.values.game.counters).map(([id, { name }]) =>
        numberField(`Costs how many ${name}`, choice.costs?.[id] ?? 0, [0, 9999], (count) => {
          choice.costs = { ...choice.costs, [id]: count };
          if (!count) delete choice.costs[id];
          draft.commit();
        }),
      ),
      effectList(draft, "If it is chosen", choice, "effects", onCard),
    ]),
    choices.length < MAX_CHOICES &&
      editButton(draft, "Add a choice", () => choices.push({ label: "Another" })),
    choices.length > least && editButton(draft, "Remove the last choice", () => choices.pop()),
  ];
}
