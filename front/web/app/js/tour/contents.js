// The list of lessons.

import { fill, h } from "../dom.js";
import { capital, counted } from "../words.js";
import { lessons, linkTo } from "./lessons.js";

/**
 * @param {import("./lessons.js").Lesson} lesson
 * @param {number} index
 */
function card({ name, title, summary, steps, error }, index) {
  const number = h("b", { "aria-hidden": "true" }, index + 1);
  if (error) {
    const fault = h("p", { class: "fault", role: "alert" }, capital(error));
    return h("li", {}, h("div", { class: "card" }, number, h("h2", {}, name), fault));
  }
  const words = [h("h2", {}, title), h("p", {}, summary), h("small", {}, counted(steps.length, "step"))];
  return h("li", {}, h("a", { class: "card", href: linkTo({ name, step: 1 }) }, number, ...words));
}

/** @param {import("../types.js").Visit} visit */
export async function contentsPage({ main, signal }) {
  const cards = (await lessons(signal)).map(card);
  const motto = h("p", {}, "Short lessons, each with a live machine and something to try.");
  const heading = h("header", {}, h("div", {}, h("h1", {}, "How the machines think"), motto));
  const own = h("p", { class: "faint" }, "To add your own, start Kempelen with web --lessons FOLDER.");
  document.title = "Tour · Kempelen";
  fill(main, h("div", { class: "gallery" }, heading, h("ol", { class: "lessons" }, ...cards), own));
}
