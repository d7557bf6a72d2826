/** @import { Invitation } from "../lib/types.js" */
import { h, svg } from "../lib/dom.js";

/** @param {{size: number, path: string}} qr @param {string} label */
export function qrCode({ size, path }, label) {
  const props = { class: "qr", viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": label };
  return svg("svg", props, svg("path", { d: path }));
}

/** How to join: the QR code, and the same in words. @param {Invitation} join */
export function invitation(join) {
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
