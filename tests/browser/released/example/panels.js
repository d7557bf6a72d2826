// The example panels of the first release's manual, word for word.
/** @import { Context, Prompt } from "../../shell/types.js" */
import { h } from "../../shell/dom.js";

/** @param {Context} context */
export function card({ view }) {
  return view.public.question && h("div", { class: "panel" }, view.public.question);
}

/** @param {Context} context @param {Prompt} prompt */
export function prompt(context, prompt) {
  if (prompt.kind !== "choose" || prompt.key !== "verdict") return null;
  return prompt.options.map(({ id, label }) =>
    h("button", { "data-option": id, onclick: () => context.answer(prompt, id) }, label),
  );
}
