// A game's options, for every form that offers them.
/** @import { GameInfo, Setting } from "./types.js" */

/** Each value and its label, the default first. An object would put a value such as "1" before it.
 * @param {Setting} setting @returns {[string, string][]} */
export function choicesOf({ choices, default: first }) {
  return [[first, choices[first]], ...Object.entries(choices).filter(([value]) => value !== first)];
}

/** Those that have any effect with these options. @param {GameInfo} game @param {Record<string, string>} options */
export function settingsInUse({ settings }, options) {
  return settings.filter((setting) =>
    settings.every(({ id, default: first }) => setting.only_with[id]?.includes(options[id] ?? first) ?? true),
  );
}
