// The exhibitor's banner and link.
/** @import { Brand } from "../../lib/branding.js" */
import { branding, emblem, siteOf } from "../../lib/branding.js";
import { h } from "../../lib/dom.js";
import { qrCode } from "../../table/invitation.js";

/** The link's QR code for a shared screen, which must never be led away to the link itself.
 * @param {Brand | null} [brand] */
export function linkCode(brand = branding.current) {
  return brand?.qr && h("div", { key: "brand", class: "brand brand-code" }, code(brand));
}

/** The link for a phone, which cannot scan its own screen. @param {Brand | null} [brand] */
export function linkButton(brand = branding.current) {
  if (!brand?.chosen.link) return null;
  return h("a", { ...opening(brand), class: "brand brand-button" }, words(brand));
}

/** All of it in one piece, for the recap. @param {boolean} own on somebody's own device
 * @param {Brand | null} [brand] */
export function signature(own, brand = branding.current) {
  const { title, logo, link } = brand?.chosen ?? {};
  if (!brand || !(title || logo || link)) return null;
  const name = [logo && emblem(brand), title && h("b", { class: "brand-name" }, h("bdi", null, title))];
  if (!own) return h("div", { key: "brand", class: "brand brand-column" }, name, link && code(brand));
  const strip = [name[0], h("p", null, name[1], link && h("bdi", { class: "brand-address" }, siteOf(link)))];
  return h(
    link ? "a" : "div",
    { key: "brand", ...(link && opening(brand)), class: "brand brand-strip" },
    strip,
  );
}

/** The CSS variables that carry its colours. @param {Brand | null} brand */
export function colourVariables(brand) {
  const { banner = "", on_banner = "", heading = "", button = "" } = brand?.palette ?? {};
  return { "--banner": banner, "--on-banner": on_banner, "--signal": heading, "--amber": button };
}

/** @param {Brand} brand */
function opening({ chosen }) {
  return { key: "brand", href: chosen.link, target: "_blank", rel: "noopener noreferrer" };
}

/** @param {Brand} brand */
function code(brand) {
  return [brand.qr && qrCode(brand.qr, `QR code for ${siteOf(brand.chosen.link)}`), words(brand)];
}

/** @param {Brand} brand */
function words({ chosen }) {
  return h(
    "p",
    null,
    h("span", { class: "brand-more" }, "Find out more"),
    h("bdi", { class: "brand-address" }, siteOf(chosen.link)),
  );
}
