// The exhibitor's title, logo and link, for the places that show them. Each draws nothing on a plain table.
/** @import { BrandingView } from "../types/branding.js" */
import { h } from "./dom.js";
import { logo } from "./icons.js";

/** @typedef {BrandingView & {logoUrl: string}} Brand */

/** `loadBranding` keeps this up to date. */
export const branding = { current: /** @type {Brand | null} */ (null) };

/** The exhibitor's logo, or else the product's. @param {Brand | null} [brand] */
export function emblem(brand = branding.current) {
  return brand?.logoUrl ? h("img", { class: "brand-logo", src: brand.logoUrl, alt: "" }) : logo();
}

/** What heads a page. @param {string | null | undefined} game its title @param {Brand | null} [brand] */
export function pageTitle(game, brand = branding.current) {
  const title = brand?.chosen.title;
  if (!title) return game || "Tabletop Companion";
  return h(
    "span",
    { class: "brand-title" },
    h("bdi", null, title),
    game && game !== title && h("small", null, game),
  );
}

/** The site that a link leads to, which is all of it that a small screen has room for. @param {string} link */
export function siteOf(link) {
  return link.replace(/^https?:\/\/(www\.)?/i, "").replace(/[/?#].*/, "");
}
