// One row of links and menus, which fits a phone.
/** @import { PageLink } from "./pages.js" */
import { h } from "../lib/dom.js";

/** @param {PageLink[]} pages @param {PageLink | undefined} here */
export function navigation(pages, here) {
  /** @param {PageLink} page */
  const link = (page) =>
    h(
      "a",
      { href: page.path, "aria-current": page === here ? "page" : null },
      page.label,
      page.about && [" ", h("small", null, page.about)],
    );
  /** @param {string} name */
  const menu = (name) =>
    h(
      "details",
      null,
      h("summary", { "aria-current": here?.menu === name ? "true" : null }, name),
      h("div", { class: "pages" }, pages.filter((page) => page.menu === name).map(link)),
    );
  const items = pages.map((page, index) =>
    page.menu ? page.menu !== pages[index - 1]?.menu && menu(page.menu) : link(page),
  );
  const nav = h("nav", { "aria-label": "Host pages" }, items);
  closeMenusWhenLeft(nav);
  return nav;
}

/** @param {HTMLElement} nav */
function closeMenusWhenLeft(nav) {
  const menus = [...nav.querySelectorAll("details")];
  for (const name of ["pointerdown", "click", "focusin"])
    addEventListener(name, (event) => {
      for (const menu of menus) menu.open &&= event.composedPath().includes(menu);
    });
  addEventListener("keydown", ({ key }) => {
    const open = menus.find((menu) => menu.open);
    if (key !== "Escape" || !open) return;
    open.open = false;
    open.querySelector("summary")?.focus();
  });
}
