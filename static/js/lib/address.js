// Reading the links that we hand out, however chat apps and people have passed them on.

/** @typedef {{ player?: string, token?: string }} Secrets what a private link carries in its fragment */

/**
 * Finds a link's parts in any text. Ids and secrets are ASCII, so whatever was stuck on behind them is left out.
 * @param {string} text @returns {Secrets & { room?: string }}
 */
export function readLink(text) {
  /** @param {string} name */
  const secret = (name) => {
    const found = text.match(`(?:#|%23)${name}(?:=|%3[Dd])([\\w-]+)`)?.[1];
    // Underscores and dashes may be part of another client's key, but after one of ours they are markup.
    return found?.replace(/^([0-9a-f]{32})[_-]+$/, "$1");
  };
  const room = text.match(/\/r\/([0-9a-f]{32})/i)?.[1].toLowerCase();
  return { room, player: secret("player"), token: secret("seat") };
}

/**
 * Rids the address of what was stuck on to it, and of secrets, which could be copied from there. They wait in the
 * history entry, which outlives a reload, until `dropSecrets`.
 * @returns {Secrets & { path: string }} the path is relative to the app's root
 */
export function takeAddress() {
  const root = new URL(document.baseURI);
  const { room, player, token } = readLink(location.href);
  const given = location.pathname.slice(root.pathname.length);
  const path = room ? `r/${room}` : given.replace(/%23.*/, "").replace(/(%[0-9a-f]{2}|[^a-z0-9])+$/i, "");
  const hasSecret = Boolean(player || token);
  if (hasSecret || path !== given) {
    const state = hasSecret ? { ...history.state, secrets: { player, token } } : history.state;
    history.replaceState(state, "", root.pathname + path + location.search + (hasSecret ? "" : location.hash));
  }
  return { path, ...history.state?.secrets };
}

export const dropSecrets = () => history.replaceState({ ...history.state, secrets: undefined }, "");
