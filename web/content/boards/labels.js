// What the form calls cards and their parts, so that an owner never has to know an id.
/** @import { Unchecked } from "../../lib/types.js" */
/** @import { Schema } from "./schema.js" */
import { humanize } from "./widgets.js";

/** A card with no name goes by its kind, as in "Merchant 2". @param {Unchecked[]} cards @param {number} index */
export function cardLabel(cards, index) {
  const card = cards[index];
  if (card.name || card.title) return String(card.name || card.title);
  if ("name" in card || "title" in card) return `Number ${index + 1}`;
  if (!card.kind) return humanize(String(Object.values(card)[0] || `Number ${index + 1}`));
  const alike = cards.slice(0, index + 1).filter(({ kind }) => kind === card.kind);
  return `${humanize(card.kind)} ${alike.length}`;
}

/** Each card's label by its id. @param {Unchecked} cards @returns {[string, string][]} */
function labelsById(cards) {
  if (!Array.isArray(cards)) return [];
  return cards.flatMap((card, index) => (card?.id ? [[card.id, cardLabel(cards, index)]] : []));
}

/** What `picked_from` in companion/schemas.py offers for a field of this card.
 * @param {Schema} schema @param {Unchecked} card @param {Unchecked} file
 * @returns {Map<string, string> | undefined} */
export function listedChoices({ picked_from: picked }, card, file) {
  if (!picked) return undefined;
  /** @type {(string | Record<string, string>)[]} */
  const sources = picked.choices[card?.[picked.key]] ?? [];
  return new Map(
    sources.flatMap((source) =>
      typeof source === "string" ? labelsById(file[source]) : Object.entries(source),
    ),
  );
}

/** A fault in the form's own words: "stars[1].copies: …" becomes "Stars › Red Giant › Copies: …".
 * @param {string} text @param {Unchecked} file */
export function labelFault(text, file) {
  const cards = Object.values(file).flatMap(labelsById);
  const relabelled = text.replaceAll(/"([^"]+)"/g, (quoted, id) => {
    // Two cards with one id are a fault of the id itself.
    const named = cards.filter(([each]) => each === id);
    return named.length === 1 && !text.includes(`id ${quoted}`) ? `"${named[0][1]}"` : quoted;
  });
  return relabelled.replace(/^[\w.[\]-]+(?=: )/, (path) => {
    let held = file;
    const steps = path.split(/[.[\]]+/).filter(Boolean);
    const labels = steps.map((step) => {
      const [list, index] = [Array.isArray(held) && held, Number(step) - 1];
      held = held?.[list ? index : step];
      return list && held && typeof held === "object" ? cardLabel(list, index) : humanize(step);
    });
    return labels.join(" › ");
  });
}
