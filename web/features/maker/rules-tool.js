// The dice, the moves, the goal and the counters, in plain words.
/** @import { Unchecked } from "../../lib/types.js" */
/** @import { GameEditor } from "./editor.js" */
/** @import { Tool } from "./types.js" */
import { checkbox, numberField, selectField } from "../../content/boards/widgets.js";
import { h, onEdit } from "../../lib/dom.js";
import { editButton, fieldsOf, folded, hint, pairs, spaceChoices } from "./fields.js";
import { freeKey, someCounter } from "./files.js";

const MAX_DICE = 4;
const MAX_COUNTERS = 16;
const SIX = [1, 2, 3, 4, 5, 6];
/** @type {Record<string, (number | string)[][]>} */
const DICE = {
  "One die": [SIX],
  "Two dice": [SIX, SIX],
  "A die from 1 to 3": [[1, 1, 2, 2, 3, 3]],
  "A spinner from 1 to 10": [[...SIX, 7, 8, 9, 10]],
  "A die of six colours": [["red", "green", "purple", "blue", "yellow", "orange"]],
};
/** @type {[string, string][]} */
const GOALS = [
  ["reach", "The first to reach a space"],
  ["question", "Reach a space, then answer a question"],
  ["hold", "The first to collect enough"],
  ["score", "The best score after some rounds"],
  ["free", "Free play: we keep the rules ourselves"],
];
/** @type {[string, string][]} */
const FINISHES = [
  ["pass", "Still gets there"],
  ["exact", "Does not move"],
  ["bounce", "Bounces back"],
];
/** @type {[string, string][]} */
const MEETINGS = [
  ["share", "They share the space"],
  ["skip", "Go on to the next free space"],
  ["swap", "They swap places"],
  ["send-back", "The rival goes back to the start"],
];
/** @type {[string, string][]} */
const STARTERS = [
  ["seat", "The first seat"],
  ["roll", "The highest throw"],
];

/** @type {Tool} */
export const RULES = {
  glyph: "M5 4h14v16H5ZM9 9h6M9 13h6M9 17h3",
  tall: true,
  panel(editor) {
    const { draft, files, sheet } = editor;
    const { game } = files;
    const [movement, players] = [fieldsOf(draft, game.movement), fieldsOf(draft, game.players)];
    return [
      fieldsOf(draft, game).text("Name of the game", "title"),
      goalFields(editor),
      diceFields(editor),
      movement.pick("A throw that is too high to finish", "finish", FINISHES),
      !game.free_play && movement.pick("When a pawn lands on a rival", "occupied", MEETINGS),
      movement.pick("Pawns start on", "start", spaceChoices(sheet.spaces)),
      movement.tick("They begin beside the board, one step before it", "off_board"),
      pairs(
        players.number("Fewest players", "min", [1, 8]),
        players.number("Most players", "max", [1, 8], 8),
        game.free_play && players.number("Pawns each", "pawns", [1, 4]),
      ),
      players.pick("Who starts", "first", STARTERS),
      counterFields(editor),
    ];
  },
};

/** @param {GameEditor} editor */
function goalFields({ draft, files, sheet }) {
  const { game } = files;
  const { goal } = game;
  const change = (/** @type {string} */ type) => {
    const spaces = goal?.spaces ?? [sheet.spaces.at(-1)?.id ?? "1"];
    game.free_play = type === "free";
    if (type === "score") someCounter(files);
    if (type === "free") delete game.goal;
    else if (type === "score") game.goal = { type, rounds: 10 };
    else if (type === "hold") game.goal = { type, holds: { [someCounter(files)]: 5 } };
    else game.goal = { type, spaces };
    if (type !== "free") delete game.players.pawns;
    resetQuickGoal(game);
    draft.commit();
  };
  const picker = selectField("Who wins", GOALS, game.free_play ? "free" : goal.type, change);
  if (game.free_play)
    return [picker, hint("A throw lights where a pawn could go. The table keeps turns, cards and counters.")];
  if (goal.type === "score") return [picker, fieldsOf(draft, goal).number("Rounds", "rounds", [1, 500])];
  const holds = Object.entries(game.counters).map(([id, { name, max = 9999 }]) =>
    numberField(`Needs how many ${name}`, goal.holds?.[id] ?? 0, [0, max], (count) => {
      goal.holds = { ...goal.holds, [id]: count };
      if (!count) delete goal.holds[id];
      delete goal.any;
      resetQuickGoal(game);
      draft.commit();
    }),
  );
  return [
    picker,
    goal.spaces && fieldsOf(draft, goal.spaces).pick("The finish", "0", spaceChoices(sheet.spaces)),
    pairs(holds),
  ];
}

/** The quick game's smaller goal was sized for the old one. @param {Unchecked} game */
function resetQuickGoal({ quick }) {
  delete quick?.holds;
  delete quick?.any;
}

/** @param {GameEditor} editor */
function diceFields({ draft, files: { game } }) {
  /** @type {Unchecked[]} */
  const dice = game.dice;
  const thrown = JSON.stringify(dice.map(({ faces }) => faces));
  const current = Object.keys(DICE).find((name) => JSON.stringify(DICE[name]) === thrown) ?? "My own";
  const names = [...new Set([...Object.keys(DICE), current])];
  const all = () => dice.flatMap(({ faces }) => faces);
  const changed = () => {
    game.throws = game.throws?.filter(
      (/** @type {Unchecked} */ { faces = [], double }) =>
        faces.every((/** @type {unknown} */ face) => all().includes(face)) && (!double || dice.length > 1),
    );
    draft.commit();
  };
  const pick = (/** @type {string} */ name) => {
    dice.splice(0, MAX_DICE, ...DICE[name].map((faces) => ({ faces: [...faces] })));
    changed();
  };
  const faceFields = dice.map((die, n) => {
    const onchange = onEdit((text) => {
      const words = text.toLowerCase().match(/[^\s,]+/g) ?? [];
      die.faces = words.map((word) => (/^-?\d+$/.test(word) ? Number(word) : word));
      changed();
    });
    return h("label", null, `Faces of die ${n + 1}`, h("input", { value: die.faces.join(" "), onchange }));
  });
  const lucky = dice.length > 1 ? { double: true } : { faces: [dice[0].faces.at(-1)] };
  const bonus = { ...lucky, effects: [{ do: "roll-again" }] };
  const isBonus = (/** @type {Unchecked} */ each) =>
    ["faces", "double", "effects"].every(
      (key) => JSON.stringify(each[key]) === JSON.stringify(Reflect.get(bonus, key)),
    );
  const setBonus = (/** @type {boolean} */ on) => {
    game.throws = [
      ...(game.throws ?? []).filter((/** @type {Unchecked} */ each) => !isBonus(each)),
      ...(on ? [bonus] : []),
    ];
    draft.commit();
  };
  return [
    selectField(
      "Dice",
      names.map((name) => [name, name]),
      current,
      pick,
    ),
    all().some((face) => typeof face === "string") &&
      hint("A colour moves to the next space that is painted in that colour."),
    !game.free_play &&
      checkbox(
        `Roll again after ${lucky.double ? "a double" : `throwing ${lucky.faces}`}`,
        Boolean(game.throws?.some(isBonus)),
        setBonus,
      ),
    folded(
      "dice",
      "Other dice",
      hint("Write each face, as a number or a colour, with spaces between."),
      faceFields,
      dice.length < MAX_DICE && editButton(draft, "Add a die", () => dice.push({ faces: [...SIX] })),
    ),
  ];
}

/** @param {GameEditor} editor */
function counterFields({ draft, files: { game } }) {
  const rows = Object.entries(game.counters).map(([id, counter]) => {
    const field = fieldsOf(draft, counter);
    const remove = () => {
      delete game.counters[id];
      delete game.goal?.holds?.[id];
      resetQuickGoal(game);
    };
    return h(
      "div",
      { key: id, class: "effect stack" },
      pairs(
        field.text("Several are called", "name"),
        field.text("One is called", "one"),
        field.number("Each starts with", "start", [0, 9999]),
        field.number("And holds at most", "max", [1, 9999], 9999),
      ),
      field.tick("Kept secret from the others", "secret"),
      editButton(draft, `Delete ${counter.name}`, remove, { class: "danger" }),
    );
  });
  const add = () => {
    game.counters[freeKey("counter", game.counters)] = { name: "points", icon: "star" };
  };
  return folded(
    "counters",
    "Things to collect",
    rows,
    rows.length < MAX_COUNTERS && editButton(draft, "Add something to collect", add),
  );
}
