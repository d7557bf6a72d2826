// Pages describe what they want with h() and svg(), and render() changes only what differs.
// That is why a redraw keeps focus, scroll and typed text. Strings only ever become text nodes.
/** @import { Child, Unchecked } from "./types.js" */

/** @typedef {Record<string, Unchecked>} Props */
/** @typedef {(HTMLElement | SVGElement) & {props?: Props}} RenderedElement */

const LIVE_PROPERTIES = new Set(["value", "checked", "selected"]);

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Props | null} [props] attributes, `onclick` and the like, `style` (an object), `key` and `keep`
 * @param {...Child} children
 */
export function h(tag, props, ...children) {
  return populate(document.createElement(tag), props ?? {}, children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag @param {Props | null} [props] @param {...Child} children
 */
export function svg(tag, props, ...children) {
  return populate(document.createElementNS("http://www.w3.org/2000/svg", tag), props ?? {}, children);
}

/** Make `parent` hold these children. @param {Element} parent @param {...Child} children */
export function render(parent, ...children) {
  const wanted = toNodes(children);
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    const alike = spare.get(nodeKey(node));
    if (alike) alike.push(node);
    else spare.set(nodeKey(node), [node]);
  }
  const kept = wanted.map((node) => patch(spare.get(nodeKey(node))?.shift(), node));
  const staying = new Set(kept);
  for (const node of [...parent.childNodes]) if (!staying.has(node)) node.remove();
  let next = parent.firstChild;
  for (const node of kept) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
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

/** @param {Child[]} children @returns {Node[]} */
function toNodes(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return toNodes(child);
    if (child === null || child === undefined || child === false || child === "") return [];
    return child instanceof Node ? child : document.createTextNode(String(child));
  });
}

/** @template {RenderedElement} E @param {E} element @param {Props} props @param {Child[]} children */
function populate(element, props, children) {
  // Children first, as a select's value needs its options.
  for (const node of toNodes(children)) element.append(node);
  setProps(element, props);
  return element;
}

/** @param {Node} node */
function nodeKey(node) {
  const props = /** @type {RenderedElement} */ (node).props;
  return `${node.nodeName} ${props?.key ?? props?.id ?? String(props?.class ?? "").split(" ")[0]}`;
}

/** @param {Node | undefined} old @param {Node} fresh */
function patch(old, fresh) {
  if (!old || old === fresh) return fresh;
  if (old instanceof Text) {
    if (old.data !== fresh.nodeValue) old.data = fresh.nodeValue ?? "";
    return old;
  }
  const element = /** @type {RenderedElement} */ (old);
  const props = /** @type {RenderedElement} */ (fresh).props;
  if (!props || !element.props) return fresh;
  if (!props.keep) render(element, [...fresh.childNodes]);
  setProps(element, props);
  return element;
}

/** @param {RenderedElement} element @param {Props} props */
function setProps(element, props) {
  const before = element.props ?? {};
  element.props = props;
  for (const name of Object.keys({ ...before, ...props })) {
    const value = props[name];
    if (value === before[name] || name === "key" || name === "keep") continue;
    if (name === "style") {
      for (const rule of Object.keys({ ...before.style, ...value })) {
        element.style.setProperty(rule, String(value?.[rule] ?? ""));
      }
    } else if (name.startsWith("on")) Reflect.set(element, name, value || null);
    else if (LIVE_PROPERTIES.has(name)) Reflect.set(element, name, value ?? "");
    else if (typeof value === "boolean" && name.startsWith("aria-")) element.setAttribute(name, `${value}`);
    else if (value === false || value === null || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
}
