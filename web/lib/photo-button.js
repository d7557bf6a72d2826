import { h, svg } from "./dom.js";

const CAMERA = "M3 7h4l2-3h6l2 3h4v13H3ZM12 9.5a3.8 3.8 0 1 0 .01 0Z";

/** Opens the phone's camera. Unlike a live viewfinder, a file input works on plain HTTP.
 * @param {string} label @param {string} look @param {(photo: File) => unknown} use */
export function photoButton(label, look, use) {
  /** @param {Event} event */
  const onchange = (event) => {
    const input = /** @type {HTMLInputElement} */ (event.currentTarget);
    const photo = input.files?.[0];
    // Otherwise a second photo with the same file name would be no change.
    input.value = "";
    if (photo) use(photo);
  };
  /** @param {Event} event */
  const onclick = (event) =>
    /** @type {HTMLElement} */ (/** @type {Element} */ (event.currentTarget).nextElementSibling).click();
  const camera = svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: CAMERA }),
  );
  return [
    h("button", { key: label, type: "button", class: `button ${look}`, onclick }, camera, label),
    h("input", {
      key: "photo",
      type: "file",
      accept: "image/*",
      capture: "environment",
      hidden: true,
      onchange,
    }),
  ];
}
