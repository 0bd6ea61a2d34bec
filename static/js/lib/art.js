// Drawings and styles, each fetched when a screen first needs it.
import { h } from "./dom.js";
import { load } from "./errors.js";

/** @import { Area } from "../../protocol" */
/** @import { View } from "./dom.js" */

/** @type {Map<string, Promise<unknown>>} */
const loads = new Map();

/** @param {string} path relative to static/ */
export const asset = (path) => new URL(`../../${path}`, import.meta.url).href;

/** Adds a style sheet to the page, once. @param {string} path */
export function loadStyles(path) {
  if (loads.has(path)) return loads.get(path);
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: asset(path) });
  loads.set(path, load(new Promise((onload, onerror) => Object.assign(link, { onload, onerror }))));
  document.head.append(link);
  return loads.get(path);
}

/** Adds an SVG sprite to the page, once. @param {string} path */
export function loadSprite(path) {
  if (!loads.has(path)) loads.set(path, load(addSprite(path)));
  return loads.get(path);
}

/** Inlined, because browsers disagree on gradients and CSP in external `<use>`. @param {string} path */
async function addSprite(path) {
  const response = await fetch(asset(path));
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  const sprite = new DOMParser().parseFromString(await response.text(), "image/svg+xml").documentElement;
  sprite.classList.add("sprite");
  sprite.setAttribute("aria-hidden", "true");
  document.body.append(sprite);
}

/** Icons are most of the page, and one that is the same view as before costs nothing to redraw. @type {Map<string, View>} */
const icons = new Map();

/** @param {string} name a symbol of art/icons.svg @param {string} [label] for an icon that stands for a word */
export function icon(name, label = "") {
  const meaning = label ? { role: "img", "aria-label": label } : { "aria-hidden": true };
  const view =
    icons.get(name + label) ?? h("svg.icon", meaning, label && h("title", label), h("use", { href: `#${name}` }));
  icons.set(name + label, view);
  return view;
}

/** @param {Area} area */
export const scene = (area) => h("svg.scene", { "aria-hidden": true }, h("use", { href: `#scene-${area}` }));
