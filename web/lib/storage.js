// localStorage, which a private window may refuse. The page then remembers until it is closed.

/** @type {Map<string, string | null>} */
const unsaved = new Map();

/** @param {string} name */
export function readStored(name) {
  if (unsaved.has(name)) return unsaved.get(name) ?? null;
  try {
    return localStorage.getItem(`companion.${name}`);
  } catch {
    return null;
  }
}

/** @param {string} name @param {string | null} value null forgets it */
export function writeStored(name, value) {
  try {
    if (value === null) localStorage.removeItem(`companion.${name}`);
    else localStorage.setItem(`companion.${name}`, value);
  } catch {
    unsaved.set(name, value);
  }
}

/** Move tokens from the address bar into storage, now and when a link changes only the fragment.
 * @param {() => void} changed */
export function storeTokensFromUrl(changed) {
  const collect = () => {
    const fragment = new URLSearchParams(location.hash.slice(1));
    const names = ["key", "screen", "join"].filter((name) => fragment.get(name));
    for (const name of names) writeStored(name, fragment.get(name));
    if (names.length) history.replaceState(null, "", location.pathname + location.search);
    return names.length > 0;
  };
  collect();
  addEventListener("hashchange", () => collect() && changed());
}
