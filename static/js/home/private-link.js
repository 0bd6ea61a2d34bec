// Opening a private link. It merges two sets of games for good, so the page says whose they are, and asks.
import { dropSecrets } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { reopen } from "../lib/navigation.js";
import { Pending } from "../lib/pending.js";
import { show, toast } from "../lib/screen.js";
import { explain, fetchGames } from "../net/api.js";
import { ifPlayer, knownKey, takeKey } from "../net/player.js";
import { adoptStoredSeats } from "../net/seats.js";
import { playerName, rivalOf } from "../pieces/names.js";
import { signature } from "../pieces/tokens.js";
import { phrase, t } from "../text/language.js";
import { front } from "./front.js";
import { loadOrExplain } from "./trouble.js";

/** @import { ListedGame } from "../../protocol" */

const SAMPLE = 4;

/** @param {string} key @param {AbortSignal} signal */
export async function openPrivateLink(key, signal) {
  const found = await loadOrExplain(() => compare(key), "cannotOpenLink", signal);
  if (!found) return;
  if (found.isMine) return moveOn();
  const { theirs, mine } = found;
  const name = theirs.length ? playerName(theirs[0].players[theirs[0].seat]) : "";
  const isRivals = theirs.some((game) => isAgainst(game, mine));
  const pending = new Pending();
  const take = () =>
    pending.run("take", async () => {
      try {
        await takeKey(key);
        if (!signal.aborted) moveOn();
      } catch (error) {
        toast(explain(error));
      }
    });
  const kind = !theirs.length ? "empty" : isRivals ? "rival" : "own";
  show(() => {
    const yes = { onclick: take, "data-confirm": true, ...pending.props("take") };
    const buttons =
      kind === "own"
        ? [
            h("button.button.primary.large", yes, t("import.yes")),
            h("button.button", { onclick: moveOn }, t("import.no")),
          ]
        : [
            h("button.button.primary.large", { onclick: moveOn }, t("import.ignore")),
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

/** @param {string} key */
async function compare(key) {
  await adoptStoredSeats();
  const [theirs, mine] = await Promise.all([fetchGames(key), ifPlayer(fetchGames)]);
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

function moveOn() {
  dropSecrets();
  reopen();
}
