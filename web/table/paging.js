// Long lists are cut into pages that fit. The stage measures the room; elsewhere a list stays whole.
/** @import { Child } from "../lib/types.js" */
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";

const UPRIGHT_PAGER_PIXELS = 112;

/** A list that may be paged, with its pager.
 * @param {string} look its classes @param {Child} items @param {"div" | "ul"} [tag] */
export function paged(look, items, tag = "div") {
  /** @param {1 | -1} step */
  const turn = (step) => {
    const onclick = (/** @type {Event} */ event) => {
      const pager = /** @type {HTMLElement} */ (event.currentTarget).parentElement;
      const list = /** @type {HTMLElement} */ (pager?.previousElementSibling);
      list.dataset.page = String(Number(list.dataset.page ?? 0) + step);
      list.dispatchEvent(new Event("refit", { bubbles: true }));
    };
    const label = step > 0 ? "Next page" : "Previous page";
    const props = { type: "button", "aria-label": label, "data-turn": step, onclick };
    return h("button", props, icon(step > 0 ? "next" : "back"));
  };
  return h(
    "div",
    { class: "paged" },
    h(tag, { class: look, "data-paged": true }, items),
    h("div", { class: "pager", hidden: true, keep: true }, turn(-1), h("span", { role: "status" }), turn(1)),
  );
}

/** @param {HTMLElement} list */
const pagerOf = (list) => /** @type {HTMLElement} */ (list.nextElementSibling);
/** @param {HTMLElement} list */
const itemsOf = (list) => /** @type {HTMLElement[]} */ ([...list.children]);

/** @param {HTMLElement} list */
export function showWhole(list) {
  for (const item of itemsOf(list)) item.hidden = false;
  pagerOf(list).hidden = true;
  list.parentElement?.classList.remove("beside");
  list.style.removeProperty("height");
}

/** Shows one page of a list that is whole now, so that it is shorter by as much as `excess` then returns.
 * Returns false, and leaves it whole, if a page would hold fewer than `leastRows`.
 * @param {HTMLElement} list @param {() => number} excess @param {number} leastRows */
export function showPage(list, excess, leastRows) {
  const [items, pager] = [itemsOf(list), pagerOf(list)];
  pager.hidden = false;
  const measure = () => list.getBoundingClientRect().height - excess();
  // A low screen has more width than height to spare for the pager.
  const beside = innerWidth > innerHeight && list.parentElement?.classList.toggle("beside", true);
  if (beside && measure() < UPRIGHT_PAGER_PIXELS) list.parentElement?.classList.remove("beside");
  const room = measure();
  const boxes = items.map((item) => item.getBoundingClientRect());
  const starts = [0];
  for (const [index, box] of boxes.entries()) {
    if (box.bottom - boxes[starts.at(-1) ?? 0].top > room) starts.push(index);
  }
  const rows = new Set(boxes.slice(0, starts[1]).map(({ top }) => Math.round(top))).size;
  if (rows < leastRows || boxes.some(({ height }) => height > room)) {
    showWhole(list);
    return false;
  }
  const page = (Number(list.dataset.page ?? 0) + starts.length) % starts.length;
  const [from, to = items.length] = starts.slice(page);
  for (const [index, item] of items.entries()) item.hidden = index < from || index >= to;
  list.dataset.page = String(page);
  // Every page is as tall as the room, so the pager stays under the finger.
  list.style.height = `${Math.floor(room)}px`;
  const words = `${to - from > 1 ? `${from + 1}–${to}` : to} of ${items.length}`;
  if (pager.children[1].textContent !== words) pager.children[1].textContent = words;
  return true;
}
