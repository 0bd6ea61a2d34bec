// The list of my games, and the private link that takes it to other devices.
import { expect, test } from "./support/fixtures.js";
import { expectSeat, playTurn, privateLink, resign, rows, say, sit } from "./support/people.js";
import { invite } from "./support/play.js";
import { post, Stage } from "./support/stage.js";

/** A browser that has sat down at this link, and is now on the home page. */
async function atHome(open, game, seat) {
  const player = await open(game.seatLink(seat));
  await player.waitFor(".table");
  await player.page.goto(game.url);
  await expect(rows(player)).toHaveCount(1);
  return player;
}

async function replaceLink(player) {
  const old = await player.find("dialog .link-panel input").inputValue();
  await player.press(player.button("Has someone else got this link?"));
  await player.press("[data-confirm]");
  await expect(player.find("dialog .link-panel input")).not.toHaveValue(old);
  return player.find("dialog .link-panel input").inputValue();
}

const KEY = "aki-0123456789abcdefghijklmn";

const paste = ({ page }, text) =>
  page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);

test("one link merges two devices' games, from any address, until it is revoked", async ({ open, server }) => {
  const [first, second] = [await Stage.create(server.url), await Stage.create(server.url, { red: "Aki", blue: "Cho" })];
  const [laptop, phone] = [await atHome(open, first, "red"), await atHome(open, second, "red")];
  const link = await privateLink(laptop);
  await expect(laptop.find("dialog svg.qr")).toBeVisible();

  await paste(phone, `「${link.replace(server.url, "https://old-tunnel.example/")}」です`);
  await phone.press(phone.button("Yes, these are my games"));
  await expect(rows(phone)).toHaveCount(2);
  const thief = await open(`${link}.`);
  await thief.press("[data-confirm]");
  await expect(rows(thief)).toHaveCount(2);
  await expect(thief.page).toHaveURL(server.url);
  await expectSeat(await sit(thief, first.link), "red");

  const newLink = await replaceLink(laptop);
  await expect(thief.find(".question")).toContainText("You are watching");
  await thief.page.goto(link);
  await expect(thief.find("main")).toContainText("has been replaced");
  await expectSeat(await sit(laptop, second.link), "red");

  // The phone keeps the game that it brought, and is told how to get the other back.
  await phone.page.reload();
  await expect(phone.find(".notice")).toContainText("replaced on another device");
  await expect(rows(phone)).toHaveText([/Cho/]);
  await phone.type("[name=link]", newLink);
  await phone.press(phone.button("Open"));
  await phone.press("[data-confirm]");
  await expect(rows(phone)).toHaveCount(2);
  for (const player of [thief, phone]) player.forgive(/status of 4/);
});

test("replacing a link ends the one that the browser had before it, and its open invitation", async ({
  open,
  server,
}) => {
  await Stage.create(server.url, undefined, { player: KEY });
  const laptop = await open(server.url);
  const invitation = await invite(laptop, "Akiko");
  const first = await privateLink(laptop);
  const thief = await open(first);
  await thief.press("[data-confirm]");
  await thief.waitFor(".link-panel");

  await laptop.page.goto(`${server.url}#player=${KEY}`);
  await laptop.press("[data-confirm]");
  await expect(laptop.find("[name=name]")).toHaveValue("Aki");
  await privateLink(laptop);
  await replaceLink(laptop);
  await expect(thief.find("main h2")).toHaveText("This is your own invitation");
  await thief.page.goto(first);
  await expect(thief.find("main")).toContainText("has been replaced");
  await laptop.page.goto(invitation);
  await expect(laptop.find("main h2")).toHaveText("Invite your rival");
  thief.forgive(/status of 4/);
});

test("my games are taken off a borrowed computer, and its owner's stay", async ({ open, server }) => {
  const mine = await Stage.create(server.url, undefined, { player: KEY });
  const bySeat = await Stage.create(server.url, { red: "Aki", blue: "Cho" });
  const borrowed = await open(server.url);
  await invite(borrowed, "Dan");
  await borrowed.page.goto(`${server.url}#player=${KEY}`);
  await borrowed.press("[data-confirm]");
  await expect(rows(borrowed)).toHaveCount(2);
  const tab = await borrowed.openTab(bySeat.seatLink("red"));
  await expectSeat(tab, "red");
  await bySeat.resign("blue");
  await tab.waitFor(".plaque h2");
  await borrowed.page.bringToFront();

  const forget = async () => {
    await privateLink(borrowed);
    await borrowed.press(borrowed.button("Take my games off this browser"));
    await borrowed.waitFor(".forget");
  };
  const confirm = async () => {
    await borrowed.page.getByLabel("I have this link somewhere else").check();
    await borrowed.press(".forget button");
    await borrowed.press(borrowed.page.getByRole("link", { name: "Home" }));
    await borrowed.waitFor(".start");
  };
  await forget();
  await expect(borrowed.find("dialog .link-panel input")).toHaveValue(new RegExp(KEY));
  await expect(borrowed.page.getByLabel("Leave Dan’s games")).toBeChecked();
  await confirm();
  await expect(rows(borrowed)).toHaveText([/Nobody has joined/]);
  await expect(borrowed.find("[name=name]")).toHaveValue("Dan");
  await tab.page.bringToFront();
  await expect(tab.find(".question")).toContainText("You are watching");
  await tab.leave();

  await forget();
  await confirm();
  const kept = JSON.stringify(await borrowed.page.context().storageState());
  expect(kept).not.toMatch(/yokohama_|[0-9a-f]{32}|aki-|Dan/);
  expect((await post(`${server.url}api/games`, { player: KEY })).games.map(({ room }) => room)).toContain(
    mine.tickets.red.room,
  );
});

test("the list and Next game go by the time that is left, however many games there are", async ({ open, server }) => {
  const days = (count) => ({ seconds: count * 86_400, increment: 0 });
  const against = (blue, options) => Stage.create(server.url, { red: "Aki", blue }, { player: KEY, ...options });
  const late = await against("Late", { first: "blue", clock: { seconds: 5, increment: 0 } });
  await against("Untimed");
  await against("Week", { clock: days(7) });
  await against("Day", { clock: days(1) });
  for (let count = 0; count < 110; count++) await post(`${server.url}api/rooms`, { name: "Aki", player: KEY });

  const red = await open(`${server.url}#player=${KEY}`);
  await red.press("[data-confirm]");
  await expect(async () => {
    await red.page.evaluate(() => dispatchEvent(new Event("online")));
    await expect(rows(red)).toHaveText([/Day/, /Week/, /Untimed/, /Late.*You may claim/, /Nobody/], { timeout: 1000 });
  }).toPass();
  await red.page.goto(late.link);
  await red.press(".next-game");
  await expect(red.find(".mat.blue h2")).toHaveText("Day");
});

test("an accepted rematch waits for the player who is still reading or writing", async ({ open, server }) => {
  const game = await Stage.create(server.url, undefined, { clock: { seconds: 3600, increment: 0 } });
  await game.resign("blue");
  const [red, blue] = [await open(game.seatLink("red")), await open(game.seatLink("blue"))];
  await red.press(red.button("Rematch"));
  await say(blue, "Away until Friday");
  await red.type(".compose input", "Have a good");
  await blue.type(".compose input", "See you");
  await blue.press(blue.button("Accept the rematch"));
  await expect(red.find(".toast")).toContainText("it has a clock");
  await expect(blue.find(".question")).toContainText("Your turn");
  await expect(blue.find(".compose input")).toHaveValue("See you");

  await expect(red.find(".question")).toContainText("The rematch has been accepted.");
  await expect(red.find(".chat")).toContainText("Away until Friday");
  await expect(red.find(".compose input")).toHaveValue("Have a good");
  await red.press(red.page.getByRole("link", { name: "Go to the rematch" }));
  await expect(red.page).toHaveURL(blue.page.url());
  await expect(red.find(".question")).toContainText("is choosing orders");
  await expect(red.find(".compose input")).toHaveValue("Have a good");
});

test("my rival's private link, of either kind, asks first and never costs me my seat", async ({ open, server }) => {
  const game = await Stage.create(server.url);
  const [red, blue] = [await atHome(open, game, "red"), await atHome(open, game, "blue")];
  await red.page.goto(await privateLink(blue));
  await expect(red.find("main")).toContainText("This is Ben’s private link");
  await red.press(red.button("Ignore the link"));
  await expect(rows(red)).toHaveText([/Against Ben/]);

  await red.page.goto(game.seatLink("blue"));
  await expect(red.find("main")).toContainText("This link opens Ben’s seat");
  await red.press(red.button("Stay in my seat"));
  await expectSeat(red, "red");
  await red.page.goto(game.seatLink("blue"));
  await red.press(red.button("Play both seats at this screen"));
  await expect(red.find("main h2")).toHaveText("Over to Aki");
});

test("a server that is away, or on another database, erases nothing", async ({ open, server, serve }) => {
  const player = await atHome(open, await Stage.create(server.url), "red");
  const refresh = () => player.page.evaluate(() => dispatchEvent(new Event("online")));
  await server.halt();
  await refresh();
  await expect(player.find(".notice")).toContainText("cannot be reached");
  await expect(rows(player)).toHaveCount(1);

  const stranger = await serve({ listen: new URL(server.url).host });
  await player.page.reload();
  await expect(player.find(".notice")).toContainText("does not know 1 of your games");
  await stranger.halt();
  await server.resume();
  await refresh();
  await expect(player.find(".notice")).toHaveCount(0);
  await player.press(".game-list a");
  await expectSeat(player, "red");
  player.forgive(/ERR_CONNECTION|404/);
});

test("a rematch is declined, withdrawn, and accepted after I have gone home", async ({ open, server }) => {
  const game = await Stage.create(server.url);
  const [red, blue] = [await open(game.seatLink("red")), await open(game.seatLink("blue"))];
  await resign(blue);
  await red.press(red.button("Rematch"));
  await expect(blue.find(".question")).toContainText("Aki offers a rematch. You would begin.");
  await expect(red.find(".question")).toContainText("Ben would begin.");
  await blue.press(blue.button("Decline"));
  await expect(red.find(".question")).toContainText("Ben has called the rematch off.");
  await red.press(red.button("Rematch"));
  await red.press(red.button("Withdraw the offer"));
  await expect(blue.find(".question")).toContainText("Aki has called the rematch off.");

  await red.press(red.button("Rematch"));
  await red.button("Withdraw the offer").waitFor();
  await red.leave();
  await blue.page.goto(server.url);
  await expect(rows(blue)).toHaveText([/Against Aki.*Rematch\?/]);
  await blue.press(".game-list a");
  await blue.press(blue.button("Accept the rematch"));
  await expect(blue.find(".question")).toContainText("Your turn");

  await red.comeBack(server.url);
  await expect(rows(red)).toHaveText([/Against Ben.*Their turn/]);
  await expectSeat(await sit(red, blue.page.url()), "red");
});

test("games are told by when they expire, and are cancelled, tallied and hidden", async ({ open, serve }) => {
  const server = await serve({ flags: ["--retention-days", "30"] });
  const game = await Stage.create(server.url);
  const blue = await open(game.seatLink("blue"));
  await expect(blue.find(".question")).toContainText("The game keeps for 30 days");
  await resign(blue);
  await blue.press(".afterwards [href='./']");
  const link = await invite(blue);
  await blue.press(".cartouche");
  await expect(rows(blue).filter({ hasText: "Nobody has joined" })).toContainText("Kept until");
  await blue.press(blue.button("Cancel the invitation"));
  await blue.press("[data-confirm]");
  await expect(rows(blue).filter({ hasText: "Nobody has joined" })).toHaveCount(0);
  expect((await fetch(link.replace("/r/", "/api/rooms/"))).status).toBe(404);

  await blue.press("[href=games]");
  await expect(blue.find(".tallies tbody :is(th, td)")).toHaveText(["Aki", "0", "1", "0"]);
  await blue.press(blue.button("Hide this game"));
  await blue.press("summary");
  await expect(blue.find("section.games")).toHaveText("There are no games here.");
  await blue.press(blue.button("Show this game again"));
  await expect(blue.find("section.games li")).toHaveText([/Against Aki.*Lost/]);

  // It would take an evening to play and review these.
  await expect(blue.find(".improvement")).toHaveCount(0);
  const rivals = [
    { name: "Computer", computer: "level-4", won: 2, lost: 0, drawn: 0, won_with_hints: 1 },
    { name: "Computer", computer: "normal", won: 1, lost: 1, drawn: 0, won_with_hints: 1 },
    { name: "Computer", computer: "hard", won: 0, lost: 1, drawn: 0 },
  ];
  const played_like = [1, 1, 1, 4, 3, 5].map((low) => ({ low, high: low + 2, turns: 16 }));
  await blue.page.route("**/api/rivals", (route) => route.fulfill({ json: { rivals, played_like } }));
  await blue.page.reload();
  await expect(blue.find(".improvement :is(b, small)")).toHaveText([
    "About level 5 (was 2)",
    "By your last 6 reviewed games",
    "Level 4",
    "Level 6 with hints",
  ]);
});

test("after my turn, one press goes to the next game that waits for me", async ({ open, server }) => {
  const [first, second] = [await Stage.create(server.url), await Stage.create(server.url, { red: "Aki", blue: "Cho" })];
  const red = await sit(await atHome(open, second, "red"), first.seatLink("red"));
  await playTurn(red);
  await red.press(".next-game");
  await expect(red.find(".mat.blue h2")).toHaveText("Cho");
  await expect(red.find(".question")).toContainText("Your turn");
});
