/** Such as "1 card" or "1,200 cards". @param {number} count @param {string} noun */
export function pluralize(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** A name such as "Engage!" ends a sentence by itself. @param {string} text */
export function withFullStop(text) {
  return /[.!?…]$/.test(text) ? text : `${text}.`;
}

/** Each that is not empty becomes a sentence. @param {(string | null | undefined)[]} parts */
export function sentences(parts) {
  return parts.flatMap((part) => (part ? withFullStop(part) : [])).join(" ");
}
