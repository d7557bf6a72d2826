// A three-way merge of JSON values: two edits of one file become one file with both.
/** @import { Unchecked } from "../../lib/types.js" */

/** Both edits changed this part, in different ways. An undefined value means that it was deleted.
 * @typedef {{path: string[], mine: Unchecked, theirs: Unchecked}} Clash */

/** @param {Unchecked} base @param {Unchecked} mine @param {Unchecked} theirs
 * @param {(clash: Clash) => Unchecked} settle gives the value to keep; it is asked in a fixed order
 * @param {string[]} [path] @returns {Unchecked} */
export function merge(base, mine, theirs, settle, path = []) {
  if (equal(mine, base) || equal(mine, theirs)) return theirs;
  if (equal(theirs, base)) return mine;
  const all = [base, mine, theirs];
  if (all.every(Array.isArray)) return mergeLists(base, mine, theirs, settle, path);
  // Tables with different ids are different things that came to the same place in a list.
  if (!all.every((value) => isTable(value) && value.id === base.id)) return settle({ path, mine, theirs });
  const pairs = Object.keys({ ...theirs, ...mine }).map((key) => [
    key,
    merge(base[key], mine[key], theirs[key], settle, [...path, key]),
  ]);
  return Object.fromEntries(pairs.filter(([, value]) => value !== undefined));
}

/** @param {Unchecked[]} base @param {Unchecked[]} mine @param {Unchecked[]} theirs
 * @param {(clash: Clash) => Unchecked} settle @param {string[]} path @returns {Unchecked[]} */
function mergeLists(base, mine, theirs, settle, path) {
  const tables = [base, mine, theirs].map(byId);
  if (tables.every(Boolean)) {
    const [was, my, their] = /** @type {Map<string, Unchecked>[]} */ (tables);
    const ids = [...their.keys()];
    for (const [at, { id }] of mine.entries())
      if (!their.has(id)) ids.splice(ids.indexOf(mine[at - 1]?.id) + 1, 0, id);
    return ids
      .map((id) => merge(was.get(id), my.get(id), their.get(id), settle, [...path, id]))
      .filter((item) => item !== undefined);
  }
  if (mine.length === base.length && theirs.length === base.length)
    return base.map((item, at) => merge(item, mine[at], theirs[at], settle, [...path, `${at + 1}`]));
  const [first, second] = [splice(base, mine), splice(base, theirs)].sort(
    (a, b) => a.start - b.start || a.end - b.end,
  );
  if (first.end > second.start) return settle({ path, mine, theirs });
  return [
    ...base.slice(0, first.start),
    ...first.items,
    ...base.slice(first.end, second.start),
    ...second.items,
    ...base.slice(second.end),
  ];
}

/** Null unless every item has an id of its own. @param {Unchecked[]} list */
function byId(list) {
  const items = new Map(list.map((item) => [item?.id, item]));
  return items.size === list.length && !items.has(undefined) ? items : null;
}

/** The shortest stretch of `base` that must be replaced to give `edited`.
 * @param {Unchecked[]} base @param {Unchecked[]} edited */
function splice(base, edited) {
  const shorter = Math.min(base.length, edited.length);
  let [start, tail] = [0, 0];
  while (start < shorter && equal(base[start], edited[start])) start++;
  while (start + tail < shorter && equal(base.at(-1 - tail), edited.at(-1 - tail))) tail++;
  return { start, end: base.length - tail, items: edited.slice(start, edited.length - tail) };
}

/** @param {Unchecked} value */
function isTable(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Keys may come in any order. @param {Unchecked} a @param {Unchecked} b @returns {boolean} */
function equal(a, b) {
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, at) => equal(item, b[at]));
  if (isTable(a) && isTable(b)) return Object.keys({ ...a, ...b }).every((key) => equal(a[key], b[key]));
  return a === b;
}
