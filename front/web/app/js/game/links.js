// Giving each person in a game a link, and so a screen, of their own.

import { address, get, post, send } from "../api.js";
import { fill, h } from "../dom.js";
import { button } from "../ui/button.js";
import { confirmed } from "../ui/notices.js";
import { copyable } from "../ui/parts.js";

/** @import { Visit } from "../types.js" */
/** @import { Table } from "./table.js" */

/** @param {Table} table */
export function linksButton(table) {
  const issue = async () => {
    await post(table.url("/links", {}));
    location.hash = `#/links/${table.game.id}`;
  };
  return button("Seat links", issue, { icon: "share" });
}

/**
 * @param {Visit} visit
 * @param {string} id
 */
export async function linksPage({ main, signal }, id) {
  const route = address(`games/${encodeURIComponent(id)}/links`);
  /** @type {{ links: { name: string, url: string }[] }} */
  const { links } = await get(route, signal);
  const withdraw = async () => {
    if (links.length && !(await confirmed("End these links, and go on at this screen?", "End them"))) return;
    await send(route, { method: "DELETE" });
    location.hash = `#/game/${id}?mode=play`;
  };
  const row = (/** @type {(typeof links)[0]} */ { name, url }) => {
    const element = copyable(name, url);
    element.append(h("a", { href: url, target: "_blank", rel: "noreferrer" }, `Sit as ${name}`));
    return element;
  };
  const advice = links.length
    ? "Send each person their own link, and open yours. A link shows that seat alone. Until the game is over, it is played only through them."
    : "This game has no links now. They move on with a rematch, and end when Kempelen stops.";
  const isUnnamed = links.some(({ url }) => /^http:..(0\.0\.0\.0|\[::\])/.test(url));
  fill(
    main,
    h(
      "section",
      { class: "narrow links" },
      h("h1", {}, "Seat links"),
      h("p", {}, advice),
      isUnnamed && h("p", {}, "Put this machine's address on your network in place of the zeros."),
      ...links.map(row),
      button("Play on one screen", withdraw),
    ),
  );
}
