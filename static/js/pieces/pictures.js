// The pictures of Meiji's technologies. No screen waits for them: they are fetched once a technology has been drawn.
import { loadSprite } from "../lib/art.js";
import { h } from "../lib/dom.js";
import { technologyName } from "./names.js";

/** @import { Technology } from "../../protocol" */
/** @import { View } from "../lib/dom.js" */

// The server has a page preload any sprite whose path is written in the call that loads it.
const SPRITE = "art/technologies.svg";

/** By the card's name in each language. @type {Map<string | undefined, View>} */
const pictures = new Map();
let isRequested = false;

/**
 * A picture goes with the name on show, not with the id, which a card keeps when it is made into another.
 * @param {Technology} technology
 */
export function pictureOf(technology) {
  if (!isRequested) fetchPictures();
  return pictures.get(technologyName(technology));
}

async function fetchPictures() {
  isRequested = true;
  // A card is whole without its picture.
  await loadSprite(SPRITE)?.catch(() => {});
  for (const { id, dataset } of /** @type {NodeListOf<SVGElement>} */ (document.querySelectorAll("symbol[data-en]"))) {
    const picture = h("svg.picture", { "aria-hidden": true }, h("use", { href: `#${id}` }));
    pictures.set(dataset.en, picture).set(dataset.ja, picture);
  }
}
