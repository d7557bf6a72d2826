// Loads what games and extensions add to the pages.
/** @import { Extension, Panels } from "../lib/types.js" */
import { EXTENSIONS } from "../extensions/list.js";
import { addStylesheet } from "../lib/dom.js";

/** @param {string} game @returns {Promise<Panels>} */
export async function loadPanels(game) {
  const folder = `/static/games/${encodeURIComponent(game)}`;
  // A browser remembers a failed import until reload, so first make sure that the server is there.
  if ((await fetch(`${folder}/panels.js`, { method: "HEAD" })).status === 404) return {};
  const [panels] = await Promise.all([
    importOrEmpty(`${folder}/panels.js`),
    addStylesheet(`${folder}/panels.css`),
  ]);
  return panels;
}

/** @param {string} name @returns {Promise<Extension>} */
export async function loadExtension(name) {
  if (!EXTENSIONS.includes(name)) return {};
  const path = `/static/extensions/${name}`;
  return (await Promise.all([importOrEmpty(`${path}.js`), addStylesheet(`${path}.css`)]))[0];
}

/** A broken addition must not stop the game: the generic screen stands in. @template T @param {() => T} draw */
export function callGuarded(draw) {
  try {
    return draw();
  } catch (error) {
    reportError(error);
    return undefined;
  }
}

/** @param {string} path */
function importOrEmpty(path) {
  return import(path).catch((error) => {
    reportError(error);
    return {};
  });
}
