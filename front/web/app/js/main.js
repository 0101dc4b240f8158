// The shell: routes, the theme, and files that are dropped on the page.

import { address, get, post, send } from "./api.js";
import { eventPage } from "./arena/event.js";
import { arenaPage } from "./arena/list.js";
import { trainingPage } from "./arena/training.js";
import { fill, h } from "./dom.js";
import { typedTreePage } from "./doors/typed.js";
import { galleryPage } from "./gallery.js";
import { linksPage } from "./game/links.js";
import { gamePage } from "./game/page.js";
import { usualSeats } from "./game/setup.js";
import { Table } from "./game/table.js";
import { makerPage } from "./maker/page.js";
import { modelPage } from "./model/page.js";
import { planePage } from "./plane/page.js";
import { savedPage } from "./saved.js";
import { contentsPage } from "./tour/contents.js";
import { follow, goTo } from "./tour/guide.js";
import { button } from "./ui/button.js";
import { complain, complainOfRefusals } from "./ui/notices.js";
import { capital } from "./words.js";

/** @import { Game, Playable, Visit } from "./types.js" */

const LOCKED = 423;
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
let leaving = new AbortController();
/** The spec of the game on the page, for which a dropped file may hold a position. */
let openSpec = /** @type {string | null} */ (null);

/**
 * Makes a game and goes to it, leaving no step in the history that would make another.
 * @param {object} order
 * @param {AbortSignal} signal
 */
async function begin(order, signal) {
  const game = await post(address("games"), order);
  signal.throwIfAborted();
  leaving.abort();
  location.replace(`#/game/${game.id}`);
}

/** @type {Record<string, (visit: Visit, name: string, query: URLSearchParams) => unknown>} */
const PAGES = {
  "": galleryPage,
  saved: savedPage,
  links: linksPage,
  arena: (visit, id) => (id ? eventPage(visit, id) : arenaPage(visit, chooseFile)),
  training: trainingPage,
  tour: (visit, name, query) =>
    name ? goTo({ name, step: Number(query.get("step") ?? 1) }, visit.signal) : contentsPage(visit),
  tree: (visit, _, query) => typedTreePage(visit, query),
  make: (visit, _, query) => makerPage(visit, query),
  async new({ signal }, name) {
    /** @type {Playable} */
    const entry = await get(address("entry", { spec: name }), signal);
    await begin({ entry: name, seats: usualSeats(entry.offer) }, signal);
  },
  open({ signal }, _, query) {
    const [entry, seed, from] = ["entry", "seed", "from"].map((key) => query.get(key));
    const [actions, seats] = [query.get("moves")?.split(" ").filter(Boolean) ?? [], query.getAll("seat")];
    return begin({ entry: entry ?? "", seed, from, actions, seats: seats.length ? seats : null }, signal);
  },
  async game(visit, id, query) {
    /** @type {Game | null} */
    const game = await get(address(`games/${encodeURIComponent(id)}`), visit.signal).catch((error) => {
      if (error.cause !== LOCKED) throw error;
      return null;
    });
    if (!game) return linksPage(visit, id);
    /** @type {Playable} */
    const entry = await get(address("entry", { spec: game.spec }), visit.signal);
    const close = () => navigator.sendBeacon(address(`games/${game.id}/close`));
    visit.signal.addEventListener("abort", close);
    addEventListener("pagehide", close, { signal: visit.signal });
    [document.title, openSpec] = [`${entry.title} · Kempelen`, game.spec];
    if (entry.offer.plane) planePage(visit, entry, game);
    else if (entry.kind === "model" && !entry.offer.picked) modelPage(visit, entry, game);
    else gamePage(visit, new Table(entry, game, visit.signal), query);
  },
};

async function route() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const [, page = "", name = "", query] = location.hash.match(/^#\/([^/?]*)\/?([^?]*)\??(.*)$/) ?? [];
  [document.title, openSpec] = ["Kempelen", null];
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#/${page}` ? "page" : null;
  }
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  // The page that is being left must take no more clicks.
  main.inert = true;
  try {
    if (!Object.hasOwn(PAGES, page)) throw new Error("there is no such page");
    if (!(page === "tour" && name)) await follow(page === "game" || page === "tree", signal);
    await PAGES[page]({ main, signal }, decodeURIComponent(name), new URLSearchParams(query));
  } catch (error) {
    if (signal.aborted) return;
    follow(false, signal);
    const reason = h("p", { role: "alert" }, capital(/** @type {Error} */ (error).message));
    const back = h("a", { href: "#/" }, "Back to the gallery");
    fill(main, h("section", { class: "narrow" }, h("h1", {}, "That cannot be opened"), reason, back));
  }
  if (!signal.aborted) main.inert = false;
}

/** @param {File | undefined} file */
async function openFile(file) {
  if (!file) return;
  try {
    const isStore = (await file.slice(0, 15).text()) === "SQLite format 3";
    const advice = isStore ? "; start Kempelen with web --db FILE" : "";
    if (file.size > 8 << 20) throw new Error(`it is larger than the limit of 8 MB${advice}`);
    const url = isStore ? address("events/import") : address("import", { entry: openSpec });
    const response = await send(url, { method: "POST", body: file });
    location.hash = `#/${isStore ? "arena" : "game"}/${(await response.json()).id}`;
  } catch (error) {
    complain(new Error(`${file.name} cannot be opened: ${/** @type {Error} */ (error).message}`));
  }
}

function watchForFiles() {
  const mark = (/** @type {boolean} */ on) => document.body.classList.toggle("dropping", on);
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    mark(true);
  });
  addEventListener("dragleave", () => mark(false));
  addEventListener("drop", (event) => {
    mark(false);
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    openFile(event.dataTransfer.files[0]);
  });
}

function chooseFile() {
  const input = h("input", { type: "file", onchange: () => openFile(input.files?.[0]) });
  input.click();
}

function changeTheme() {
  const root = document.documentElement;
  const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme || usual) === "dark" ? "light" : "dark";
  localStorage.setItem("theme", root.dataset.theme);
  dispatchEvent(new Event("resize"));
}

document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "";
document
  .querySelector(".top")
  ?.append(
    button("Open a file", chooseFile, { icon: "file", bare: true }),
    button("Light or dark", changeTheme, { icon: "theme", bare: true }),
  );
complainOfRefusals();
addEventListener("hashchange", route);
watchForFiles();
route();
