// A lesson's words, which stay beside whatever game or tree its step leads to.

import { fill, h, markup } from "../dom.js";
import { lessons, linkTo, setUp } from "./lessons.js";

/** @import { Lesson, Stop } from "./lessons.js" */

const panel = h("aside", { class: "guide card", "aria-label": "Lesson", hidden: true });
document.querySelector("main")?.before(panel);
/** @type {Stop | null} */
let current = null;

/**
 * @param {Lesson[]} tour
 * @param {Stop} stop
 */
function find(tour, { name, step }) {
  const lesson = tour.find((each) => each.name === name);
  if (lesson?.error) throw new Error(lesson.error);
  if (!lesson?.steps[step - 1]) throw new Error(`there is no such ${lesson ? "step" : "lesson"}`);
  return lesson;
}

/**
 * @param {Lesson[]} tour
 * @param {Stop} stop
 */
function show(tour, stop) {
  const { title, steps } = find(tour, stop);
  const step = steps[stop.step - 1];
  const stops = tour.flatMap(({ name, steps = [] }) => steps.map((_, index) => ({ name, step: index + 1 })));
  const here = stops.findIndex(({ name, step }) => name === stop.name && step === stop.step);
  const [before, after] = [stops[here - 1], stops[here + 1]];
  /** @type {(label: string, to: Stop | undefined, style?: string) => HTMLElement} */
  const link = (label, to, style = "") =>
    h("a", { class: `button ${style}`, href: to ? linkTo(to) : "#/tour" }, label);
  const onward = after ? (after.step > 1 ? "Next" : "Next lesson") : "Finish";
  fill(
    panel,
    h("p", { class: "faint" }, h("a", { href: "#/tour" }, "Tour"), ` · step ${stop.step} of ${steps.length}`),
    h("h2", {}, title),
    h("div", { class: "rules" }, ...markup(step.text)),
    step.try && h("section", { class: "task rules" }, h("h3", {}, "Try it"), ...markup(step.try)),
    step.answer && h("details", { class: "rules" }, h("summary", {}, "The answer"), ...markup(step.answer)),
    h("footer", { class: "row" }, link("Back", before), link("Reset", stop), link(onward, after, "primary")),
  );
}

/**
 * Sets up a step, and goes to its view.
 * @param {Stop} stop
 * @param {AbortSignal} signal
 */
export async function goTo(stop, signal) {
  const tour = await lessons(signal);
  const view = await setUp(find(tour, stop).steps[stop.step - 1], signal);
  signal.throwIfAborted();
  show(tour, stop);
  current = stop;
  location.replace(view);
  scrollTo(0, 0);
}

/**
 * Shows or hides the words for the page that is being opened. Each place in the history remembers its own,
 * and a new one, such as a rematch, keeps those of the last.
 * @param {boolean} isView Whether a lesson can stand beside this page.
 * @param {AbortSignal} signal
 */
export async function follow(isView, signal) {
  /** @type {Stop | null} */
  const stop = isView ? (history.state ? history.state.stop : current) : null;
  if (isView) history.replaceState({ stop }, "");
  if (stop && JSON.stringify(stop) !== JSON.stringify(current)) {
    const tour = await lessons(signal);
    // The lesson may have been changed or taken away since.
    if (!tour.some(({ name, steps }) => name === stop.name && steps?.[stop.step - 1]))
      return follow(false, signal);
    show(tour, stop);
  }
  [current, panel.hidden] = [stop, !stop];
}
