// The parts of the box that are not all typed yet, and the offer to fill them up from one of the server's sets.
import { h } from "../lib/dom.js";
import { attempt } from "../lib/pending.js";
import { closeDialog, openDialog, toast } from "../lib/screen.js";
import { setName } from "../pieces/names.js";
import { fetchSetById } from "../sets/api.js";
import { t } from "../text/language.js";
import { filledUp, gapsOf, isBorrowed, wantedOf } from "./borrow.js";
import { advice, isUnfinished } from "./mistakes.js";
import { pathText, valueAt } from "./paths.js";
import { SECTIONS, sectionOf } from "./sections.js";
import { draftOf } from "./shape.js";
import { say } from "./words.js";

/** @import { OfferedSet } from "../../protocol" */
/** @import { Placed } from "./checker.js" */
/** @import { Section } from "./sections.js" */
/** @import { Workbench } from "./workbench.js" */

/** What the server says of a table as a whole. @param {Workbench} bench @param {Section} section */
const verdictOn = (bench, section) =>
  [...bench.mistakes, ...bench.warnings].find(({ path }) => path === pathText(section.path));

/** Whether borrowing would mend it. A card that is half typed needs its owner. @param {Placed} mistake */
export function isFillable(mistake) {
  const section = sectionOf(mistake.place);
  return section && isUnfinished(mistake) && (!section.list || mistake.place.length === section.path.length);
}

/** Whether a game lacks something in it. @param {Workbench} bench @param {Section} section */
function isShort(bench, section) {
  if (!section.list) return gapsOf(bench.set, section).length > 0;
  const verdict = verdictOn(bench, section);
  return valueAt(bench.set, section.path).length === 0 || Boolean(verdict && isUnfinished(verdict));
}

/** @param {Workbench} bench @param {Section[]} sections @param {OfferedSet} lender @param {() => void} [then] */
const fillUp = (bench, sections, lender, then) =>
  attempt(fetchSetById(lender.set), (set) => {
    const cards = draftOf(set);
    const state = sections.reduce(
      (state, section) => filledUp(state, section, cards, leastOf(verdictOn(bench, section))),
      bench.state,
    );
    bench.commit(sections[0].path, state);
    then?.();
  });

/** @param {Placed} [verdict] */
const leastOf = (verdict) => verdict?.least ?? 0;

/** Under the open table, where its next card would go. @param {Workbench} bench @param {OfferedSet[]} lenders */
export function tableFoot(bench, lenders) {
  const { section, state, rows } = bench;
  const verdict = verdictOn(bench, section);
  const borrowed = rows.filter((row) => isBorrowed(state, section, row));
  const cards = section.list ? valueAt(state.set, section.path) : [];
  const canFill = isShort(bench, section) || (cards.length < (wantedOf(state, section) ?? 0) && !borrowed.length);
  const keepOwn = () => {
    const own = cards.filter((/** @type {unknown} */ _, /** @type {number} */ at) => !borrowed.includes(rows[at]));
    bench.replace(section.path, own, [...section.path, own.length]);
  };
  const tone = verdict && bench.isShown(verdict) ? (verdict.isWarning ? "doubtful" : "wrong") : "";
  return h(
    "div.table-foot",
    verdict && h("span.size", { class: tone }, advice(verdict)),
    canFill &&
      lenders.map((lender) => {
        const onclick = () => fillUp(bench, [section], lender);
        return h("button.tool.more", { onclick }, say("borrow.from", { name: setName(lender.name) }));
      }),
    section.list &&
      borrowed.length > 0 &&
      h("button.tool.more", { onclick: keepOwn }, say("borrow.remove", { count: borrowed.length })),
  );
}

/**
 * For a set that lacks only what can be borrowed.
 * @param {Workbench} bench @param {OfferedSet[]} lenders @param {{ filled: () => void, declined: () => void }} then
 */
export function offerToFill(bench, lenders, { filled, declined }) {
  const sections = SECTIONS.filter((section) => isShort(bench, section));
  const lines = sections.map((section) => {
    const [count, least] = [valueAt(bench.set, section.path).length, leastOf(verdictOn(bench, section))];
    const lack = section.list
      ? say(least ? "lack.cards" : "lack.rates", { count, least })
      : say("lack.fields", { count: gapsOf(bench.set, section).length });
    return h("li", h("b", say(`section.${section.name}`)), t("colon"), lack);
  });
  /** @param {() => unknown} next */
  const closing = (next) => () => {
    closeDialog();
    next();
  };
  const buttons = lenders.map((lender, index) => {
    const props = { class: { primary: index === 0 }, onclick: closing(() => fillUp(bench, sections, lender, filled)) };
    return h("button.button", props, say("borrow.from", { name: setName(lender.name) }));
  });
  // An earlier one would lie over the list.
  toast(null);
  openDialog(() => ({
    title: say("lack.title"),
    body: [
      h("ul.lacks", lines),
      h("p", say("lack.offer")),
      h("div.offers", buttons, h("button.button", { onclick: closing(declined) }, say("lack.goOn"))),
    ],
  }));
}
