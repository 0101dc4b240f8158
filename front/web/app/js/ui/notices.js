// Remarks that pass, and dialogs.

import { fill, h } from "../dom.js";
import { capital } from "../words.js";
import { button } from "./button.js";

/** @import { Child } from "../dom.js" */

const tray = h("div", { class: "toasts", role: "status" });
document.body.append(tray);

/**
 * @param {string} text
 * @param {boolean} [isComplaint]
 */
export function say(text, isComplaint = false) {
  const toast = h("p", { class: isComplaint ? "complaint" : "" }, capital(text));
  // What lies under a dialog can be neither seen nor heard.
  (document.querySelector("dialog[open]") ?? document.body).append(tray);
  fill(tray, toast);
  setTimeout(() => toast.remove(), isComplaint ? 9000 : 3500);
}

/**
 * Shows an error, unless it only means that something was called off.
 * @param {any} error
 */
export function complain(error) {
  if (error?.name !== "AbortError") say(String(error?.message ?? error), true);
}

/**
 * @param {string} title
 * @param {Child[]} content
 */
export function dialog(title, ...content) {
  const close = button("Close", () => element.close(), { icon: "close", bare: true });
  const element = h(
    "dialog",
    { "aria-label": title, onclose: () => element.remove() },
    h("h2", {}, title),
    ...content,
    close,
  );
  document.body.append(element);
  element.showModal();
  return element;
}

/**
 * @param {string} question
 * @param {string} yes
 * @returns {Promise<boolean>}
 */
export function confirmed(question, yes) {
  const answers = [
    button("No", () => asking.close()),
    button(yes, () => asking.close("yes"), { primary: true }),
  ];
  const asking = dialog(question, h("footer", {}, ...answers));
  return new Promise((resolve) =>
    asking.addEventListener("close", () => resolve(asking.returnValue === "yes")),
  );
}

/** Shows what no caller caught. */
export function complainOfRefusals() {
  addEventListener("unhandledrejection", (event) => {
    // A fault of the page's own still reaches the console; a refusal is only for the person.
    if (["Error", "AbortError"].includes(event.reason?.name)) event.preventDefault();
    complain(event.reason);
  });
}
