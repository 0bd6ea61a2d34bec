// Moving between screens without a page load, which would lose a seat that no storage could keep.
import { layerDepth, markedPlace, stepThroughLayers } from "./back.js";

/** @param {string} path relative to the app's root @param {object} [state] for the history entry */
export function navigate(path, state) {
  // Coming back should find the screen, not the entry of a sheet that was open over it.
  const isSheet = layerDepth() > 0 && !markedPlace();
  history[isSheet ? "replaceState" : "pushState"](
    { cameFromHere: true, ...state },
    "",
    new URL(path, document.baseURI),
  );
  reopen();
}

/** @param {() => unknown} open is called whenever another screen is wanted */
export function onNavigate(open) {
  addEventListener("popstate", (event) => stepThroughLayers(event) || open());
}

/** Opens the screen of the current address afresh. */
export const reopen = () => dispatchEvent(new PopStateEvent("popstate"));

/** The address to give to another person or device. @param {string} path */
export function publicLink(path) {
  return new URL(path, document.documentElement.dataset.publicUrl || document.baseURI).href;
}

/** Reloads a tab that an older server served, but only once for each version. @param {string} version */
export function reloadIfOutdated(version) {
  if (version === document.documentElement.dataset.version || history.state?.reloadedFor === version) return;
  history.replaceState({ ...history.state, reloadedFor: version }, "");
  location.reload();
}
