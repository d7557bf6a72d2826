/** @import { Child, View } from "../lib/types.js" */
import { Api } from "../lib/api.js";
import { byId, h, onSubmit, render } from "../lib/dom.js";
import { iconButton, logo } from "../lib/icons.js";
import { applyPreferences, openSettings } from "../lib/preferences.js";
import { storeTokensFromUrl } from "../lib/storage.js";
import { ViewStream } from "../lib/stream.js";
import { navigation } from "./navigation.js";
import { HOST_PAGES } from "./pages.js";

/** @typedef {{api: Api, main: HTMLElement, watch(onView: (view: View) => void): void}} HostPage */

/** Draw what all host pages share, and wait until the key is accepted.
 * @param {{of?: string, pages?: typeof HOST_PAGES, lost?: string}} [other] for the host of something other than a table
 * @returns {Promise<HostPage>} */
export function openHostPage({ of = "table", pages = HOST_PAGES, lost } = {}) {
  const api = new Api("key");
  const main = byId("host");
  const login = h("main", { id: "login", hidden: true });
  /** @type {((view: View) => void)[]} */
  const watchers = [];
  /** @type {View | null} */
  let latest = null;
  let refused = false;

  applyPreferences();
  document.body.prepend(header(pages));
  main.after(login);

  return new Promise((resolve) => {
    /** @param {View} view */
    const onView = (view) => {
      const admitted = view.role === "host";
      [main.hidden, login.hidden] = [!admitted, admitted];
      render(login, !admitted && keyForm(of, refused, tryKey));
      if (!admitted) return;
      latest = view;
      for (const watcher of watchers) watcher(view);
      resolve({ api, main, watch });
    };
    /** @type {HostPage["watch"]} */
    const watch = (watcher) => {
      watchers.push(watcher);
      if (latest) watcher(latest);
    };
    /** @param {string} key */
    const tryKey = (key) => {
      api.token = key.trim();
      stream.open();
    };
    const stream = new ViewStream(api, onView, () => {
      refused = true;
    });
    if (lost) stream.lost = lost;
    storeTokensFromUrl(() => stream.open());
    stream.open();
  });
}

/** @param {typeof HOST_PAGES} pages */
function header(pages) {
  const here = pages.find(({ path }) => path === location.pathname);
  return h(
    "header",
    { class: "host-header" },
    h(
      "div",
      { class: "bar" },
      logo(),
      h("h1", null, here ? `Host · ${here.label}` : "Host"),
      iconButton("settings", "Settings", () => openSettings()),
    ),
    navigation(pages, here),
  );
}

/** @param {string} of @param {boolean} refused @param {(key: string) => void} use */
function keyForm(of, refused, use) {
  return h(
    "form",
    { class: "panel stack", onsubmit: onSubmit(({ key }) => use(key)) },
    h("h2", null, "For the host only"),
    h(
      "p",
      { class: "aside" },
      `Open the host's link, which is printed when the ${of} starts, or type the key from its end.`,
    ),
    h(
      "label",
      null,
      "Host's key",
      h("input", { name: "key", type: "password", required: true, autocomplete: "current-password" }),
    ),
    h("p", { class: "problem", role: "alert" }, refused && `That is not this ${of}'s key.`),
    h("button", { class: "primary" }, "Unlock"),
  );
}

/** A titled panel. @param {string} title @param {...Child} content */
export function section(title, ...content) {
  return h(
    "section",
    { key: title, class: "panel stack", "aria-label": title },
    h("h2", { class: "eyebrow" }, title),
    content,
  );
}
