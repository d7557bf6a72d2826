/** The keys of `view.extensions` that have a NAME.js and a NAME.css in this folder. @type {string[]} */
export const EXTENSIONS = ["cards", "convention", "guesses", "timer"];
