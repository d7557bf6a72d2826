// The frame that every game's cards share. css/card.css says how its picture gives way to the words.
/** @import { Child } from "../lib/types.js" */
import { h } from "../lib/dom.js";

/** @param {string | undefined} name an illustration's name, from a view */
export function illustration(name) {
  return name ? h("img", { key: name, src: `/api/illustrations/${name}`, alt: "" }) : null;
}

/** A card with a picture. It is dealt again whenever its `key` changes.
 * @param {{picture?: Child, accent?: string, small?: boolean, tag?: "article" | "li", class?: string,
 *   key?: string, [data: `data-${string}`]: string}} props
 * @param {Child[]} words */
export function cardFrame({ picture, accent, small, tag = "article", class: look = "", ...props }, ...words) {
  const classes = `dealt ${small ? "dealt-small" : "dealt-large"} ${look}`;
  return h(
    tag,
    { ...props, class: classes, style: { "--accent": accent ?? "var(--signal)" } },
    picture && h("div", { key: "picture", class: "dealt-picture" }, picture),
    h("div", { key: "words", class: "dealt-words" }, words),
  );
}
