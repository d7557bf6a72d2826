// What seldom changes, and so is not in the view: the address, the QR codes and the table's time.
/** @import { Context } from "../../lib/types.js" */
/** @import { Qr, JoinInfo } from "./types.js" */

import { h, render } from "../../lib/dom.js";
import { Polled } from "../../lib/polled.js";
import { qrCode, waitingForNetwork } from "../../table/invitation.js";

const cache = { signs: /** @type {Polled<JoinInfo> | null} */ (null), mayInvite: false, offset: Number.NaN };
/** A dialog is drawn only once, so the codes in it are kept current from here. */
export const codesInDialog = h("div");

/** Null until fetched. @param {Context} context */
export function joinInfo(context) {
  const { view, api, place, redraw } = context;
  const fetchSigns = async () => {
    const [{ now, ...signs }, join] = await Promise.all([
      api.get("/api/convention/signs", place === "table" ? { codes: 1 } : undefined),
      cache.mayInvite ? api.get("/api/join") : null,
    ]);
    cache.offset = now - Date.now() / 1000;
    return { ...signs, join };
  };
  const changed = () => {
    render(codesInDialog, codes(cache.signs?.value ?? null));
    redraw();
  };
  // A phone shows no address, so a crowd of them need not keep asking.
  cache.signs ??= new Polled(fetchSigns, changed, place === "table" ? undefined : Number.POSITIVE_INFINITY);
  cache.mayInvite = Boolean(view.join_code);
  cache.signs.follow(`${view.extensions.convention?.edition} ${view.join_code}`);
  return cache.signs.value;
}

class CountDown extends HTMLElement {
  static observedAttributes = ["data-ends"];
  #timer = 0;

  connectedCallback() {
    this.#timer = setInterval(() => this.attributeChangedCallback(), 500);
    this.attributeChangedCallback();
  }

  disconnectedCallback() {
    clearInterval(this.#timer);
  }

  attributeChangedCallback() {
    const left = Math.max(0, Math.round(Number(this.dataset.ends) - Date.now() / 1000 - cache.offset));
    const text = Number.isNaN(left) ? "" : `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    if (this.textContent !== text) this.textContent = text;
  }
}
customElements.define("count-down", CountDown);

/** It ticks by itself, and is not read out as it does. @param {number | null | undefined} ends */
export function countdown(ends) {
  const tag = /** @type {"span"} */ (/** @type {unknown} */ ("count-down"));
  return ends ? h(tag, { role: "timer", "aria-live": "off", "data-ends": ends, keep: true }) : null;
}

/** The Wi-Fi, then the way in: to play where the join code is known, and otherwise to watch.
 * @param {Context} context */
export function qrCodes(context) {
  return codes(joinInfo(context));
}

/** @param {JoinInfo | null} info */
function codes(info) {
  const { wifi, join, watch, address, waiting } = info ?? {};
  const [first, second] = wifi ? ["1 · ", "2 · "] : ["", ""];
  const way = !waiting && (join?.qr ?? watch);
  return h(
    "div",
    { class: "codes" },
    wifi &&
      labelledQrCode(wifi.qr, `${first}Wi-Fi`, "QR code for the Wi-Fi", [
        h("b", { class: "wifi" }, wifi.name),
        wifi.password && h("span", { class: "wifi" }, wifi.password),
      ]),
    waiting && h("div", { class: "sign" }, waitingForNetwork()),
    way &&
      labelledQrCode(
        way,
        `${second}${join ? "Play" : "Watch"}`,
        `QR code for ${join ? "joining" : "watching"}`,
        [
          h("b", { class: "address" }, breakBeforePort(stripScheme(address))),
          join && h("span", { class: "code" }, join.code),
        ],
      ),
  );
}

/** @param {string | undefined} address */
export function stripScheme(address = "") {
  return address.replace("http://", "");
}

/** So that a narrow column does not split the port's digits. @param {string} address */
export function breakBeforePort(address) {
  return address.split(/(?=:\d+$)/).flatMap((part) => [part, h("wbr")]);
}

/** @param {Qr} qr @param {string} title @param {string} label @param {import("../../lib/types.js").Child} words */
function labelledQrCode(qr, title, label, words) {
  return h(
    "div",
    { key: label, class: "sign" },
    qrCode(qr, label),
    h("p", null, h("span", { class: "eyebrow" }, title), words),
  );
}
