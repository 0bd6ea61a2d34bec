// The addresses of the page: one function reads them, however chat apps and people pass them on, and one writes them.

/**
 * @typedef {object} Address
 * @property {"home" | "games" | "rules" | "learn" | "editor" | "set" | "room" | "unknown"} screen
 * @property {string} [id] of the room or the set; for the lesson, of the room where it ends; for an unknown screen, the path
 * @property {string} [from] the set that the editor is to copy
 * @property {boolean} [review] a finished game's review is open, or lies under the replay
 * @property {number} [at] the replay is open, after this many actions
 * @property {number} [question] the turn that began after this many actions is to be played better
 * @property {"better"} [line] either shows the review's other way to play that turn
 * @property {string} [player] secret: a player key
 * @property {string} [token] secret: a seat's token
 */

/** @type {Address} */
export const HOME = { screen: "home" };

/** @param {string} id @returns {Address} */
export const roomAddress = (id) => ({ screen: "room", id });

/** Screens whose path is their name. */
const NAMED = /** @type {const} */ (["games", "rules", "editor"]);

/**
 * A room and a secret are found in any text, whatever server they were made for. Ids and secrets are ASCII, so what was
 * stuck on behind them is left out.
 * @param {string} link @param {string} root what comes before the paths of this server's screens @returns {Address}
 */
export function readAddress(link, root) {
  const unescaped = link.replace(/%(23|26|3D)/gi, decodeURIComponent).replaceAll("&amp;", "&");
  // Where the names are in capitals, so is the rest. Otherwise the case of a secret matters.
  const text = /#(SEAT|PLAYER)=/.test(unescaped) ? unescaped.toLowerCase() : unescaped;
  /** @param {RegExp} pattern */
  const find = (pattern) => text.match(pattern)?.[1];
  // Underscores and dashes may be part of another client's key, but after one of ours they are markup.
  const [player, token] = [find(/#player=([\w-]+)/), find(/#seat=([\w-]+)/)].map((secret) =>
    secret?.replace(/^([0-9a-f]{32})[_-]+$/, "$1"),
  );
  const ownPath = link.startsWith(root) ? text.slice(root.length).split(/[?#]/)[0] : "";
  const path = ownPath.toLowerCase().replace(/(%[0-9a-f]{2}|[^a-z0-9])+$/, "");

  const room = find(/\/r\/([0-9a-f]{32})/i)?.toLowerCase() ?? path.match(/^r\/([^/]+)/)?.[1];
  if (room) {
    const [at, question] = [find(/[#&]at=(\d{1,9})/i), find(/#review&question=(\d{1,9})/i)].map((digits) =>
      digits ? Number(digits) : undefined,
    );
    const review = /[#&]review/i.test(text) || undefined;
    const line = (at ?? question) !== undefined && /&line=better/i.test(text) ? "better" : undefined;
    return { ...roomAddress(room), review, at, question, line, player, token };
  }
  const set = path.match(/^sets\/([a-z0-9]+)/)?.[1];
  if (set) return { screen: "set", id: set, player };
  if (path === "learn") return { screen: "learn", id: find(/[?&]for=([0-9a-f]{32})/i)?.toLowerCase(), player };
  const screen = path ? NAMED.find((name) => name === path) : "home";
  if (!screen) return { screen: "unknown", id: path, player };
  return { screen, from: screen === "editor" ? find(/[?&]from=([a-z0-9]+)/i)?.toLowerCase() : undefined, player };
}

/** Returns a link relative to the app's root. @param {Address} address */
export function writeAddress({ screen, id, from, review, question, at, line, player, token }) {
  const paths = { home: "./", room: `r/${id}`, set: `sets/${id}`, learn: id && `learn?for=${id}`, unknown: `./${id}` };
  const fragment = [
    player && `player=${player}`,
    token && `seat=${token}`,
    review && "review",
    question !== undefined && `question=${question}`,
    at !== undefined && `at=${at}`,
    line && `line=${line}`,
  ].filter(Boolean);
  const path = Reflect.get(paths, screen) ?? screen;
  return `${path}${from ? `?from=${from}` : ""}${fragment.length ? `#${fragment.join("&")}` : ""}`;
}

/** The link to give to another person or device. @param {Address} address */
export const publicLink = (address) =>
  new URL(writeAddress(address), document.documentElement.dataset.publicUrl || document.baseURI).href;
