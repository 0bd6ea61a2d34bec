// Views are plain functions that describe the page; `render` changes only what differs, so that focus, scrolling,
// half-typed text and running animations survive an update. Strings always become text nodes, never markup.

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

/** A view that is the very object of last time is skipped. @param {Element} parent @param {Child} content */
export function render(parent, content) {
  const wanted = collect(content, new Map(), new Map());
  const drawn = drawings.get(parent) ?? new Map();
  drawings.set(parent, drawn);
  for (const [key, { node }] of drawn) {
    if (wanted.has(key)) continue;
    node.remove();
    drawn.delete(key);
  }
  let cursor = parent.firstChild;
  for (const [key, view] of wanted) {
    const { node, view: before } = drawn.get(key) ?? { node: create(parent, view) };
    if (node === cursor) cursor = node.nextSibling;
    else parent.insertBefore(node, cursor);
    if (view === before) continue;
    if (view instanceof View) update(node, view, before);
    else node.nodeValue = view;
    drawn.set(key, { node, view });
  }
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
  if (typeof view === "string") return document.createTextNode(view);
  const [tag] = view.selector.split(".");
  return document.createElementNS(tag === "svg" ? "http://www.w3.org/2000/svg" : parent.namespaceURI, tag);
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

/** @param {Element} element @param {string} name @param {unknown} value */
function setProp(element, name, value) {
  if (name === "key" || name === "class" || name === "drawn") return;
  if (name === "checked" || name === "value") Reflect.set(element, name, value);
  else if (name.startsWith("on")) Reflect.set(element, name, handler(value));
  else setAttribute(element, name, value);
}

/** @param {Element} element @param {string} name @param {unknown} value */
function setAttribute(element, name, value) {
  const isFlag = typeof value === "boolean" && !name.startsWith("aria-");
  if (isFlag || value === undefined || value === null) element.toggleAttribute(name, value === true);
  else element.setAttribute(name, String(value));
}

/** Drops the result, since a handler that returns false would cancel its event. @param {unknown} listener */
const handler = (listener) =>
  typeof listener === "function" ? (/** @type {Event} */ event) => void listener(event) : null;
