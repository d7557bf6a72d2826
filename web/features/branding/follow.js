// Keeps a page's branding in step with the view.
/** @import { Api } from "../../lib/api.js" */
/** @import { Brand } from "../../lib/branding.js" */
/** @import { View } from "../../lib/types.js" */
import { branding } from "../../lib/branding.js";
import { addStylesheet } from "../../lib/dom.js";
import { colourVariables } from "./widgets.js";

/** @type {number | undefined} */
let edition;
/** @type {Promise<unknown> | undefined} */
let stylesheet;

/** Whether it has changed. If not, nothing is fetched. @param {Api} api @param {View} view */
export async function loadBranding(api, view) {
  const wanted = view.extensions.branding?.edition;
  if (wanted === edition) return false;
  /** @type {Brand | null} */
  let brand = null;
  if (wanted !== undefined) {
    stylesheet ??= addStylesheet("/static/features/branding/branding.css");
    const [fetched] = await Promise.all([api.get("/api/branding"), stylesheet]);
    const { logo } = fetched.chosen;
    brand = { ...fetched, logoUrl: logo && `/api/branding/logo?is=${logo}` };
  }
  [edition, branding.current] = [wanted, brand];
  return true;
}

/** Gives it the exhibitor's colours, or takes them away. @param {HTMLElement} element */
export function applyBranding(element) {
  element.classList.toggle("branded", branding.current !== null);
  for (const [name, value] of Object.entries(colourVariables(branding.current)))
    element.style.setProperty(name, value);
}
