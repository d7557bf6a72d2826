/** @import { Invitation } from "../lib/types.js" */
import { h, svg } from "../lib/dom.js";

/** @param {{size: number, path: string}} qr @param {string} label */
export function qrCode({ size, path }, label) {
  const props = { class: "qr", viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": label };
  return svg("svg", props, svg("path", { d: path }));
}

export const WAITING_FOR_NETWORK = "Waiting for the network";

/** In place of a code that no phone could follow. */
export function waitingForNetwork() {
  const detail = h("small", null, "Phones can join once the table is on the Wi-Fi.");
  return h("p", { class: "address", role: "status" }, WAITING_FOR_NETWORK, detail);
}

/** How to join: the QR code, and the same in words. @param {Invitation} join */
export function invitation(join) {
  if (join.waiting) return h("div", { class: "invitation" }, waitingForNetwork());
  return h(
    "div",
    { class: "invitation" },
    qrCode(join.qr, "QR code for joining"),
    h(
      "div",
      null,
      h("p", { class: "eyebrow" }, "Scan to join"),
      h("p", { class: "address" }, join.address),
      h("p", null, "Code ", h("b", { class: "code" }, join.code)),
    ),
  );
}
