// An extension written from the first release's panels manual alone. Keep its imports and names as they are.
import { h } from "../shell/dom.js";

const note = (name) => h("p", { class: "old-extension" }, name);

export const top = ({ place }) => note(`top of the ${place}`);
export const side = () => note("side");
export const lobby = () => note("lobby");
export const guest = () => note("guest");
export const card = () => note("card");
export const prompt = (_context, { key }) => note(`under ${key}`);
export const idle = ({ view }) => view.extensions.old.idle && note("idle");

export function controls(context, prompt) {
  if (prompt.key !== "wave") return null;
  return h("button", { "data-option": "wave", onclick: () => context.answer(prompt, "wave") }, "Old wave");
}
