// Pieces that the pages of games, models and makers share.

import { address, download, search } from "../api.js";
import { fill, h, markup, picture } from "../dom.js";
import { figure } from "../words.js";
import { button, slowButton } from "./button.js";
import { dialog, say } from "./notices.js";

/** @import { Child } from "../dom.js" */
/** @import { Entry, Game, Gauge, Scene } from "../types.js" */

const MOST_PIPS = 8;
/** A picture that is more times as wide as it is high has its plots beneath it. */
const STRIP = 1.85;
/** Browsers take longer addresses, but mail and chat do not. */
const LONGEST_LINK = 100_000;
/** @type {Record<string, string>} */
const FORMAT_NAMES = { kempelen: "Record", gif: "Animated GIF", txt: "Text", html: "Report" };

/**
 * The title, with the rules at hand and the page's own buttons.
 * @param {Entry} entry
 * @param {Child} subtitle
 * @param {Child[]} buttons
 */
export function titleBar(entry, subtitle, ...buttons) {
  const showRules = () => {
    const rules = h("article", { class: "rules", tabindex: 0 }, ...markup(entry.rules));
    rules.querySelector("h1")?.remove();
    dialog(entry.title, rules).classList.add("wide");
  };
  const title = h("div", {}, h("h1", {}, entry.title), h("span", { class: "faint" }, subtitle));
  return h(
    "header",
    { class: "title" },
    title,
    h("div", { class: "row" }, ...buttons, button("Rules", showRules, { icon: "book" })),
  );
}

/** @param {string[]} reasons An agent's own account of its choice. */
export const reasonList = (reasons) =>
  reasons.length > 0 && h("pre", { class: "reasons" }, reasons.join("\n"));

/** @param {Gauge[]} gauges */
export function gaugeList(gauges) {
  const reading = (/** @type {Gauge} */ { value, most }) => {
    if (most === null) return figure(value);
    const words = `${figure(value)} of ${figure(most)}`;
    if (most > MOST_PIPS) return words;
    const pips = Array.from({ length: most }, (_, pip) => h("i", { class: pip < value ? "full" : "" }));
    return h("span", { class: "pips", role: "img", "aria-label": words }, ...pips);
  };
  const item = (/** @type {Gauge} */ gauge) =>
    h(
      "div",
      {},
      h(
        "dt",
        {},
        gauge.piece && h("i", { class: `stone seat${gauge.owner}` }),
        gauge.label.replaceAll("_", " "),
      ),
      h("dd", {}, reading(gauge)),
    );
  return h("dl", { class: "gauges" }, ...gauges.map(item));
}

/**
 * Shows a picture in a frame, and gives the layout its proportions.
 * @param {HTMLElement} frame
 * @param {string | null} text
 * @param {string} [otherwise] The proportions if there is no picture.
 */
export function frame(frame, text, otherwise = "") {
  const svg = text ? picture(text) : null;
  frame.hidden = !svg;
  fill(frame, svg);
  const ratio = svg ? String(svg.viewBox.baseVal.width / svg.viewBox.baseVal.height) : otherwise;
  const layout = /** @type {HTMLElement | null} */ (frame.closest(".layout"));
  layout?.style.setProperty("--ratio", ratio);
  layout?.classList.toggle("strip", Number(ratio) > STRIP);
  return svg;
}

/** A picture with any plots beneath it, for a scene that takes no clicks. */
export function easel() {
  const [canvas, plots] = [h("div", { class: "picture" }), h("div", { class: "plots" })];
  return {
    canvas,
    element: h("div", { class: "easel" }, canvas, plots),
    /** @param {Scene} scene */
    show(scene) {
      frame(canvas, scene.picture, scene.plots.length > 1 ? "1" : "");
      fill(plots, ...scene.plots.map((plot) => h("figure", { class: "card" }, picture(plot))));
    },
  };
}

/**
 * @param {string[]} formats
 * @param {(format: string) => string} urlOf
 * @param {Record<string, string>} [names] What some of them are called here.
 */
export function downloads(formats, urlOf, names = {}) {
  const one = (/** @type {string} */ format) =>
    slowButton(names[format] ?? FORMAT_NAMES[format] ?? format.toUpperCase(), () => download(urlOf(format)), {
      icon: "save",
    });
  return h("div", { class: "row" }, ...formats.map(one));
}

/**
 * @param {string} label
 * @param {string} text
 */
export function copyable(label, text) {
  const box = h("input", {
    type: "text",
    readonly: true,
    value: text,
    "aria-label": label,
    onfocus: () => box.select(),
  });
  const copy = () => navigator.clipboard.writeText(text).then(() => say("Copied."));
  return h("div", { class: "copyable" }, h("h3", {}, label), box, button("Copy", copy));
}

/**
 * The link to a game, and its files.
 * @param {Game} game
 * @param {import("../api.js").Query} sight
 * @param {string[]} [ownFormats] Those that the entry writes itself.
 */
export function share(game, sight, ownFormats = []) {
  const seats = game.seats.map(({ agent }) => `&${search({ seat: agent }).slice(1)}`).join("");
  const moves = game.lines[0].actions.join(" ") || null;
  const link = `${location.origin}/#/open${search({ entry: game.spec, seed: game.seed, from: game.from, moves })}${seats}`;
  const formats = [...new Set([...(game.secret ? [] : ["kempelen"]), "svg", "png", "gif", ...ownFormats])];
  dialog(
    "Share and export",
    game.secret
      ? h(
          "p",
          {},
          "The link and the record would give away what is hidden. They are here once the game is over.",
        )
      : link.length > LONGEST_LINK
        ? h("p", {}, "It is too large for a link. The record restores it.")
        : copyable("A link that restores it", link),
    game.shown.position.length <= LONGEST_LINK && copyable("This position", game.shown.position),
    h("h3", {}, "Files"),
    downloads(formats, (format) => address(`games/${game.id}/export/${format}`, sight)),
  );
}
