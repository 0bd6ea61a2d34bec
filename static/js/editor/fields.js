// The fields of one row. Each is bound to a path in the draft, and is marked if a mistake is there.
import { h } from "../lib/dom.js";
import { amounts, contents, inWords } from "../pieces/tokens.js";
import { language } from "../text/language.js";
import { readBundle, readNumber, readTrack } from "./notation.js";
import { isWithin, pathText, valueAt } from "./paths.js";
import { say } from "./words.js";

/** @import { Bundle } from "../../protocol" */
/** @import { Props } from "../lib/dom.js" */
/** @import { Placed } from "./checker.js" */
/** @import { Path } from "./paths.js" */
/** @import { Workbench } from "./workbench.js" */
/** @typedef {{ value: string, label: string, keys?: string }} Option `keys` are other words that find it. */

/** More than any valid value needs. */
const LONGEST_TYPED = 400;

/** @param {Bundle | string | undefined} value */
function writeBundle(value = {}) {
  if (typeof value === "string") return value;
  return contents(value).length ? inWords(value) : "";
}

/** @satisfies {Record<string, { read: (text: string) => unknown, write: (value: any) => string }>} */
const NOTATIONS = {
  text: { read: (text) => text.trim() || undefined, write: (value) => value ?? "" },
  number: { read: readNumber, write: (value) => String(value ?? "") },
  track: { read: readTrack, write: (value) => value?.join(" ") ?? "" },
  bundle: { read: readBundle, write: writeBundle },
  // A place in a list cannot be left out.
  line: { read: (text) => readBundle(text) ?? {}, write: writeBundle },
};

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
    return valueAt(this.#bench.set, path);
  }

  /** @param {Path} path @param {unknown} value @param {Path} [next] the field to go on to */
  replace(path, value, next) {
    this.#bench.replace(path, value, next);
  }

  /** A placeholder is what a blank means. @param {Path} path @param {string} label @param {Props} [props] */
  number(path, label, props) {
    return this.#input("number", path, label, { inputmode: "numeric", "aria-required": !props?.placeholder, ...props });
  }

  /** @param {Path} path @param {string} label */
  track(path, label) {
    return this.#input("track", path, label, { placeholder: say("example.track"), "aria-required": true });
  }

  /** Shows its icons until it is typed in. @param {Path} path @param {string} label @param {Props} [props] */
  bundle(path, label, props) {
    const value = this.value(path);
    const notation = typeof path.at(-1) === "number" ? "line" : "bundle";
    const hasIcons = typeof value === "object" && contents(value).length > 0;
    return h(
      "span.bundle",
      this.#input(notation, path, label, { "data-bundle": true, ...props }),
      hasIcons && h("span.icons", { "aria-hidden": true }, amounts(value)),
    );
  }

  /** A field for the language in use, or one for each. @param {Path} path @param {string} label */
  name(path, label) {
    const own = language();
    const other = own === "ja" ? "en" : "ja";
    const fallback = this.value([...path, other]);
    if (!this.#bench.shown.languages)
      return [this.#input("text", [...path, own], label, { placeholder: fallback ?? label })];
    return /** @type {const} */ ([own, other]).map((lang) => {
      const labelled = say(`field.in.${lang}`, { field: label });
      return this.#input("text", [...path, lang], labelled, { lang, placeholder: labelled });
    });
  }

  /** @param {Path} path @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} toValue */
  checkbox(path, label, checked, toValue) {
    /** @param {{ target: HTMLInputElement }} event */
    const onchange = ({ target }) => this.#bench.replace(path, toValue(target.checked));
    return h("label.check", h("input", { type: "checkbox", checked, onchange, "data-path": pathText(path) }), label);
  }

  /**
   * @param {Path} path @param {string} label @param {Option[]} options of which the first is none
   * @param {{ chosen?: string, toValue?: (word: string) => unknown, class?: string, "aria-required"?: boolean }} [how]
   */
  choice(path, label, options, { chosen = this.value(path), toValue = (word) => word, ...props } = {}) {
    /** @param {{ target: HTMLSelectElement }} event */
    const onchange = ({ target }) => this.#bench.type(path, target.value ? toValue(target.value) : undefined);
    const drawn = (/** @type {HTMLSelectElement} */ select) => {
      select.value = chosen ?? "";
    };
    // A list that is too short is marked at its first entry.
    const isAt = (/** @type {Path} */ place) =>
      pathText(place) === pathText(path) || (path.at(-1) === 0 && pathText(place) === pathText(path.slice(0, -1)));
    return h(
      "select.entry",
      { ...this.#common(path, label, isAt), "aria-required": true, ...props, "data-empty": !chosen, onchange, drawn },
      options.map(({ value, label, keys }) => h("option", { value, "data-keys": keys }, label)),
    );
  }

  /** @param {keyof typeof NOTATIONS} kind @param {Path} path @param {string} label @param {Props} [props] */
  #input(kind, path, label, props) {
    const { read, write } = NOTATIONS[kind];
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
    return h("input.entry", {
      ...this.#common(path, label, (place) => isWithin(place, path)),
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
    const isWrong = this.#mistakes.some(({ place }) => isAt(place));
    return {
      key: pathText(path),
      "data-path": pathText(path),
      "aria-label": label,
      "aria-invalid": isWrong,
      "aria-describedby": isWrong ? this.#notes : null,
      onblur: () => this.#bench.endTyping(),
    };
  }
}
