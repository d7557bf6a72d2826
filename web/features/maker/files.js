// A game's files as the page holds them.
/** @import { Link } from "../../content/boards/types.js" */
/** @import { Files } from "./types.js" */
import { freeId } from "../../content/boards/edits.js";

export const COLOURS = ["red", "green", "purple", "blue", "yellow", "orange", "pink", "white"];

const LAYOUT = {
  ...{ shape: "", columns: 10, rows: 10, count: 40, turns: 2.5, spokes: 6, between: 4, along: 3 },
  ...{ corner: "Bottom left", zigzag: true, square: false, reversed: false, box: null },
};

/** @returns {Files} */
export function blankFiles() {
  const sheet = { id: "board", name: "The board", width: 400, height: 400, spaces: [], links: [] };
  return withDefaults({
    game: { version: 1, title: "My game", movement: { start: "1" }, goal: { type: "reach", spaces: ["1"] } },
    board: { version: 1, game: "new", name: "The board", sheets: [sheet] },
  });
}

/** Fill in the tables that a file may leave out. @param {Omit<Files, "cards" | "layout"> & Partial<Files>} files
 * @returns {Files} */
export function withDefaults(files) {
  const { game } = files;
  for (const table of ["players", "counters", "kinds", "jumps"]) game[table] ??= {};
  game.dice = (game.dice ?? [{}]).map((/** @type {object} */ die) => ({ faces: [1, 2, 3, 4, 5, 6], ...die }));
  files.board.sheets[0].links ??= [];
  return { ...files, cards: { version: 1, decks: {}, ...files.cards }, layout: { ...LAYOUT } };
}

/** @param {Link} link */
export function isJump({ kind }) {
  return Boolean(kind) && kind !== "two-way";
}

/** @param {string} prefix @param {object} table */
export function freeKey(prefix, table) {
  return freeId(
    `${prefix}-`,
    Object.keys(table).map((id) => ({ id })),
  );
}

/** The id of a counter. A game with none gets coins. @param {Files} files */
export function someCounter({ game: { counters } }) {
  if (!Object.keys(counters).length) counters.coins = { name: "coins", one: "coin", icon: "coin" };
  return Object.keys(counters)[0];
}

/** The id of a deck. A game with none gets one. @param {Files} files */
export function someDeck(files) {
  return Object.keys(files.cards.decks)[0] ?? addDeck(files);
}

/** @param {Files} files */
export function addDeck(files) {
  const id = freeKey("deck", files.cards.decks);
  files.cards.decks[id] = { title: `Deck ${id.slice("deck-".length)}`, cards: [] };
  addCard(files, id, { title: "A following wind", effects: [{ do: "move", by: 2 }] });
  return id;
}

/** @param {Files} files @param {string} deck @param {object} card */
export function addCard({ cards: { decks } }, deck, card) {
  const all = Object.values(decks).flatMap(({ cards }) => cards);
  decks[deck].cards.push({ id: freeId("card-", all), ...card });
}
