// Amounts and playing pieces.
import { icon } from "../lib/art.js";
import { spoken } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { listOf, phrase, t } from "../text/language.js";
import { RESOURCES } from "./names.js";

/** @import { Building, Bundle, Refusal, Resource, Seat } from "../../protocol" */

/** @param {Bundle} bundle @returns {[Resource, number][]} */
export const contents = (bundle) => RESOURCES.flatMap((kind) => (bundle[kind] ? [[kind, bundle[kind]]] : []));

/** @param {Resource | "points" | "power" | "agent"} kind @param {number | string} count */
export const amount = (kind, count) => h("span.amount", icon(kind, t(`thing.${kind}`)), h("b", count));

/** @param {Bundle} bundle */
export function amounts(bundle) {
  const parts = contents(bundle).map(([kind, count]) => amount(kind, count));
  return h("span.amounts", parts.length ? parts : t("nothing"));
}

/** Where room is short, one each of many things is just their icons. @param {Bundle} bundle */
export function tersely(bundle) {
  const parts = contents(bundle);
  if (parts.length < 3 || parts.some(([, count]) => count > 1)) return amounts(bundle);
  return h(
    "span.amounts.singles",
    parts.map(([kind]) => icon(kind, t(`count.${kind}`, { count: 1 }))),
  );
}

/** @param {Bundle} bundle */
export const inWords = (bundle) =>
  listOf(contents(bundle).map(([kind, count]) => t(`count.${kind}`, { count }))) || t("nothing");

/** @param {Bundle} pay @param {Bundle} gain */
export const exchange = (pay, gain) => h("span.amounts", amounts(pay), icon("arrow", t("for")), amounts(gain));

/** @param {number} yen */
export const price = (yen) => (yen ? amount("yen", yen) : t("free"));

/** @param {Seat} seat @param {number} power @param {Record<string, boolean>} [flags] */
export const powerCard = (seat, power, flags) =>
  h("span.power-card", { class: { [seat]: true, ...flags } }, spoken(t("powerCard")), h("b", power), icon(seat));

/** A piece on a base in the shape of its owner's crest. @param {Seat} seat @param {Building | "station" | "agent"} kind */
export const piece = (seat, kind, label = t(`thing.${kind}`)) =>
  h("span.piece", { key: seat + kind, class: seat }, icon(kind, label));

/** @param {Refusal} refusal */
export function whyNot(refusal) {
  const lacks = "lacks" in refusal && amounts(refusal.lacks);
  return phrase(`why.${refusal.code}`, { lacks, count: "needed" in refusal ? refusal.needed : 0 });
}
