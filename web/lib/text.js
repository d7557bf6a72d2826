/** Such as "1 card" or "1,200 cards". @param {number} count @param {string} noun */
export function pluralize(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
