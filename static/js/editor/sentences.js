// A technology's effects: each is chosen from a list of plain sentences, and has blanks to fill.
import { tool } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { occasionText } from "../pieces/effects.js";
import { areaName } from "../pieces/names.js";
import { t } from "../text/language.js";
import { spliced } from "./paths.js";
import { CHOICES, KINDS } from "./shape.js";
import { say, sentence } from "./words.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Fields, Option } from "./fields.js" */
/** @import { Path } from "./paths.js" */
/** @import { Loose } from "./shape.js" */

// Only when to stop offering more: the server decides what is valid.
const MOST_EFFECTS = 3;
const MOST_OPTIONS = 4;

/** @type {Record<keyof typeof CHOICES, (word: any) => string>} */
const LABELS = {
  per: (word) => say(`per.${/** @type {(typeof CHOICES.per)[number]} */ (word)}`),
  when: occasionText,
  on: (word) => t(`buy.${/** @type {(typeof CHOICES.on)[number]} */ (word)}`),
  areas: areaName,
  of: (word) => t(`some.${/** @type {(typeof CHOICES.of)[number]} */ (word)}`),
};

/** @param {keyof typeof CHOICES} key @param {string} none @returns {Option[]} */
const optionsFor = (key, none) => [
  { value: "", label: none },
  ...CHOICES[key].map((value) => ({ value, label: LABELS[key](value), keys: say(`keys.${value}`) })),
];

/** @param {Fields} fields @param {Path} path of a technology's `effects` */
export function effectFields(fields, path) {
  /** @type {(Loose | undefined)[]} */
  const effects = fields.value(path) ?? [];
  const kinds = KINDS.map((value, index) => ({ value, label: `${(index + 1) % 10}  ${say(`kind.${value}`)}` }));
  const lines = (effects.length < MOST_EFFECTS ? [...effects, undefined] : effects).map((effect, index) => {
    const none = { value: "", label: say(effect ? "effect.remove" : index ? "effect.another" : "effect.choose") };
    const choose = (/** @type {string} */ kind) => fields.chooseKind([...path, index], kind);
    const how = { chosen: effect?.kind ?? "", choose, class: "kind", "aria-required": index === 0 };
    return h(
      "div.effect",
      { class: { spare: !effect && index > 0 } },
      fields.choice([...path, index], say("effect.label", { number: index + 1 }), [none, ...kinds], how),
      effect && h("div.blanks", blanks(fields, [...path, index], effect)),
    );
  });
  return h("div.effects", lines);
}

/** @param {Fields} fields @param {Path} path @param {Loose} effect @returns {Child} */
function blanks(fields, path, effect) {
  /** @param {"points" | "each" | "amount" | "yen" | "agents"} key @param {string} [placeholder] what a blank means */
  const number = (key, placeholder) => fields.number([...path, key], say(`field.${key}`), { placeholder });
  /** @param {"per" | "of"} key */
  const one = (key) => fields.choice([...path, key], say(`field.${key}`), optionsFor(key, say("choice.none")));
  /** @param {"when" | "on" | "areas"} key */
  const several = (key) =>
    [...effect[key], undefined].slice(0, CHOICES[key].length).map((word, index) => {
      const none = say(
        word ? "choice.remove" : index === 0 ? "choice.none" : key === "when" ? "choice.another" : "choice.anotherToo",
      );
      const isSpare = !word && index > 0;
      const how = { class: isSpare ? "spare" : "", "aria-required": !isSpare && !effect.agent };
      return [
        word && index > 0 && h("span", say(key === "when" ? "choice.or" : "choice.and")),
        fields.choice([...path, key, index], `${say(`field.${key}`)} ${index + 1}`, optionsFor(key, none), how),
      ];
    });

  switch (effect.kind) {
    case "points":
      return line(sentence("blanks.points", { points: number("points") }));
    case "points_per":
      return line(
        sentence("blanks.points_per", { points: number("points"), each: number("each", "1"), per: one("per") }),
      );
    case "power": {
      const agent = fields.checkbox(
        [...path, "agent"],
        say("field.agent"),
        Boolean(effect.agent),
        (on) => on || undefined,
      );
      return line([...sentence("blanks.power", { amount: number("amount", "1"), areas: several("areas") }), agent]);
    }
    case "reward": {
      const gain = gainField(fields, path);
      const mayGiveAgents = effect.when.includes("taken") || effect.agents !== undefined;
      const filled = { when: several("when"), gain, points: number("points", "0"), agents: number("agents", "0") };
      return line(sentence(mayGiveAgents ? "blanks.rewardAgents" : "blanks.reward", filled));
    }
    case "exchange":
      return exchange(fields, path, effect);
    case "discount":
      return line(sentence("blanks.discount", { yen: number("yen"), on: several("on") }));
    case "extra":
      return line(sentence("blanks.extra", { of: one("of"), amount: number("amount") }));
    case "top_up":
      return line(sentence("blanks.top_up", { yen: number("yen") }));
    default:
      return null;
  }
}

/** It may stay empty once there are points or agents instead. @param {Fields} fields @param {Path} path of its terms */
function gainField(fields, path) {
  const { points, agents } = fields.value(path) ?? {};
  const props = { placeholder: t("nothing"), "aria-required": !points && !agents };
  return fields.bundle([...path, "gain"], say("field.gain"), props, true);
}

/** A line may break before a field, but not between it and the words after it. @param {Child[]} parts */
function line(parts) {
  /** @type {Child[][]} */
  const groups = [];
  for (const part of parts.filter(Boolean)) {
    if (typeof part === "string" && groups.length) groups[groups.length - 1].push(part);
    else groups.push([part]);
  }
  return h(
    "div.sentence",
    groups.map((group) => h("span", {}, group)),
  );
}

/** An exchange has `options` only while there are several. @param {Fields} fields @param {Path} path @param {Loose} effect */
function exchange(fields, path, { kind, options: several, ...only }) {
  /** @type {Loose[]} */
  const options = several ?? [only];
  /** @param {Loose[]} next @param {number} index of the option to go to */
  const offer = (next, index) =>
    next.length === 1
      ? fields.replace(path, { kind, ...next[0] }, [...path, "pay"])
      : fields.replace(path, { kind, options: next }, [...path, "options", index, "pay"]);
  const add = () => offer([...options, {}], options.length);
  return (options.length ? options : [{}]).map((_, index, shown) => {
    const at = several ? [...path, "options", index] : path;
    const filled = {
      pay: fields.bundle([...at, "pay"], say("field.pay"), { placeholder: t("nothing") }, true),
      gain: gainField(fields, at),
      points: fields.number([...at, "points"], say("field.points"), { placeholder: "0" }),
    };
    const isLast = index === shown.length - 1;
    const remove = () => offer(spliced(options, index, 1), index - 1);
    const buttons = [
      isLast && shown.length < MOST_OPTIONS && h("button.tool.more", { onclick: add }, say("option.add")),
      index > 0 && tool("close", say("option.remove"), { onclick: remove }),
    ];
    return line([...sentence(index ? "blanks.orExchange" : "blanks.exchange", filled), buttons]);
  });
}
