// Moving between screens without a page load, which would lose a seat that no storage could keep.

/** @param {string} path relative to the app's root */
export function navigate(path) {
  history.pushState({ cameFromHere: true }, "", new URL(path, document.baseURI));
  reopen();
}

/** Opens the screen of the current address afresh. */
export const reopen = () => dispatchEvent(new PopStateEvent("popstate"));

/** The address to give to another person or device. @param {string} room */
export function roomLink(room) {
  return new URL(`r/${room}`, document.documentElement.dataset.publicUrl || document.baseURI).href;
}

/** Reloads a tab that an older server served, but only once for each version. @param {string} version */
export function reloadIfOutdated(version) {
  if (version === document.documentElement.dataset.version || history.state?.reloadedFor === version) return;
  history.replaceState({ ...history.state, reloadedFor: version }, "");
  location.reload();
}
