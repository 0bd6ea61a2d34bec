// What players do around a game, through the page: the menu, the chat, and their links.
import { expect } from "@playwright/test";
import { anyMove, awaitMove } from "./play.js";

export const rows = (player) => player.find(".game-list li");

export const expectSeat = (player, seat) => expect(player.find(`.mat.${seat} .who`)).toContainText("you");

/** Opens a link that leads to a table. */
export async function sit(player, link) {
  await player.page.goto(link);
  await player.waitFor(".table");
  return player;
}

/** Presses the menu's item that has this icon. */
export async function fromMenu(player, icon) {
  await player.press(".tool:has([href='#menu'])");
  await player.press(`dialog .item:has([href='#${icon}'])`);
}

export async function resign(player) {
  await fromMenu(player, "flag");
  await player.press("[data-confirm]");
}

export async function say(player, text) {
  await player.type(".compose input", text);
  // Filling presses no key, so an Enter this soon could pass for the echo of the last.
  await player.settle();
  await player.find(".compose input").press("Enter");
}

/** Plays until the move is the rival's. */
export async function playTurn(player) {
  await awaitMove(player);
  do {
    await anyMove(player);
    await player.waitFor('.table[aria-busy="false"]');
  } while (await player.find(".prompt.mine").count());
}

/** From the home page. The sheet is left open. */
export async function privateLink(player) {
  await player.press(player.button("Other devices"));
  return player.find("dialog .link-panel input").inputValue();
}

/** Keeps hold of a page's sockets, so that `cut` can make them die without a word. */
export function wiretap() {
  const ends = [];
  const tap = {
    isDown: false,
    prepare: (page) =>
      page.routeWebSocket(
        /ws$/,
        (socket) => tap.isDown || ends.push({ page: socket, server: socket.connectToServer() }),
      ),
    /** From now on nothing that these ends send arrives. */
    cut: (sides = ["page", "server"]) => {
      for (const end of ends) for (const side of sides) end[side].onMessage(() => {});
    },
  };
  return tap;
}

/** What a phone does on being unlocked, which makes the page doubt its socket. */
export const wake = ({ page }) => page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
