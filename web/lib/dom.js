// Pages describe what they want with h() and svg(), and render() changes only what differs.
// That is why a redraw keeps focus, scroll and typed text. Strings only ever become text nodes.
/** @import { Child, Unchecked } from "./types.js" */

/** @typedef {Record<string, Unchecked>} Props */
/** @typedef {(HTMLElement | SVGElement) & {props?: Props}} RenderedElement */

/** @type {Props} */
const NOTHING = {};
const LIVE_PROPERTIES = new Set(["value", "checked", "selected"]);

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Props | null} [props] attributes, `onclick` and the like, `style` (an object), `key` and `keep`
 * @param {...Child} children
 */
export function h(tag, props, ...children) {
  return populate(document.createElement(tag), props ?? NOTHING, children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag @param {Props | null} [props] @param {...Child} children
 */
export function svg(tag, props, ...children) {
  return populate(document.createElementNS("http://www.w3.org/2000/svg", tag), props ?? NOTHING, children);
}

/** Make `parent` hold these children. @param {Element} parent @param {...Child} children */
export function render(parent, ...children) {
  reconcile(parent, toNodes(children));
}

/** An element that the page's HTML is known to hold. @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/** Resolves once the stylesheet has loaded, or failed to. @param {string} href */
export function addStylesheet(href) {
  return new Promise((done) => {
    document.head.append(h("link", { rel: "stylesheet", href, onload: done, onerror: done }));
  });
}

/** A form's `onsubmit`. @param {(fields: Record<string, string>) => unknown} use */
export function onSubmit(use) {
  return (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const fields = new FormData(/** @type {HTMLFormElement} */ (event.currentTarget));
    use(Object.fromEntries([...fields].map(([name, value]) => [name, String(value)])));
  };
}

/** An `oninput` or `onchange`. @param {(value: string, checked: boolean) => unknown} use */
export function onEdit(use) {
  return (/** @type {Event} */ event) => {
    const field = /** @type {HTMLInputElement} */ (event.currentTarget);
    use(field.value, field.checked);
  };
}

/** @param {Child[]} children @param {Node[]} [nodes] */
function toNodes(children, nodes = []) {
  for (const child of children) {
    if (Array.isArray(child)) toNodes(child, nodes);
    else if (child === null || child === undefined || child === false || child === "") continue;
    else nodes.push(child instanceof Node ? child : document.createTextNode(String(child)));
  }
  return nodes;
}

/** Much quicker than going through `childNodes`. @param {Node} parent */
function childrenOf(parent) {
  const nodes = [];
  for (let node = parent.firstChild; node; node = node.nextSibling) nodes.push(node);
  return nodes;
}

/** @param {Element} parent @param {Node[]} wanted */
function reconcile(parent, wanted) {
  const present = childrenOf(parent);
  // From one redraw to the next, most elements keep the same children in the same order.
  if (present.length === wanted.length && present.every((node, at) => fits(node, wanted[at]))) {
    for (let at = 0; at < present.length; at++) patch(present[at], wanted[at]);
    return;
  }
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of present) {
    const alike = spare.get(nodeKey(node));
    if (alike) alike.push(node);
    else spare.set(nodeKey(node), [node]);
  }
  const kept = wanted.map((node) => patch(spare.get(nodeKey(node))?.shift(), node));
  const staying = new Set(kept);
  for (const node of childrenOf(parent)) if (!staying.has(node)) node.remove();
  let next = parent.firstChild;
  for (const node of kept) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @template {RenderedElement} E @param {E} element @param {Props} props @param {Child[]} children */
function populate(element, props, children) {
  // Children first, as a select's value needs its options.
  for (const node of toNodes(children)) element.appendChild(node);
  setProps(element, props);
  return element;
}

/** @param {Node} node */
function nodeKey(node) {
  const props = propsOf(node);
  const look = String(props?.class ?? "");
  return `${node.nodeName} ${props?.key ?? props?.id ?? (look.includes(" ") ? look.split(" ", 1)[0] : look)}`;
}

/** Whether `patch` can turn the one into the other. @param {Node} old @param {Node} fresh */
function fits(old, fresh) {
  if (old === fresh) return true;
  const [before, after] = [propsOf(old), propsOf(fresh)];
  if (!before || !after) return old instanceof Text && fresh instanceof Text;
  return nodeKey(old) === nodeKey(fresh);
}

/** @param {Node} node */
function propsOf(node) {
  return /** @type {RenderedElement} */ (node).props;
}

/** @param {Node | undefined} old @param {Node} fresh */
function patch(old, fresh) {
  if (!old || old === fresh) return fresh;
  if (old instanceof Text) {
    if (old.data !== fresh.nodeValue) old.data = fresh.nodeValue ?? "";
    return old;
  }
  const element = /** @type {RenderedElement} */ (old);
  const props = propsOf(fresh);
  if (!props || !element.props) return fresh;
  if (!props.keep) reconcile(element, childrenOf(fresh));
  setProps(element, props);
  return element;
}

/** @param {RenderedElement} element @param {Props} props */
function setProps(element, props) {
  const before = element.props ?? NOTHING;
  element.props = props;
  for (const name in before) if (!(name in props)) setProp(element, name, undefined, before[name]);
  for (const name in props) setProp(element, name, props[name], before[name]);
}

/** @param {RenderedElement} element @param {string} name @param {Unchecked} value @param {Unchecked} before */
function setProp(element, name, value, before) {
  if (value === before || name === "key" || name === "keep") return;
  if (name === "style") {
    for (const rule in before) if (!(rule in (value || NOTHING))) element.style.removeProperty(rule);
    for (const rule in value) element.style.setProperty(rule, String(value[rule] ?? ""));
  } else if (name.startsWith("on")) Reflect.set(element, name, value || null);
  else if (LIVE_PROPERTIES.has(name)) Reflect.set(element, name, value ?? "");
  else if (typeof value === "boolean" && name.startsWith("aria-")) element.setAttribute(name, `${value}`);
  else if (value === false || value === null || value === undefined) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : String(value));
}
