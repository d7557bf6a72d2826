// Changes to a sheet. They know nothing of the screen.
/** @import { Point } from "../../lib/types.js" */
/** @import { Brush, Legend, Link, Sheet, Spot } from "./types.js" */
import { distance } from "../../table/board/gestures.js";

/** @param {string} prefix @param {{id: string}[]} others */
export function freeId(prefix, others) {
  const taken = new Set(others.map(({ id }) => id));
  let number = others.length + 1;
  while (taken.has(`${prefix}${number}`)) number += 1;
  return `${prefix}${number}`;
}

/** To a tenth of a millimetre, and never off the sheet. @param {Sheet} sheet @param {Point} at */
export function clampToSheet({ width, height }, { x, y }) {
  /** @param {number} value @param {number} most */
  const within = (value, most) => Math.min(most, Math.max(0, Math.round(value * 10) / 10));
  return { x: within(x, width), y: within(y, height) };
}

/** @param {Sheet} sheet @param {Point} at @param {Brush} brush @returns {Spot} */
export function addSpace(sheet, at, { kind, traits }, id = freeId("s", sheet.spaces)) {
  const spot = { id, ...clampToSheet(sheet, at), kind, traits: { ...traits } };
  sheet.spaces.push(spot);
  return spot;
}

/** Traits that the new kind shares are kept, and required ones start at their first choice.
 * @param {Brush} thing a space or the brush @param {string} kind @param {Legend} legend */
export function setKind(thing, kind, legend) {
  const traits = legend.spaces.find(({ id }) => id === kind)?.traits ?? [];
  const values = traits.map(({ id, choices, required }) => {
    const [held, offered] = [thing.traits?.[id] ?? "", Object.keys(choices)];
    if (offered.includes(held) || !offered.length) return [id, held];
    return [id, required ? offered[0] : ""];
  });
  Object.assign(thing, { kind, traits: Object.fromEntries(values.filter(([, value]) => value)) });
}

/** @param {Brush} thing @param {string} trait @param {string} value "" unsets it */
export function setTrait(thing, trait, value) {
  thing.traits = { ...thing.traits, [trait]: value };
  if (!value) delete thing.traits[trait];
}

/** @param {Sheet} sheet @param {string} a @param {string} b */
export function linkBetween(sheet, a, b) {
  return sheet.links.find((link) => (link.a === a && link.b === b) || (link.a === b && link.b === a));
}

/** It replaces any link between the two. @param {Sheet} sheet @param {Link} link */
export function addLink(sheet, link) {
  if (link.a === link.b) return;
  const old = linkBetween(sheet, link.a, link.b);
  sheet.links = [...sheet.links.filter((each) => each !== old), link];
}

/** Evenly spaced and linked, from one space to another.
 * @param {Sheet} sheet @param {Spot} from @param {Spot} to @param {number} between
 * @param {Brush} brush @param {string} kind */
export function addRun(sheet, from, to, between, brush, kind) {
  const shortCut = linkBetween(sheet, from.id, to.id);
  sheet.links = sheet.links.filter((link) => link !== shortCut);
  let previous = from;
  for (let step = 1; step <= between; step += 1) {
    const share = step / (between + 1);
    const at = { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
    const spot = addSpace(sheet, at, brush);
    addLink(sheet, { a: previous.id, b: spot.id, kind });
    previous = spot;
  }
  addLink(sheet, { a: previous.id, b: to.id, kind });
}

/** @param {Sheet} sheet @param {string[]} ids */
export function removeSpaces(sheet, ids) {
  sheet.spaces = sheet.spaces.filter(({ id }) => !ids.includes(id));
  const left = new Set(sheet.spaces.map(({ id }) => id));
  sheet.links = sheet.links.filter(({ a, b }) => left.has(a) && left.has(b));
}

/** @param {Sheet} sheet @param {Spot} spot @param {string} id */
export function rename(sheet, spot, id) {
  for (const link of sheet.links) {
    if (link.a === spot.id) link.a = id;
    if (link.b === spot.id) link.b = id;
  }
  spot.id = id;
}

/** Grow and turn spaces about their middle.
 * @param {Sheet} sheet @param {Spot[]} spots @param {number} factor @param {number} degrees clockwise */
export function reshape(sheet, spots, factor, degrees) {
  const [x, y] = [mean(spots.map((spot) => spot.x)), mean(spots.map((spot) => spot.y))];
  const matrix = new DOMMatrix().translate(x, y).rotate(degrees).scale(factor).translate(-x, -y);
  for (const spot of spots) Object.assign(spot, clampToSheet(sheet, matrix.transformPoint(spot)));
}

/** Everything on the sheet stretches with it. @param {Sheet} sheet @param {number} width @param {number} height */
export function resize(sheet, width, height) {
  const [across, down] = [width / sheet.width, height / sheet.height];
  if (across === 1 && down === 1) return;
  Object.assign(sheet, { width, height });
  /** @param {number} x @param {number} y */
  const stretched = (x, y) => clampToSheet(sheet, { x: x * across, y: y * down });
  for (const spot of sheet.spaces) Object.assign(spot, stretched(spot.x, spot.y));
  sheet.outline = sheet.outline?.map(([x, y]) => Object.values(stretched(x, y)));
}

/** Each link with the spaces at its ends. @param {Sheet} sheet */
export function drawnLinks(sheet) {
  const spots = new Map(sheet.spaces.map((spot) => [spot.id, spot]));
  return sheet.links.flatMap((link) => {
    const [from, to] = [spots.get(link.a), spots.get(link.b)];
    return from && to ? { link, from, to } : [];
  });
}

/** @param {Sheet} sheet @param {Point} at @param {number} reach */
export function linkNear(sheet, at, reach) {
  const gaps = drawnLinks(sheet).map(({ link, from, to }) => {
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const along = ((at.x - from.x) * dx + (at.y - from.y) * dy) / (dx * dx + dy * dy || 1);
    const share = Math.min(1, Math.max(0, along));
    return { link, gap: distance(at, { x: from.x + dx * share, y: from.y + dy * share }) };
  });
  return gaps.filter(({ gap }) => gap <= reach).sort((a, b) => a.gap - b.gap)[0]?.link;
}

/** @param {number[]} values */
function mean(values) {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
