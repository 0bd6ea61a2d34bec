// Back closes what lies over a screen (a sheet, a panel, the replay) before it leaves the screen. Each such layer has
// a history entry at the screen's own address. Closing one by hand leaves its entry behind, since taking it off is
// asynchronous and would race with the next navigation: the next layer reuses it, and Back passes over it.

/** What closes each open layer, the lowest first. @type {(() => void)[]} */
let layers = [];

/** @returns {number} */
export const layerDepth = () => history.state?.layer ?? 0;

/** Notes what a layer needs to open again after a reload, or on a return from another screen. @param {unknown} place */
export const markPlace = (place) => history.replaceState({ ...history.state, place }, "");

export const markedPlace = () => history.state?.place;

const here = () => ({ depth: layerDepth(), address: location.href });
let entry = here();

/**
 * Returns the function to call when the layer is closed in another way.
 * @param {() => void} close
 */
export function closeOnBack(close) {
  const layer = () => close();
  layers.push(layer);
  if (layerDepth() < layers.length) history.pushState({ ...history.state, layer: layers.length }, "");
  entry = here();
  return () => {
    layers = layers.filter((other) => other !== layer);
  };
}

/** Call at each `popstate`. Returns whether it stayed on this screen, and so has been dealt with. @param {Event} event */
export function stepThroughLayers(event) {
  const from = entry;
  entry = here();
  if (!event.isTrusted || entry.address !== from.address || entry.depth === from.depth) {
    layers = [];
    return false;
  }
  const closing = layers.splice(entry.depth);
  for (const close of closing.reverse()) close();
  if (!closing.length && entry.depth < from.depth) history.back();
  return true;
}
