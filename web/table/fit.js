// Makes the stage one screenful, whatever a game puts on it.
import { showPage, showWhole } from "./paging.js";

/** What is given up, in order, until the rest fits. css/stage/ says what each word does. */
const SAVINGS = ["extras", "size", "reasons", "scores", "more-size"];
const BEFORE_SCORES = SAVINGS.indexOf("scores");
const SHORT_LIST = 6;

/** If even the last saving is not enough, as with a very long card, `content` scrolls.
 * @param {HTMLElement} content @param {"needed" | "spare" | "none"} map */
export function fit(content, map) {
  const lists = /** @type {HTMLElement[]} */ ([...content.querySelectorAll("[data-paged]")]);
  // A part of a fixed height, such as a page of the recap, overflows without making the stage taller.
  const rooms = [content, ...content.querySelectorAll("[data-room]")];
  const excess = () => Math.max(...rooms.map((room) => room.scrollHeight - room.clientHeight));
  /** @param {number} count @param {string} [also] */
  const fitsSaving = (count, also = "map") => {
    document.body.dataset.saving = [also, ...SAVINGS.slice(0, count)].join(" ");
    return excess() <= 0 && content.scrollWidth <= content.clientWidth;
  };
  lists.forEach(showWhole);
  // A spare map is worth more than the reasons, and less than the scores.
  for (let count = 0; map === "spare" && count <= BEFORE_SCORES; count++) if (fitsSaving(count, "")) return;
  fitsSaving(0);
  const list = lists.sort((a, b) => b.offsetHeight - a.offsetHeight)[0];
  // Somebody who is choosing a move may need to peek, and the scores are the peek buttons.
  const pageFirst = map === "needed" && list?.childElementCount > SHORT_LIST;
  for (let count = 0; count <= (pageFirst ? BEFORE_SCORES : SAVINGS.length); count++)
    if (fitsSaving(count)) return;
  for (let count = BEFORE_SCORES; count <= SAVINGS.length; count++) {
    const leastRows = count === SAVINGS.length ? 1 : count === BEFORE_SCORES && map !== "needed" ? 4 : 2;
    if (fitsSaving(count) || (list && showPage(list, excess, leastRows))) return;
  }
  if (map !== "needed") return;
  // Every choice is a button too, and Map is one tap away, so the map goes before a control does.
  lists.forEach(showWhole);
  if (fitsSaving(SAVINGS.length, "map needed-map") || (list && showPage(list, excess, 1))) return;
  fitsSaving(SAVINGS.length);
}
