// The rulebook: a page of its own, and the same over the table. Its pictures are the set's own cards and tracks.
import { HOME } from "../lib/address.js";
import { icon, loadSprite } from "../lib/art.js";
import { languageButton, link } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { load } from "../lib/errors.js";
import { canGoBack, currentAddress, goBack, previousAddress } from "../lib/router.js";
import { show } from "../lib/screen.js";
import { BONUS_POWERS, bonusCard, orderCard, technologyCard } from "../pieces/cards.js";
import { areaGallery, decks, upgrades } from "../pieces/catalogue.js";
import { effectsOf } from "../pieces/effects.js";
import { rangeOf } from "../pieces/figures.js";
import { localName, RESOURCES, SCORE_LINES } from "../pieces/names.js";
import { amount, piece, powerCard } from "../pieces/tokens.js";
import { fetchChosenSet } from "../sets/chooser.js";
import { Dictionary, explain, t } from "../text/language.js";

/** @import { CardSet } from "../../protocol" */
/** @import { Child } from "../lib/dom.js" */
/** @typedef {typeof dictionary.texts} Book */

// Printed in the rulebook like its prose: away from a game there is no state to read it from.
const MAJORITY_POINTS = 6;

const dictionary = new Dictionary({
  en: () => load(import("../text/en/rulebook.js")),
  ja: () => load(import("../text/ja/rulebook.js")),
});

const glossary = new Dictionary({
  en: () => load(import("../text/en/glossary.js")),
  ja: () => load(import("../text/ja/glossary.js")),
});

export const loadRulebook = () => Promise.all([dictionary.load(), glossary.load(), loadSprite("art/scenes.svg")]);

/** @param {AbortSignal} signal */
export async function openScreen(signal) {
  const finding = fetchChosenSet().then(
    (set) => () => rulebook(set),
    (error) => () => h("p.lead", explain(error)),
  );
  const [content] = await Promise.all([finding, loadRulebook()]);
  if (signal.aborted) return;
  show(() =>
    h(
      "div.rules-page",
      h("header", h("nav.tools", wayOut(), languageButton()), h("h1", t("howToPlay"), h("small", t("title")))),
      h("main", content()),
      h("footer.fine", t("unofficial")),
    ),
  );
}

/** Someone who came from an invitation must find it again. */
const wayOut = () =>
  canGoBack()
    ? h("button.tool", { onclick: goBack }, icon("back"), t("back"))
    : link(".tool", HOME, icon("home"), t("toHome"));

/** Needs `loadRulebook`. @param {CardSet} set */
export function rulebook(set) {
  const book = dictionary.texts;
  const kinds = Object.entries(book.technologies.kinds);
  /** @type {Record<string, string | number>} */
  const blanks = { name: localName(set.name) ?? "—", yen: set.areas.laboratory.yen_per_industry, count: kinds.length };
  /** @param {keyof Book} name */
  const heading = (name) =>
    h(
      "div.chapter-head",
      h("h2", { id: `rules-${name}`, tabindex: -1 }, book[name].title),
      h("button.tool", { onclick: () => turnTo("contents") }, icon("book"), t("contents")),
    );
  /** @param {keyof Book} name @param {...Child} figures */
  const chapter = (name, ...figures) =>
    h(
      "section",
      heading(name),
      book[name].text.map((text) =>
        h(
          "p",
          text.replace(/\{(\w+)\}/g, (_, blank) => String(blanks[blank])),
        ),
      ),
      figures,
    );
  const [preamble, ...rulings] = book.rulings.text;
  return h(
    "div.rulebook",
    lessonLink(),
    contents(book),
    chapter(
      "goal",
      ledger(
        RESOURCES.map((kind) => [kind, t(`thing.${kind}`), glossary.t(`term.${kind}`, { range: rangeOf(set, kind) })]),
      ),
    ),
    chapter("turn", powerFigure(set)),
    chapter("areas", areaGallery(set)),
    chapter("strength", figure(bonusCard(set.bonuses[0], BONUS_POWERS), named("shop"), named("trading_house"))),
    chapter("free", figure(orderCard(set.orders[0]), named("agent"))),
    chapter(
      "technologies",
      h(
        "div.gallery.kinds",
        kinds.map(([kind, words]) => kindOfTechnology(set, kind, words)),
      ),
    ),
    chapter("rounds", upgrades(set)),
    chapter(
      "scoring",
      ledger(
        SCORE_LINES.map(([line, symbol]) => [symbol, t(`score.${line}`), t(`how.${line}`, { count: MAJORITY_POINTS })]),
      ),
    ),
    chapter("controls"),
    h(
      "section",
      heading("rulings"),
      h("p", preamble),
      h(
        "ul.rulings",
        rulings.map((text) => h("li", text)),
      ),
    ),
    chapter("cards", catalogue(set)),
  );
}

/** The lesson ends at the game from which the rules were opened. */
function lessonLink() {
  const here = currentAddress();
  if (here.screen === "learn") return null;
  const origin = here.screen === "rules" ? previousAddress() : here;
  const id = origin?.screen === "room" || origin?.screen === "learn" ? origin.id : undefined;
  return h("div.lesson-offer", link(".tool", { screen: "learn", id }, icon("hint"), t("lesson.link")));
}

/** A link would change the address, which over a table is the game's. @param {string} name */
function turnTo(name) {
  const target = document.getElementById(`rules-${name}`);
  target?.closest("section, nav")?.scrollIntoView();
  target?.focus({ preventScroll: true });
}

/** @param {Book} book */
const contents = (book) =>
  h(
    "nav.contents",
    { id: "rules-contents", tabindex: -1, "aria-label": t("contents") },
    Object.entries(book).map(([name, { title }]) => h("button.button", { onclick: () => turnTo(name) }, title)),
  );

/** @param {...Child} children */
const figure = (...children) => h("div.figure", {}, children);

/** @param {"shop" | "trading_house" | "agent"} kind */
const named = (kind) => h("span.named", piece("red", kind, ""), t(`thing.${kind}`));

/** @param {string[][]} rows an icon, a name and a note each */
const ledger = (rows) =>
  h(
    "ul.ledger",
    rows.map(([symbol, name, note]) => h("li", icon(symbol), h("span", h("b", name), h("small", note)))),
  );

/** @param {CardSet} set */
function powerFigure({ power_cards }) {
  const { power } = power_cards[2];
  const boost = h("span.named", icon("boosts"), t("button.boost"));
  return figure(powerCard("red", power), "+", named("shop"), "+", boost, "=", amount("power", power + 2));
}

/** With the set's simplest card of that kind, if it has one. @param {CardSet} set @param {string} kind @param {string[]} words */
function kindOfTechnology({ technologies }, kind, [name, text]) {
  const [example] = technologies
    .filter((card) => effectsOf(card).some((effect) => effect.kind === kind))
    .sort((a, b) => effectsOf(a).length - effectsOf(b).length);
  return h("div.reading", example && technologyCard(example), h("p", h("b", name), text));
}

/** @param {CardSet} set */
const catalogue = (set) => decks(set).map(([title, cards]) => [h("h3", title), cards]);
