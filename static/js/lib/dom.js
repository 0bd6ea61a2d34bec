// Views are plain functions that describe the page; `render` changes only what differs, so that focus, scrolling,
// half-typed text and running animations survive an update. Strings always become text nodes, never markup.
import { redrawing } from "./events.js";

/** @typedef {Record<string, any>} Props */
/** @typedef {View | string | number | null | undefined | false} Leaf */
/** @typedef {Leaf | Children} Child */
/** @typedef {{ [index: number]: Child, length: number, flat: Function }} Children */

export class View {
  /** @param {string} selector @param {Props} props @param {Child[]} children */
  constructor(selector, props, children) {
    this.selector = selector;
    this.props = props;
    this.children = children;
  }
}

/**
 * Describes an element: `h("button.primary", { onclick }, "Play")`. Props are attributes, except for `key` (identity
 * among siblings), `class` (a string, or a map of flags), `on…` handlers, `checked`, `value`, and `drawn`, which is
 * called with the element after each update.
 * @param {string} selector @param {Props | Child} [props] @param {...Child} children
 */
export function h(selector, props, ...children) {
  return props?.constructor === Object
    ? new View(selector, /** @type {Props} */ (props), children)
    : new View(selector, {}, [/** @type {Child} */ (props), ...children]);
}

/** @typedef {{ node: ChildNode, view: View | string }} Drawn */

/** Each element's children as last drawn, by key. @type {WeakMap<Element, Map<string, Drawn>>} */
const drawings = new WeakMap();
/** @type {WeakSet<Node>} */
const ownNodes = new WeakSet();

/** A view that is the very object of last time is skipped. @param {Element} parent @param {Child} content */
export function render(parent, content) {
  const wanted = collect(content, new Map(), new Map());
  const drawn = drawings.get(parent) ?? new Map();
  drawings.set(parent, drawn);
  if (isRewritten(parent, drawn)) {
    if (updateInPlace(wanted, drawn)) return;
    restore(parent, drawn);
  }
  for (const [key, { node }] of drawn) {
    if (wanted.has(key)) continue;
    node.remove();
    drawn.delete(key);
  }
  let cursor = ownFrom(parent.firstChild);
  for (const [key, view] of wanted) {
    const { node, view: before } = drawn.get(key) ?? { node: create(parent, view) };
    if (node === cursor) cursor = ownFrom(node.nextSibling);
    else parent.insertBefore(node, cursor);
    if (view === before) continue;
    if (view instanceof View) update(/** @type {Element} */ (node), view, /** @type {View} */ (before));
    else node.nodeValue = view;
    drawn.set(key, { node, view });
  }
}

/** Passes over what an extension has added, so that ours need not move and lose the focus. @param {ChildNode | null} node */
function ownFrom(node) {
  while (node && !ownNodes.has(node)) node = node.nextSibling;
  return node;
}

/** Page translation swaps our text for elements of its own. @param {Element} parent @param {Map<string, Drawn>} drawn */
function isRewritten(parent, drawn) {
  for (const { node } of drawn.values()) if (node.parentNode !== parent) return true;
  return false;
}

/**
 * Keeps a translation while it is still true, and says whether it is.
 * @param {Map<string, View | string>} wanted @param {Map<string, Drawn>} drawn
 */
function updateInPlace(wanted, drawn) {
  if (wanted.size !== drawn.size) return false;
  for (const [key, view] of wanted) {
    const last = drawn.get(key);
    if (last?.view === view) continue;
    if (!last || typeof view === "string") return false;
    const text = last.node.textContent;
    update(/** @type {Element} */ (last.node), view, /** @type {View} */ (last.view));
    last.view = view;
    if (!last.node.isConnected && last.node.textContent !== text) return false;
  }
  return true;
}

/** Puts our own nodes back, for the translator to start afresh. @param {Element} parent @param {Map<string, Drawn>} drawn */
function restore(parent, drawn) {
  for (const node of [...parent.childNodes]) if (!ownNodes.has(node)) node.remove();
  for (const { node, view } of drawn.values()) if (typeof view === "string") node.nodeValue = view;
}

/**
 * Flattens `content` into `views`, keyed by selector, `key` prop and place among their like.
 * @param {Child} content @param {Map<string, View | string>} views @param {Map<string, number>} seen
 */
function collect(content, views, seen) {
  if (Array.isArray(content)) {
    for (const child of content) collect(child, views, seen);
  } else if (content || content === 0) {
    const isView = content instanceof View;
    const kind = isView ? `${content.selector}#${content.props.key ?? ""}` : "";
    const nth = seen.get(kind) ?? 0;
    seen.set(kind, nth + 1);
    views.set(nth ? `${nth} ${kind}` : kind, isView ? content : String(content));
  }
  return views;
}

/** @param {Element} parent @param {View | string} view */
function create(parent, view) {
  const tag = view instanceof View && view.selector.split(".")[0];
  const namespace = tag === "svg" ? "http://www.w3.org/2000/svg" : parent.namespaceURI;
  const node = tag ? document.createElementNS(namespace, tag) : document.createTextNode("");
  ownNodes.add(node);
  return node;
}

/** @param {Element} element @param {View} view @param {View} [before] */
function update(element, view, before) {
  const { props } = view;
  for (const name in before?.props) if (!(name in props)) setProp(element, name, undefined);
  for (const name in props) {
    if (props[name] !== before?.props[name] || name === "checked") setProp(element, name, props[name]);
  }
  if (!before || props.class !== before.props.class) setClasses(element, view);
  render(element, view.children);
  if (props.drawn) queueMicrotask(() => props.drawn(element));
}

/** @param {Element} element @param {View} view */
function setClasses(element, { selector, props }) {
  const flags = typeof props.class === "string" ? { [props.class]: true } : (props.class ?? {});
  const classes = [...selector.split(".").slice(1), ...Object.keys(flags).filter((name) => flags[name])].join(" ");
  if (classes !== (element.getAttribute("class") ?? "")) element.setAttribute("class", classes);
}

/** @param {Element} element @param {string} name @param {any} value */
function setProp(element, name, value) {
  if (name === "key" || name === "class" || name === "drawn") return;
  if (name === "checked" || name === "value") Reflect.set(element, name, value);
  else if (name.startsWith("on")) Reflect.set(element, name, typeof value === "function" ? redrawing(value) : null);
  else setAttribute(element, name, value);
}

/** @param {Element} element @param {string} name @param {unknown} value */
function setAttribute(element, name, value) {
  const isFlag = typeof value === "boolean" && !name.startsWith("aria-");
  if (isFlag || value === undefined || value === null) element.toggleAttribute(name, value === true);
  else element.setAttribute(name, String(value));
}
