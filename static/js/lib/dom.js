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

/** @type {WeakMap<Node, { key: string, view: View | string }>} */
const rendered = new WeakMap();

/** A view that is the very object of last time is skipped. @param {Element} parent @param {Child} content */
export function render(parent, content) {
  const wanted = byKey(content);
  /** @type {Map<string, ChildNode>} */
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const key = rendered.get(node)?.key;
    if (key && wanted.has(key)) kept.set(key, node);
    else node.remove();
  }
  let cursor = parent.firstChild;
  for (const [key, view] of wanted) {
    const node = kept.get(key) ?? create(parent, view);
    if (node === cursor) cursor = cursor.nextSibling;
    else parent.insertBefore(node, cursor);
    const before = rendered.get(node)?.view;
    if (view === before) continue;
    if (view instanceof View) update(/** @type {Element} */ (node), view, before instanceof View ? before.props : {});
    else node.nodeValue = view;
    rendered.set(node, { key, view });
  }
}

/** @param {Child} content */
function byKey(content) {
  /** @type {Map<string, View | string>} */
  const views = new Map();
  /** @type {Map<string, number>} */
  const seen = new Map();
  for (const child of /** @type {unknown[]} */ ([content]).flat(Infinity)) {
    if (!child && child !== 0) continue;
    const kind = child instanceof View ? `${child.selector}#${child.props.key ?? ""}` : "text";
    const nth = seen.get(kind) ?? 0;
    seen.set(kind, nth + 1);
    views.set(`${kind}#${nth}`, child instanceof View ? child : String(child));
  }
  return views;
}

/** @param {Element} parent @param {View | string} view */
function create(parent, view) {
  if (typeof view === "string") return document.createTextNode(view);
  const [tag] = view.selector.split(".");
  return document.createElementNS(tag === "svg" ? "http://www.w3.org/2000/svg" : parent.namespaceURI, tag);
}

/** @param {Element} element @param {View} view @param {Props} before */
function update(element, { selector, props, children }, before) {
  for (const name of Object.keys({ ...before, ...props })) {
    if (["key", "class", "drawn"].includes(name)) continue;
    if (name === "checked") Reflect.set(element, name, props[name]);
    else if (props[name] === before[name]) continue;
    else if (name === "value") Reflect.set(element, name, props[name]);
    else if (name.startsWith("on")) Reflect.set(element, name, handler(props[name]));
    else setAttribute(element, name, props[name]);
  }
  const flags = typeof props.class === "string" ? { [props.class]: true } : (props.class ?? {});
  const classes = [...selector.split(".").slice(1), ...Object.keys(flags).filter((name) => flags[name])].join(" ");
  if (classes !== (element.getAttribute("class") ?? "")) element.setAttribute("class", classes);
  render(element, children);
  if (props.drawn) queueMicrotask(() => props.drawn(element));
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
