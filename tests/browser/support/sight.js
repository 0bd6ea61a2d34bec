// What a player can see without scrolling.

/** Runs in the page. The elements that match and are cut off, scrolled away or covered. */
async function hidden(selector) {
  const elements = [...document.querySelectorAll(selector)];
  if (!elements.length) return [`no ${selector}`];
  const entries = await new Promise((resolve) => {
    const observer = new IntersectionObserver((found) => {
      observer.disconnect();
      resolve(found);
    });
    for (const element of elements) observer.observe(element);
  });
  const isCovered = ({ target, boundingClientRect: { x, y, width, height } }) =>
    !target.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  return entries
    .filter((entry) => entry.intersectionRatio < 0.98 || isCovered(entry))
    .map(({ target }) => `${selector}: ${target.textContent}`);
}

/** Describes whatever matches one of `selectors` and is not wholly in view. A selector must match something. */
export async function outOfSight({ page }, ...selectors) {
  return (await Promise.all(selectors.map((selector) => page.evaluate(hidden, selector)))).flat();
}

/** Runs in the page. The figures that are drawn smaller than 12 px. */
export function smallFigures() {
  const texts = document.createTreeWalker(document.querySelector(".table"), NodeFilter.SHOW_TEXT);
  const small = [];
  while (texts.nextNode()) {
    const { data, parentElement: element } = texts.currentNode;
    if (!/\d/.test(data) || element.closest(".spoken, .caption") || !element.checkVisibility()) continue;
    const scale = Number(element.closest(".fitted > *")?.style.scale || 1);
    const size = Number.parseFloat(getComputedStyle(element).fontSize) * scale;
    if (size < 11.95) small.push(`${element.closest("button")?.textContent}: ${data} at ${size}`);
  }
  return small;
}

/** What a placement is chosen from, on a compact table. */
export const PLACEMENT = [
  ".area",
  ".strip [data-stock]",
  ".at-hand :is(.order, .vacant)",
  ".question",
  ".turn-buttons",
];
