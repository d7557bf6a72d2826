// Controls for any file, made from its JSON schema.
/** @import { Child, Unchecked } from "../../lib/types.js" */
/** @import { Schema } from "./schema.js" */
import { h, onEdit, onSubmit } from "../../lib/dom.js";
import { icon, iconButton } from "../../lib/icons.js";
import { freeId } from "./edits.js";
import { cardLabel, listedChoices } from "./labels.js";
import { defaultValue, isContainer, isNumber, resolveSchema } from "./schema.js";
import { button, humanize, selectField } from "./widgets.js";

/**
 * @typedef {object} FormContext the file as a whole
 * @property {Schema} root
 * @property {Unchecked} values
 * @property {string[]} faults their texts, which may start with a path
 * @property {Set<string>} open the paths of the unfolded parts
 * @property {() => void} redraw
 *
 * @typedef {object} Field
 * @property {Schema} schema
 * @property {Unchecked} value
 * @property {string} label
 * @property {Map<string, string>} [choices] each value's label, for text that is picked from a list
 * @property {string} path as faults give it: stars[3].name
 * @property {(value: Unchecked, typingIn?: string) => void} set undefined removes it
 */

const LONG_TEXT = 80;

/** @param {FormContext} form @param {Field} given @returns {Child} */
export function schemaFields(form, given) {
  const field = { ...given, schema: resolveSchema(given.schema, form.root, given.value) };
  if (field.schema.type === "array") return list(form, field);
  if (field.schema.properties) return record(form, field);
  return field.schema.type === "object" ? table(form, field) : control(form, field);
}

/** @param {FormContext} form @param {Field} parent @param {string} name @param {Schema} schema @returns {Field} */
function member(form, parent, name, schema) {
  const held = parent.value ?? {};
  const value = Object.hasOwn(held, name) ? held[name] : schema.default;
  return {
    schema: resolveSchema(schema, form.root, value),
    value,
    label: humanize(name),
    path: parent.path ? `${parent.path}.${name}` : name,
    set: (fresh, typingIn) => {
      const pairs = Object.entries({ ...held, [name]: fresh }).filter(([, each]) => each !== undefined);
      parent.set(Object.fromEntries(pairs), typingIn);
    },
  };
}

/** @param {FormContext} form @param {Field} field */
function record(form, field) {
  const members = Object.entries(field.schema.properties)
    .map(([name, schema]) => member(form, field, name, schema))
    .map((each) => ({ ...each, choices: listedChoices(each.schema, field.value, form.values) }))
    .filter(({ schema, choices }) => schema.const === undefined && choices?.size !== 0)
    // An id is made for each new card, so it is the last thing that an owner needs.
    .sort((a, b) => Number(a.label === "Id") - Number(b.label === "Id"));
  const plain = members.filter(({ schema }) => !isContainer(schema)).map((each) => control(form, each));
  return [
    plain.length > 0 && h("div", { class: "controls" }, plain),
    members
      .filter(({ schema }) => isContainer(schema))
      .map((each) => collapsible(form, each, summarize(each.value))),
  ];
}

/** Entries under names, such as a cost. @param {FormContext} form @param {Field} field */
function table(form, field) {
  const entries = field.schema.additionalProperties;
  const schema = resolveSchema(typeof entries === "object" ? entries : { type: "string" }, form.root);
  /** @type {string[] | undefined} */
  const names = resolveSchema(field.schema.propertyNames ?? {}, form.root).enum;
  const entry = (/** @type {string} */ name) => member(form, field, name, schema);
  if (names && !isContainer(schema)) {
    const cleared = (/** @type {Field} */ each) => ({
      ...each,
      /** @type {Field["set"]} */
      set: (value, typingIn) => each.set(value || undefined, typingIn),
    });
    const optional = {
      ...schema,
      ...(isNumber(schema) && { minimum: Math.min(0, schema.minimum ?? 0), default: 0 }),
    };
    const controls = names.map((name) => control(form, cleared(member(form, field, name, optional))));
    return h("div", { class: `controls ${isNumber(schema) ? "short" : ""}` }, controls);
  }
  const held = Object.keys(field.value ?? {});
  const add = (/** @type {string} */ name) => {
    if (!name || held.includes(name)) return;
    form.open.add(entry(name).path);
    entry(name).set(defaultValue(schema, form.root));
  };
  const spare = names?.filter((name) => !held.includes(name)).map((name) => [name, humanize(name)]);
  return [
    held.map(entry).map((each) => {
      const remove = button("Remove", () => each.set(undefined), { class: "danger" });
      return isContainer(schema)
        ? collapsible(form, each, summarize(each.value), remove)
        : h("div", { key: each.path, class: "inline" }, control(form, each), remove);
    }),
    spare
      ? spare.length > 0 &&
        h(
          "div",
          { key: held.join() },
          selectField(
            "Add another",
            Object.entries({ "": "Pick one", ...Object.fromEntries(spare) }),
            "",
            add,
          ),
        )
      : h(
          "form",
          { key: held.join(), class: "inline", onsubmit: onSubmit(({ name }) => add(name.trim())) },
          h("input", { name: "name", "aria-label": `New name in ${field.label}` }),
          h("button", null, "Add"),
        ),
  ];
}

/** @param {FormContext} form @param {Field} field */
function list(form, field) {
  /** @type {Unchecked[]} */
  const values = field.value ?? [];
  const { items = {}, minItems = 0, maxItems = Infinity } = field.schema;
  const [full, fewest] = [{ disabled: values.length >= maxItems }, { disabled: values.length <= minItems }];
  const add = (/** @type {Unchecked} */ value) => {
    const named = typeof value?.id === "string" ? { ...value, id: freeId("card-", values) } : value;
    form.open.add(`${field.path}[${values.length + 1}]`);
    field.set([...values, named]);
  };
  const rows = values.map((value, index) => {
    const schema = resolveSchema(items, form.root, value);
    const path = `${field.path}[${index + 1}]`;
    /** @type {Field["set"]} */
    const set = (fresh, typingIn) => field.set(values.with(index, fresh ?? value), typingIn);
    const remove = () => {
      form.open.delete(path);
      field.set(values.toSpliced(index, 1));
    };
    if (!isContainer(schema)) {
      const label = `${field.label} ${index + 1}`;
      const item = { schema: { ...schema, description: "" }, value, label, path, set };
      return h(
        "div",
        { key: path, class: "item" },
        control(form, item),
        iconButton("close", `Remove ${label}`, remove),
      );
    }
    const label = cardLabel(values, index);
    const actions = [
      button("Copy", () => add(value), full),
      button("Remove", remove, { class: "danger", ...fewest }),
    ];
    return collapsible(form, { schema, value, label, path, set }, summarize(value, label), actions);
  });
  const plain = !isContainer(resolveSchema(items, form.root));
  const fresh = () => (plain && values.length ? values.at(-1) : defaultValue(items, form.root));
  return [
    h("div", { class: plain ? "items" : "folds" }, rows),
    button([icon("plus"), `Add to ${field.label.toLowerCase()}`], () => add(fresh()), full),
  ];
}

/** Its controls are made only while it is open, as a deck has thousands.
 * @param {FormContext} form @param {Field} field @param {string} summary @param {Child} [actions] */
function collapsible(form, field, summary, actions) {
  const { path, label, schema, value } = field;
  const open = form.open.has(path);
  const within = (/** @type {string} */ text) =>
    [":", ".", "["].some((next) => text.startsWith(path + next)) ||
    [value].flat().some((each) => each?.id && text.includes(`"${each.id}"`));
  const toggle = () => {
    if (!form.open.delete(path)) form.open.add(path);
    form.redraw();
  };
  const own = form.faults.find((text) => text.startsWith(`${path}: `))?.slice(path.length + 2);
  const warning = form.faults.some(within) && h("span", { class: "problem" }, icon("warning"), "Check this");
  const heading = [h("span", null, label, h("small", null, summary)), warning];
  return h(
    "div",
    { key: path, class: "fold", "data-path": path },
    button(heading, toggle, { class: "heading", "aria-expanded": open }),
    open &&
      h(
        "div",
        { class: "stack" },
        schema.description && h("p", { class: "aside" }, schema.description),
        own && h("p", { class: "problem" }, `${label} ${own}`),
        schemaFields(form, field),
        actions && h("div", { class: "row" }, actions),
      ),
  );
}

/** @param {FormContext} form @param {Field} field */
function control(form, { schema, value, label, path, set, choices: listed }) {
  const fault = form.faults.find((text) => text.startsWith(`${path}: `))?.slice(path.length + 2);
  const props = { name: path, value: String(value ?? ""), "aria-invalid": Boolean(fault) };
  const bounds = isNumber(schema) && "minimum" in schema && "maximum" in schema;
  const range = bounds && `${schema.minimum} to ${schema.maximum}`;
  const help = [
    h("small", null, [schema.description, range].filter(Boolean).join(". ")),
    fault && h("small", { class: "problem" }, stripPattern(fault)),
  ];
  if (schema.type === "boolean") {
    const box = h("input", {
      type: "checkbox",
      name: path,
      checked: Boolean(value),
      onchange: onEdit((_, on) => set(on)),
    });
    return h("label", { key: path, class: "check" }, box, h("span", null, label, help));
  }
  const long = !schema.enum && schema.maxLength > LONG_TEXT;
  let input;
  if (listed) {
    const stray = listed.has(value) ? [] : [[value ?? "", value || "Pick one"]];
    const options = [...stray, ...listed].map(([id, text]) => h("option", { key: id, value: id }, text));
    input = h("select", { ...props, onchange: onEdit((id) => set(id)) }, options);
  } else if (schema.enum) {
    /** @type {Unchecked[]} */
    const choices = schema.enum.includes(value) ? schema.enum : [undefined, ...schema.enum];
    const options = choices.map((each) =>
      h("option", { key: `${each}`, value: String(each ?? "") }, humanize(String(each ?? ""))),
    );
    const onchange = onEdit((text) => set(choices.find((each) => String(each) === text)));
    input = h("select", { ...props, onchange }, options);
  } else if (isNumber(schema)) {
    const onchange = onEdit((text) => set(text === "" ? undefined : Number(text)));
    const step = schema.type === "integer" ? 1 : "any";
    input = h("input", {
      ...props,
      type: "number",
      min: schema.minimum,
      max: schema.maximum,
      step,
      onchange,
    });
  } else {
    const oninput = onEdit((text) => set(text, path));
    const autocapitalize = schema.pattern ? "off" : null;
    input = h(long ? "textarea" : "input", {
      ...props,
      maxlength: schema.maxLength,
      autocapitalize,
      oninput,
    });
  }
  return h("label", { key: path, class: long ? "wide" : null }, h("span", null, label), input, help);
}

/** A fault without the regular expression that nobody should have to read. @param {string} text */
export function stripPattern(text) {
  return text.replace(
    / will not do: string should match pattern .*/,
    " is not written the way this field needs.",
  );
}

/** One line that tells a folded part from its neighbours. @param {Unchecked} value @returns {string} */
function summarize(value, leftOut = "") {
  if (Array.isArray(value)) return typeof value[0] === "object" ? `${value.length} in all` : value.join(", ");
  // A card's own words tell it apart best, and an encounter keeps them in its endings.
  const inner = Object.values(value ?? {}).flatMap((each) => Object.values(each ?? {}));
  const words = [value, ...inner].find((each) => each?.text)?.text;
  if (words) return words;
  const parts = Object.entries(value ?? {}).flatMap(([name, each]) => {
    if (each === leftOut || name === "id" || each === false || each === "") return [];
    if (typeof each === "string") return leftOut.startsWith(humanize(each)) ? [] : each;
    return typeof each === "number" ? `${name} ${each}` : name;
  });
  return parts.join(", ").replaceAll("_", " ");
}
