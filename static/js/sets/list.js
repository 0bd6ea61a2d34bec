// Card sets to choose among, each with a line that says what it is.
import { h } from "../lib/dom.js";
import { aboutBuiltIn, setName } from "../pieces/names.js";
import { t } from "../text/language.js";
import { day } from "../text/time.js";
import { ownSets } from "./own.js";

/** @import { OfferedSet } from "../../protocol" */
/** @typedef {OfferedSet & { about: string }} ListedSet */

/** Of an id: enough to match it with its link. */
const ID_SHOWN = 6;

/** The server's sets, and then this browser's. @param {OfferedSet[]} offered @returns {ListedSet[]} */
export const listedSets = (offered) => [
  ...offered.map((offer) => ({ ...offer, about: aboutBuiltIn(offer.set) ?? t("sets.about.host") })),
  ...ownSets()
    .filter((own) => offered.every(({ set }) => set !== own.set))
    .map((own) => ({ ...own, about: aboutBuiltIn(own.set) ?? origin(own) })),
];

/** @param {import("./own.js").OwnSet} own */
function origin({ set, at, version }) {
  if (!at) return t("sets.about.earlier");
  const time = day(at, { hour: "numeric", minute: "2-digit" });
  return version
    ? t("sets.about.upload", { version, time })
    : t("sets.about.link", { id: set.slice(0, ID_SHOWN), time });
}

/** @param {ListedSet[]} sets @param {string | undefined} chosen @param {(set: string) => unknown} choose */
export function setRadios(sets, chosen, choose) {
  const radios = sets.map(({ set, name, about }) => {
    const props = { type: "radio", name: "set", checked: set === chosen, onchange: () => choose(set) };
    return h("label", { key: set }, h("input", props), h("bdi", setName(name)), h("small", about));
  });
  return h("div", radios);
}
