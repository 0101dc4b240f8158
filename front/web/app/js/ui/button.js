// Buttons, and their icons.

import { h, s } from "../dom.js";

/** Strokes on a square of 24. */
const ICONS = {
  first: "M6 5v14M18 5l-8 7 8 7z",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  last: "M18 5v14M6 5l8 7-8 7z",
  up: "M5 15l7-7 7 7",
  down: "M5 9l7 7 7-7",
  play: "M7 4l13 8-13 8z",
  pause: "M8 5v14M16 5v14",
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  redo: "M15 4l5 5-5 5M20 9H10a5.5 5.5 0 0 0 0 11h3",
  flag: "M5 21V4M5 4c5-2 8 3 14 1v9c-6 2-9-3-14-1",
  draw: "M5 9h14M5 15h14",
  flip: "M8 20V5M4 9l4-4 4 4M16 4v15M12 15l4 4 4-4",
  again: "M20 4v5h-5M19.5 9A8 8 0 1 0 20 13",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  move: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  bars: "M5 20v-6M10 20V5M15 20V9M20 20v-3",
  share: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
  save: "M12 3v12M8 11l4 4 4-4M5 20h14",
  book: "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1zv14",
  file: "M3 6h6l2 2h10v11H3z",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  theme: "M20 14A8 8 0 1 1 10 4a6.5 6.5 0 0 0 10 10z",
  close: "M6 6l12 12M18 6L6 18",
  sound: "M4 9v6h4l5 4V5L8 9zM17 8c2 2 2 6 0 8",
};

/** @param {keyof typeof ICONS} name */
export const icon = (name) =>
  s("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, s("path", { d: ICONS[name] }));

/**
 * @typedef {object} Look
 * @property {keyof typeof ICONS} [icon]
 * @property {boolean} [bare] Only the icon shows.
 * @property {boolean} [primary]
 * @property {boolean} [disabled]
 * @property {boolean} [pressed] For a button that is on or off.
 * @property {string} [key] The key that does the same.
 */

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Look} [look]
 */
export function button(label, onclick, look = {}) {
  const attributes = {
    type: "button",
    class: `button${look.bare ? " bare" : ""}${look.primary ? " primary" : ""}`,
    title: look.key ? `${label} (${look.key})` : look.bare && label,
    disabled: look.disabled,
    "aria-label": look.bare && label,
    "aria-pressed": look.pressed?.toString(),
    "data-key": label,
    /** @param {MouseEvent} event */
    onclick(event) {
      // After a click with the mouse, the space bar belongs to the page again.
      if (event.detail > 0) element.blur();
      return onclick();
    },
  };
  const element = h("button", attributes, look.icon && icon(look.icon), !look.bare && label);
  return element;
}

/**
 * A button that is disabled until its work is done.
 * @param {string} label
 * @param {() => Promise<unknown>} work
 * @param {Look} [look]
 */
export function slowButton(label, work, look) {
  const run = () => {
    [element.disabled, element.ariaBusy] = [true, "true"];
    return work().finally(() => {
      [element.disabled, element.ariaBusy] = [false, null];
    });
  };
  const element = button(label, run, look);
  return element;
}
