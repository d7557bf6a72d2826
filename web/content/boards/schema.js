// Reading the JSON schema of a game's file.
/** @import { Unchecked } from "../../lib/types.js" */

/** @typedef {Record<string, Unchecked>} Schema */

/** With references followed, and a union narrowed to the branch that `value` belongs to.
 * @param {Schema} schema @param {Schema} root @param {Unchecked} [value] @returns {Schema} */
export function resolveSchema(schema, root, value) {
  const { $ref, anyOf, oneOf, allOf, ...rest } = schema;
  if ($ref) return resolveSchema({ ...root.$defs[$ref.split("/").pop()], ...rest }, root, value);
  /** @type {Schema[] | undefined} */
  const branches = (anyOf ?? oneOf ?? allOf)?.map((/** @type {Schema} */ each) =>
    resolveSchema(each, root, value),
  );
  if (!branches) return schema;
  const real = branches.filter(({ type }) => type !== "null");
  return { ...(real.find((branch) => fits(branch, value)) ?? real[0]), ...rest };
}

/** What a new one starts as. @param {Schema} given @param {Schema} root @returns {Unchecked} */
export function defaultValue(given, root) {
  const schema = resolveSchema(given, root);
  const fixed = schema.const ?? schema.default ?? schema.enum?.[0];
  if (fixed !== undefined && fixed !== null) return structuredClone(fixed);
  if (schema.type === "array")
    return Array.from({ length: schema.minItems ?? 0 }, () => defaultValue(schema.items, root));
  if (schema.type === "object") {
    /** @type {string[]} */
    const required = schema.required ?? [];
    return Object.fromEntries(required.map((name) => [name, defaultValue(schema.properties[name], root)]));
  }
  if (isNumber(schema)) return Math.max(0, schema.minimum ?? 0);
  return schema.type === "boolean" ? false : "";
}

/** @param {Schema} schema */
export function isNumber({ type }) {
  return type === "integer" || type === "number";
}

/** @param {Schema} schema */
export function isContainer({ type }) {
  return type === "object" || type === "array";
}

/** @param {Schema} schema @param {Unchecked} value */
function fits(schema, value) {
  if (schema.enum) return schema.enum.includes(value);
  if (isNumber(schema)) return typeof value === "number";
  if (schema.type !== (Array.isArray(value) ? "array" : typeof value)) return false;
  return Object.entries(schema.properties ?? {}).every(
    ([name, property]) => property.const === undefined || property.const === value?.[name],
  );
}
