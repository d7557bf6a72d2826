// The game's own decks of cards, and the question decks that it asks from.
/** @import { Unchecked } from "../../lib/types.js" */
/** @import { GameEditor } from "./editor.js" */
/** @import { Tool } from "./types.js" */
import { button, checkbox } from "../../content/boards/widgets.js";
import { h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { choiceList, effectList } from "./effects.js";
import { editButton, fieldsOf, folded, hint, pairs } from "./fields.js";
import { addCard, addDeck } from "./files.js";

const MAX_DECKS = 8;

/** @type {Tool} */
export const CARDS = {
  glyph: "M8 3h11v15H8ZM5 6v15h11",
  tall: true,
  panel(editor) {
    const { draft, files, questionDecks } = editor;
    const decks = Object.keys(files.cards.decks);
    /** @type {string[]} */
    const asked = files.game.question_decks ?? [];
    const ticks = [...new Set([...Object.keys(questionDecks), ...asked])].map((name) =>
      checkbox(questionDecks[name] ?? name, asked.includes(name), (on) => {
        files.game.question_decks = on ? [...asked, name] : asked.filter((each) => each !== name);
        draft.commit();
      }),
    );
    return [
      hint('Pawns draw from a deck on the spaces that you paint with "Draw a card".'),
      decks.map((id) => deckForm(editor, id)),
      decks.length < MAX_DECKS && editButton(draft, "Add a deck of cards", () => addDeck(files)),
      h("a", { class: "button", href: "/decks" }, "Import cards from a sheet or photos"),
      hint("Save the game first, so that the Decks page can put the cards into it."),
      folded(
        "questions",
        "Question decks",
        hint("Pick up to four. With none, the shipped ones are used."),
        ticks,
      ),
    ];
  },
};

/** @param {GameEditor} editor @param {string} id */
function deckForm(editor, id) {
  const { draft, files } = editor;
  const deck = files.cards.decks[id];
  /** @type {Unchecked[]} */
  const cards = deck.cards;
  const add = () => {
    addCard(files, id, { title: "New card" });
    editor.openCard = cards[cards.length - 1].id;
  };
  const rows = cards.map((card) => {
    const open = editor.openCard === card.id;
    const toggle = () => editor.set({ openCard: open ? "" : card.id });
    const heading = button([card.title || "No title", icon("next")], toggle, {
      class: "card-title",
      "aria-expanded": open,
    });
    return h("div", { key: card.id, class: "stack" }, heading, open && cardForm(editor, deck, card));
  });
  return h(
    "div",
    { key: id, class: "effect stack" },
    fieldsOf(draft, deck).text("Name of the deck", "title"),
    fieldsOf(draft, deck).tick("Its cards go to the hand, unseen", "secret"),
    rows,
    pairs(
      editButton(draft, "Add a card", add),
      editButton(draft, "Delete the deck", () => delete files.cards.decks[id], { class: "danger" }),
    ),
  );
}

/** @param {GameEditor} editor @param {Unchecked} deck @param {Unchecked} card */
function cardForm({ draft }, deck, card) {
  const field = fieldsOf(draft, card);
  const remove = () => deck.cards.splice(deck.cards.indexOf(card), 1);
  return [
    pairs(field.text("Title", "title"), field.number("Copies", "copies", [1, 20])),
    field.text("Words on the card", "text", 400),
    // A secret card may have none, but those that it has must be in reach to be removed.
    (!deck.secret || card.effects?.length > 0) &&
      effectList(draft, "When it is drawn", card, "effects", true),
    card.choices?.length > 0 && choiceList(draft, card.choices, true, 0),
    effectList(draft, "When it is played from the hand", card, "use", true),
    deck.cards.length > 1 && editButton(draft, "Delete the card", remove, { class: "danger" }),
  ];
}
