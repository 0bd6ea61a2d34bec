// Opening a private link. It merges two sets of games for good, so the page says whose they are, and asks.
import { h } from "../lib/dom.js";
import { front, loadOrExplain } from "../lib/front.js";
import { Pending } from "../lib/pending.js";
import { reopen } from "../lib/router.js";
import { show } from "../lib/screen.js";
import { remember } from "../lib/storage.js";
import { fetchAllGames } from "../net/api.js";
import { ifPlayer, knownKey, takeKey } from "../net/player.js";
import { adoptStoredSeats } from "../net/seats.js";
import { playerName, rivalOf, signature } from "../pieces/names.js";
import { phrase, t } from "../text/language.js";

/** @import { ListedGame } from "../../protocol" */
/** @import { Address } from "../lib/address.js" */

const SAMPLE = 4;

/** @param {AbortSignal} signal @param {Address} address */
export async function openScreen(signal, { player: key = "" }) {
  const found = await loadOrExplain(() => compare(key), "cannotOpenLink", signal);
  if (!found) return;
  if (found.isMine) return reopen();
  const { theirs, mine } = found;
  const name = nameIn(theirs);
  const isRivals = theirs.some((game) => isAgainst(game, mine));
  const pending = new Pending();
  const kind = !theirs.length ? "empty" : isRivals ? "rival" : "own";
  const take = async () => {
    await takeKey(key);
    if (name && !isDefaultName(name)) remember("name", name);
  };
  show(() => {
    const yes = { "data-confirm": true, ...pending.button("take", take, reopen) };
    const buttons =
      kind === "own"
        ? [
            h("button.button.primary.large", yes, t("import.yes")),
            h("button.button", { onclick: reopen }, t("import.no")),
          ]
        : [
            h("button.button.primary.large", { onclick: reopen }, t("import.ignore")),
            h("button.button", yes, t("import.anyway")),
          ];
    return front(
      h("h2", phrase(`import.${kind}`, { name: h("bdi", name) })),
      theirs.length > 0 && h("ul.sample", theirs.slice(0, SAMPLE).map(pairing), theirs.length > SAMPLE && h("li", "…")),
      h("p.lead", t(`import.${kind}Text`)),
      h("p.lead", t(mine.length ? "import.merges" : "import.shares")),
      buttons,
    );
  });
}

/** @param {string} name */
const isDefaultName = (name) => name === t("defaultName.host") || name === t("defaultName.guest");

/** What the player of these games last called themselves. At one screen, either name may be theirs. @param {ListedGame[]} games */
export function nameIn(games) {
  const [game] = [...games].sort((a, b) => Number(a.both ?? 0) - Number(b.both ?? 0));
  return game ? playerName(game.players[game.seat]) : "";
}

/** @param {string} key */
async function compare(key) {
  await adoptStoredSeats();
  const [theirs, mine] = await Promise.all([fetchAllGames(key), ifPlayer(fetchAllGames)]);
  return { theirs: theirs.games, mine: mine?.games ?? [], isMine: key === (await knownKey()) };
}

/** Whether I sit in this game, and only on the other side. @param {ListedGame} game @param {ListedGame[]} mine */
function isAgainst({ room, seat }, mine) {
  const mySeats = mine.filter((game) => game.room === room);
  return mySeats.length > 0 && mySeats.every((game) => game.seat !== seat);
}

/** @param {ListedGame} game */
function pairing({ seat, players }) {
  const [me, rival] = [seat, rivalOf(seat)].map((side) => players[side] && signature(side, playerName(players[side])));
  return h("li", rival ? phrase("games.pairing", { me, rival }) : [me, " · ", t("games.empty")]);
}
