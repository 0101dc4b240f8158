// The entries by family, each with a picture of it in play.

import { address, get, search, send } from "./api.js";
import { fill, h, picture } from "./dom.js";
import { capital } from "./words.js";

/** @import { Heading, Visit } from "./types.js" */

/** @type {Map<string, string>} */
const thumbnails = new Map();

/**
 * @param {string} name
 * @param {HTMLElement} frame
 * @param {AbortSignal} signal
 */
async function drawThumbnail(name, frame, signal) {
  const svg =
    thumbnails.get(name) ??
    (await (await send(address("entry/thumbnail", { spec: name }), { signal })).text());
  thumbnails.set(name, svg);
  fill(frame, picture(svg));
}

/**
 * @param {Heading} entry
 * @param {AbortSignal} signal
 */
function card({ name, title, kind, summary }, signal) {
  const frame = h("div", { class: "thumbnail", "aria-hidden": "true" });
  drawThumbnail(name, frame, signal);
  const href = kind === "maker" ? `#/make${search({ spec: name })}` : `#/new/${encodeURIComponent(name)}`;
  const heading = h("h3", {}, title, h("span", { class: "kind" }, kind));
  return h("a", { class: "card entry", href, "data-entry": name }, frame, heading, h("p", {}, summary));
}

/** @param {Visit} visit */
export async function galleryPage({ main, signal }) {
  /** @type {{ entries: Heading[] }} */
  const { entries } = await get(address("entries"), signal);
  const cards = new Map(entries.map((entry) => [entry, card(entry, signal)]));
  const shelves = h("div", { class: "shelves" });
  const input = h("input", {
    type: "search",
    placeholder: "Search the catalogue",
    "aria-label": "Search",
    oninput: shelve,
  });
  input.addEventListener("keydown", (event) => event.key === "Enter" && shelves.querySelector("a")?.click());

  function shelve() {
    const words = input.value.toLowerCase().split(/\s+/);
    const matches = (/** @type {Heading} */ entry) =>
      words.every((word) => Object.values(entry).join(" ").toLowerCase().includes(word));
    const shelf = (/** @type {[string, Heading[]]} */ [family, members]) => {
      const name = members.find((entry) => entry.name === family)?.title ?? capital(family);
      return h("section", {}, h("h2", {}, name), h("div", {}, ...members.map((entry) => cards.get(entry))));
    };
    const families = [...Map.groupBy(entries.filter(matches), (entry) => entry.family)];
    fill(shelves, ...families.map(shelf), !families.length && h("p", { role: "status" }, "Nothing matches."));
  }

  shelve();
  const motto = h(
    "p",
    {},
    "Play them, analyse with them, and watch every step of their search. ",
    h("a", { href: "#/tour" }, "Take the tour."),
  );
  const heading = h("div", {}, h("h1", {}, "Game-playing machines with the doors open"), motto);
  fill(main, h("div", { class: "gallery" }, h("header", {}, heading, input), shelves));
}
