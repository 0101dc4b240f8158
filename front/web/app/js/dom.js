// Making elements. Text only ever goes in as text.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Attributes */

/**
 * Sets attributes; a function is a listener, as in `onclick`.
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value != null && value !== false)
      element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * Replaces an element's children, leaving out those that are false or absent.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const present = children.filter((child) => child != null && child !== false);
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : String(child))));
}

/**
 * As `fill`, but the keyboard's focus goes to the new element with the old one's `data-key`.
 * @param {Element} element
 * @param {Child[]} children
 */
export function refill(element, ...children) {
  const focused = document.activeElement;
  const key = element.contains(focused) ? focused?.getAttribute("data-key") : null;
  fill(element, ...children);
  const heir = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function s(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * The elements of HTML that the server made from Markdown.
 * @param {string} html
 */
export const markup = (html) => [...new DOMParser().parseFromString(html, "text/html").body.children];

let pictures = 0;

/**
 * One of the server's pictures, with ids of its own so that several can share a page.
 * @param {string} text
 */
export function picture(text) {
  const own = text.replace(/(id="|url\(#)k-/g, `$1k${++pictures}-`);
  const parsed = new DOMParser().parseFromString(own, "image/svg+xml").documentElement;
  return /** @type {SVGSVGElement} */ (/** @type {unknown} */ (document.adoptNode(parsed)));
}

/**
 * Whether a key press is meant for a form or a dialog, and not for the page's own keys.
 * @param {KeyboardEvent} event
 */
export function isTaken(event) {
  const { target, key, ctrlKey, metaKey, altKey, defaultPrevented } = event;
  if (ctrlKey || metaKey || altKey || defaultPrevented || !(target instanceof Element)) return true;
  if (target.closest("input:not([type=checkbox]), select, textarea, dialog")) return true;
  return (key === " " || key === "Enter") && target.closest("button, a, summary, input") !== null;
}

export const mayAnimate = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * Wraps `work` so that calls never overlap. Any made while it runs become one more run, which
 * they all wait for.
 * @param {() => Promise<unknown>} work
 * @returns {() => Promise<void>}
 */
export function coalesced(work) {
  let wanted = false;
  /** @type {Promise<void> | null} */
  let running = null;
  const run = async () => {
    try {
      while (wanted) {
        wanted = false;
        await work();
      }
    } finally {
      running = null;
    }
  };
  return () => {
    wanted = true;
    running ??= run();
    return running;
  };
}
