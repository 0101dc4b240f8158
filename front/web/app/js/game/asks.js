// Boxes for the numbers and words that make actions, where there are too many to click on.

import { h } from "../dom.js";
import { button } from "../ui/button.js";
import { field } from "../ui/form.js";
import { capital } from "../words.js";

/** @import { Board } from "../board/board.js" */
/** @import { Ask } from "../types.js" */
/** @import { Table } from "./table.js" */

/**
 * The keys that spell as much of `text` as can be spelt.
 * @param {Ask} ask
 * @param {string} text
 * @returns {Ask["keys"]}
 */
function spelling(ask, text) {
  const [key] = ask.keys
    .filter(([, letter]) => text.startsWith(letter))
    .sort((a, b) => b[1].length - a[1].length);
  return key ? [key, ...spelling(ask, text.slice(key[1].length))] : [];
}

/**
 * A word's box also takes the board's keys, and shows its letters on the board.
 * @param {Table} table
 * @param {Board} board
 * @param {Ask} ask
 */
export function askBox(table, board, ask) {
  const isWord = ask.slots.length > 0;
  const box = isWord
    ? h("input", { type: "text", required: true, maxlength: 200, autocapitalize: "off", spellcheck: "false" })
    : h("input", { type: "text", inputmode: "numeric", required: true, pattern: "\\s*\\d+\\s*" });
  const submit = () => table.act([ask.prefix + box.value.trim()]);
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    return submit();
  };
  const form = h("form", { class: isWord ? "row word" : "", onsubmit }, field(capital(ask.label), box));
  if (!isWord) return form;

  const spelt = () => spelling(ask, box.value.trim().toLowerCase().normalize());
  const echo = () => board.fillSlots(spelt().map(([spot], index) => [spot, ask.slots[index]]));
  const write = (/** @type {Ask["keys"]} */ keys) => {
    box.value = keys.map(([, letter]) => letter).join("");
    echo();
  };
  const press = (/** @type {Ask["keys"][0]} */ key) => {
    write([...spelt().slice(0, ask.slots.length - 1), key]);
    if (spelt().length === ask.slots.length) submit();
  };
  box.addEventListener("input", echo);
  for (const key of ask.keys) board.keys.set(key[0], () => press(key));
  form.append(button("Rub out", () => write(spelt().slice(0, -1)), { icon: "back" }));
  return form;
}
