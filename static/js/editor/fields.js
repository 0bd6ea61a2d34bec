// The fields of one row. Each is bound to a path in the draft, and is marked if a mistake or a warning is there.
import { h } from "../lib/dom.js";
import { localName } from "../pieces/names.js";
import { amounts, contents } from "../pieces/tokens.js";
import { language } from "../text/language.js";
import { isTranslated, renamed } from "./edits.js";
import { readBundle, readNumber, readTrack, writeBundle, writeTrack } from "./notation.js";
import { isWithin, pathText } from "./paths.js";
import { say } from "./words.js";

/** @import { Props } from "../lib/dom.js" */
/** @import { Placed } from "./checker.js" */
/** @import { Path } from "./paths.js" */
/** @import { Workbench } from "./workbench.js" */
/** @typedef {{ value: string, label: string, keys?: string }} Option `keys` are other words that find it. */

/** More than any valid value needs. */
const LONGEST_TYPED = 400;

/** @typedef {{ class: string, read: (text: string) => unknown, write: (value: any) => string }} Notation */

/** @type {Notation} */
const TEXT = { class: "text", read: (text) => text.trim() || undefined, write: (value) => value ?? "" };
/** @type {Notation} */
const NUMBER = { class: "number", read: readNumber, write: (value) => String(value ?? "") };
/** @type {Notation} */
const TRACK = { class: "track", read: readTrack, write: writeTrack };

export class Fields {
  #bench;
  #mistakes;
  #notes;

  /** @param {Workbench} bench @param {Placed[]} mistakes of the row @param {string} notes the id of their words */
  constructor(bench, mistakes, notes) {
    this.#bench = bench;
    this.#mistakes = mistakes;
    this.#notes = notes;
  }

  /** @param {Path} path */
  value(path) {
    return this.#bench.value(path);
  }

  /** @param {Path} path @param {unknown} value @param {Path} [next] the field to go on to */
  replace(path, value, next) {
    this.#bench.replace(path, value, next);
  }

  /** A placeholder is what a blank means. @param {Path} path @param {string} label @param {Props} [props] */
  number(path, label, props) {
    return this.#input(NUMBER, path, label, { inputmode: "numeric", "aria-required": !props?.placeholder, ...props });
  }

  /** @param {Path} path @param {string} label */
  track(path, label) {
    return this.#input(TRACK, path, label, { placeholder: say("example.track"), "aria-required": true });
  }

  /** Shows its icons until it is typed in. @param {Path} path @param {string} label @param {Props} props @param {boolean} [isOptional] so that nothing is a blank */
  bundle(path, label, props, isOptional = false) {
    const value = this.value(path);
    /** @type {Notation} */
    const notation = { class: "", read: readBundle, write: (it) => writeBundle(it, language(), !isOptional) };
    const hasIcons = typeof value === "object" && contents(value).length > 0;
    return h(
      "span.bundle",
      this.#input(notation, path, label, { "data-bundle": true, ...props }),
      hasIcons && h("span.icons", { "aria-hidden": true }, amounts(value)),
    );
  }

  /** A field for each language, or one for both. A translation comes into view before it can be outdated. @param {Path} path @param {string} label */
  name(path, label) {
    const bench = this.#bench;
    const own = language();
    if (bench.shown.languages || bench.unfolded.includes(pathText(path))) {
      return /** @type {const} */ ([own, own === "ja" ? "en" : "ja"]).map((lang) => {
        const labelled = say(`field.in.${lang}`, { field: label });
        return this.#input(TEXT, [...path, lang], labelled, { lang, placeholder: labelled });
      });
    }
    /** @type {Notation} */
    const notation = {
      class: "text",
      read: (text) => renamed(this.value(path), text.trim(), own),
      write: (name) => localName(name ?? {}) ?? "",
    };
    const onfocus = () => isTranslated(this.value(path)) && bench.unfolded.push(pathText(path));
    const field = pathText([...path, own]);
    return [this.#input(notation, path, label, { key: field, "data-path": field, placeholder: label, onfocus })];
  }

  /** @param {Path} path of an effect @param {string} kind */
  chooseKind(path, kind) {
    this.#bench.chooseKind(path, kind);
  }

  /** @param {Path} path @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} toValue */
  checkbox(path, label, checked, toValue) {
    /** @param {{ target: HTMLInputElement }} event */
    const onchange = ({ target }) => this.#bench.replace(path, toValue(target.checked));
    return h("label.check", h("input", { type: "checkbox", checked, onchange, "data-path": pathText(path) }), label);
  }

  /**
   * @param {Path} path @param {string} label @param {Option[]} options of which the first is none
   * @param {{ chosen?: string, choose?: (word: string) => void, class?: string, "aria-required"?: boolean }} [how]
   */
  choice(path, label, options, { chosen = this.value(path), choose, ...props } = {}) {
    /** @param {{ target: HTMLSelectElement }} event */
    const onchange = ({ target: { value } }) => (choose ? choose(value) : this.#bench.type(path, value || undefined));
    const index = path.at(-1);
    const isFollowed = typeof index === "number" && this.value(path.slice(0, -1))?.length > index + 1;
    const drawn = (/** @type {HTMLSelectElement} */ select) => {
      select.value = chosen ?? "";
    };
    // A list that is too short is marked at its first entry.
    const isAt = (/** @type {Path} */ place) =>
      pathText(place) === pathText(path) || (path.at(-1) === 0 && pathText(place) === pathText(path.slice(0, -1)));
    return h(
      "select.entry",
      {
        ...this.#common(path, label, isAt),
        "aria-required": true,
        ...props,
        "data-empty": !chosen,
        "data-followed": isFollowed,
        onchange,
        drawn,
      },
      options.map(({ value, label, keys }) => h("option", { value, "data-keys": keys }, label)),
    );
  }

  /** @param {Notation} notation @param {Path} path @param {string} label @param {Props} [props] */
  #input({ class: kind, read, write }, path, label, props) {
    const bench = this.#bench;
    /** @param {{ target: HTMLInputElement }} event */
    const oninput = ({ target }) => bench.type(path, read(target.value), target);
    // The field being typed in keeps the user's spelling, and Japanese input its composition.
    const drawn = (/** @type {HTMLInputElement} */ input) => {
      const tidy = write(this.value(path));
      if (input !== bench.typing && input.value !== tidy) input.value = tidy;
    };
    /** @param {{ target: HTMLInputElement }} event */
    const onblur = ({ target }) => {
      bench.endTyping();
      drawn(target);
    };
    // What is said of all a bonus card's lines is said of each.
    const isAt = (/** @type {Path} */ place) =>
      isWithin(place, path) || (place.at(-1) === "gains" && isWithin(path, place));
    return h("input.entry", {
      ...this.#common(path, label, isAt),
      type: "text",
      class: kind,
      maxlength: LONGEST_TYPED,
      autocomplete: "off",
      enterkeyhint: "next",
      ...(kind !== "text" && { autocapitalize: "off", autocorrect: "off", spellcheck: "false" }),
      ...props,
      oninput,
      onblur,
      drawn,
    });
  }

  /** @param {Path} path @param {string} label @param {(place: Path) => boolean} isAt */
  #common(path, label, isAt) {
    const found = this.#mistakes.filter(({ place }) => isAt(place));
    const isWrong = found.some(({ isWarning }) => !isWarning);
    return {
      key: pathText(path),
      "data-path": pathText(path),
      "aria-label": label,
      "aria-invalid": isWrong,
      "data-doubtful": !isWrong && found.length > 0,
      "aria-describedby": found.length > 0 ? this.#notes : null,
      onblur: () => this.#bench.endTyping(),
    };
  }
}
