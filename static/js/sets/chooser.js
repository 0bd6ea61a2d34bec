// Which cards a new game is played with: one of the server's sets, or one that was uploaded or opened in this browser.
import { link } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";
import { fetchSet } from "../net/api.js";
import { setName } from "../pieces/names.js";
import { phrase, t } from "../text/language.js";
import { fetchOffer, fetchSetById } from "./api.js";

/** @import { OfferedSet } from "../../protocol" */

const MOST_REMEMBERED = 4;

const ownSets = () => recall("sets", /** @type {OfferedSet[]} */ ([]));

/** A corrected set takes the place of the one with its name. @param {OfferedSet} choice */
export function chooseSet(choice) {
  const others = ownSets().filter(({ set, name }) => set !== choice.set && setName(name) !== setName(choice.name));
  remember("sets", [choice, ...others].slice(0, MOST_REMEMBERED));
  remember("set", choice.set);
}

/** The set that this browser's next game would have. If that has expired, the server's default. */
export async function fetchChosenSet() {
  const chosen = await new SetChooser().chosen();
  return chosen ? fetchSetById(chosen).catch(() => fetchSet()) : fetchSet();
}

export class SetChooser {
  /** @type {OfferedSet[]} */
  #offered = [];
  #asking = this.#ask();

  /** Without an answer the server's default is played. */
  async #ask() {
    this.#offered = (await fetchOffer().catch(() => null))?.sets ?? [];
  }

  get #sets() {
    return [...this.#offered, ...ownSets().filter((own) => this.#offered.every(({ set }) => set !== own.set))];
  }

  /** @returns {OfferedSet | undefined} */
  get #chosen() {
    return this.#sets.find(({ set }) => set === recall("set", "")) ?? this.#offered[0];
  }

  /** The id for a new room. */
  async chosen() {
    await this.#asking;
    if (this.#offered.length === 0) await this.#ask();
    return this.#chosen?.set;
  }

  /** Says which set is chosen, unless it is the one that anybody would get. */
  reminder() {
    const chosen = this.#chosen;
    if (!chosen || chosen === this.#offered[0]) return null;
    const name = h("bdi", setName(chosen.name));
    return h(
      "p.set-note",
      h("span", phrase("sets.inPlay", { name })),
      link(".tool", { screen: "set", id: chosen.set }, t("sets.see")),
    );
  }

  view() {
    const radios = this.#sets.map((offer) => {
      const props = { type: "radio", name: "set", checked: offer.set === this.#chosen?.set };
      const onchange = () => remember("set", offer.set);
      return h("label", { key: offer.set }, h("input", { ...props, onchange }), h("bdi", setName(offer.name)));
    });
    return h(
      "fieldset.options.set-options",
      h("legend", t("sets.label")),
      h("div", radios),
      h("p", this.#chosen && link(".tool", { screen: "set", id: this.#chosen.set }, t("sets.see"))),
    );
  }
}
