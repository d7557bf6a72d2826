// Keys drawn on the table screen, which may have no keyboard.
import { openDialog } from "../lib/dialogs.js";
import { h, onSubmit } from "../lib/dom.js";
import { icon } from "../lib/icons.js";

const LETTERS = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
const SIGNS = ["1234567890", "-'.,&/:?!", "äöüéèñç"];

/** They type into the field of the form that holds them. */
export function onScreenKeys() {
  /** @param {string} label @param {string | Node} face @param {(text: string) => string} edit */
  const key = (label, face, edit) => {
    const onclick = (/** @type {Event} */ event) => {
      const field = /** @type {HTMLButtonElement} */ (event.currentTarget).form?.querySelector("input");
      if (field) setText(field, edit(field.value));
    };
    // Somebody who has a real keyboard need not tab through these.
    return h(
      "button",
      { type: "button", tabindex: -1, "aria-label": label, "data-key": label, onclick },
      face,
    );
  };
  /** @param {string} row */
  const characters = (row) => [...row].map((each) => key(each, each, (text) => text + each));
  const swap = (/** @type {Event} */ event) =>
    /** @type {Element} */ (event.currentTarget).closest(".keys")?.toggleAttribute("data-signs");
  /** @param {string[]} rows @param {string} other */
  const layer = ([top, middle, bottom], other) =>
    h(
      "div",
      null,
      characters(top + middle),
      key("Delete", icon("erase"), (text) => [...text].slice(0, -1).join("")),
      h("button", { type: "button", tabindex: -1, "data-key": other, onclick: swap }, other),
      characters(bottom),
      key("Space", "space", (text) => `${text} `),
    );
  const props = { class: "keys", role: "group", "aria-label": "Keys", keep: true };
  return h("div", props, layer(LETTERS, "123"), layer(SIGNS, "abc"));
}

/** @param {HTMLInputElement} field @param {string} text */
function setText(field, text) {
  const capitalized =
    field.getAttribute("autocapitalize") === "words"
      ? text.replace(/(^| )\p{Ll}/gu, (start) => start.toUpperCase())
      : text;
  field.value = field.maxLength > 0 ? capitalized.slice(0, field.maxLength) : capitalized;
  field.scrollLeft = field.scrollWidth;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

/** From now on, tapping a text field that has no keys beside it opens some. */
export function offerKeys() {
  addEventListener("click", ({ target: field }) => {
    if (!(field instanceof HTMLInputElement) || !["text", "search"].includes(field.type)) return;
    if (field.form?.querySelector(".keys")) return;
    const label = field.getAttribute("aria-label") ?? field.labels?.[0]?.textContent ?? "Type";
    const copy = h("input", {
      name: "text",
      "aria-label": label,
      placeholder: field.placeholder,
      maxlength: field.getAttribute("maxlength"),
      autocapitalize: field.getAttribute("autocapitalize"),
      autocomplete: "off",
      inputmode: "none",
      value: field.value,
      oninput: () => setText(field, copy.value),
    });
    const dialog = openDialog(
      label,
      h(
        "form",
        { class: "typing", onsubmit: onSubmit(() => dialog.close()) },
        h("div", { class: "inline" }, copy, h("button", { class: "primary" }, "Done")),
        onScreenKeys(),
      ),
    );
    dialog.classList.add("wide");
    copy.focus();
  });
}
