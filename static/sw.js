// Shows alerts and the badge, and opens the game when one is tapped. It caches nothing and intercepts nothing.

const WORDS = {
  en: {
    title: "Yokohama Duel",
    turn: "{name} has moved.",
    joined: "{name} has joined, and the game begins.",
    chat: "{name}: {text}",
    resigned: "{name} has resigned.",
    ended: "Your game against {name} is over.",
    rematch: "{name} offers a rematch.",
    rematch_began: "Your rematch against {name} begins.",
    low_time: "Your time against {name} is nearly up.",
    out_of_time: "{name} is out of time. You may claim the win, or wait.",
    other: "There is news from your game against {name}.",
    yourTurn: "Your turn",
  },
  ja: {
    title: "横濱紳商伝デュエル",
    turn: "{name}さんが手番を終えました。",
    joined: "{name}さんが参加し、対戦が始まりました。",
    chat: "{name}：{text}",
    resigned: "{name}さんが投了しました。",
    ended: "{name}さんとの対戦が終わりました。",
    rematch: "{name}さんから再戦の申し込みです。",
    rematch_began: "{name}さんとの再戦が始まりました。",
    low_time: "{name}さんとの対戦の持ち時間が残りわずかです。",
    out_of_time: "{name}さんは時間切れです。勝ちを申し立てることも、待つこともできます。",
    other: "{name}さんとの対戦に動きがありました。",
    yourTurn: "あなたの手番",
  },
};

/** A tab that is frozen, or of an older version, does not answer. */
const ANSWER_MS = 500;

const address = (path) => new URL(path, self.registration.scope).href;

const post = (path, body) => fetch(address(`api/${path}`), { method: "POST", body: JSON.stringify(body) });

/** A worker cannot read the page's storage, but the cookie has the key. */
const playerKey = async () => (await (await post("player", {})).json())?.player;

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("push", (event) => event.waitUntil(announce(read(event.data)).then(updateBadge)));

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(bringToFront(event.notification.data.url ?? event.notification.data));
});

self.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(resubscribe()));

/** Browsers cancel a subscription whose pushes show nothing, so even one that cannot be read is shown. */
function read(data) {
  try {
    return data.json() ?? {};
  } catch {
    return {};
  }
}

async function announce(message) {
  const { room, kind, name, your_turn } = message;
  const lang = message.language?.startsWith("ja") ? "ja" : "en";
  const words = WORDS[lang];
  const sentence = name ? (words[kind] ?? words.other) : "";
  const isChat = kind === "chat";
  // A game's latest news replaces its last, and sounds again. Not every browser knows `renotify`.
  const tag = isChat ? `${room} chat` : `${room}`;
  for (const old of await self.registration.getNotifications({ tag })) old.close();
  await self.registration.showNotification(your_turn && !isChat ? `${words.yourTurn} · ${words.title}` : words.title, {
    body: sentence.replace(/\{(\w+)\}/g, (_, blank) => message[blank] ?? ""),
    lang,
    icon: address("icons/192.png"),
    badge: address("icons/badge.png"),
    tag,
    renotify: true,
    data: { url: address(room ? `r/${room}` : "./"), kind },
  });
}

/** Counts as `js/games/news.js` does. If the server cannot be asked, the next visit puts it right. */
async function updateBadge() {
  const waits = ({ seat, active, rematch, clock }) =>
    active === seat || (!rematch.room && rematch.offers.some((by) => by !== seat)) || clock?.left[clock.running] === 0;
  const hasRival = ({ both, players }) => !both && !players.red?.computer && !players.blue?.computer;
  try {
    const player = navigator.setAppBadge && (await playerKey());
    if (!player) return;
    const { games } = await (await post("games", { player, shelf: "current" })).json();
    await navigator.setAppBadge(games.filter((game) => hasRival(game) && waits(game)).length);
  } catch (error) {
    console.warn(error);
  }
}

async function bringToFront(url) {
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const answers = await Promise.all(tabs.map((tab) => shows(tab, url)));
  // A tab's `url` is the address at which it was loaded, so it is only a guess for one that is silent.
  const guess = tabs.find((tab, index) => answers[index] === null && tab.url.split("#")[0] === url);
  const tab = tabs[answers.indexOf(true)] ?? guess;
  if (!tab) return self.clients.openWindow(url);
  tab.postMessage({ type: "open", url });
  await tab.focus();
}

/** Whether a tab shows the game of this address, or null if it does not say. */
function shows(tab, url) {
  const { port1, port2 } = new MessageChannel();
  tab.postMessage({ type: "ask", url }, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
    setTimeout(resolve, ANSWER_MS, null);
  });
}

/** The next visit puts the language right. */
async function resubscribe() {
  const player = await playerKey();
  const { key } = await (await fetch(address("api/push"))).json();
  if (!player || !key) return;
  const subscription = await self.registration.pushManager.subscribe({
    userVisibleOnly: true,
    applicationServerKey: key,
  });
  await post("push", { player, subscription, language: navigator.language.split("-")[0] });
}
