// The page of a game or a puzzle: the board, and a panel for each thing to do with it.

import { Board } from "../board/board.js";
import { ARROWS } from "../board/keys.js";
import { fill, h, isTaken, refill } from "../dom.js";
import { runsButton } from "../model/runs.js";
import { button } from "../ui/button.js";
import { gaugeList, share, titleBar } from "../ui/parts.js";
import { departures } from "../words.js";
import { analysisPanel } from "./analysis.js";
import { askBox } from "./asks.js";
import { doorsPanel } from "./doors.js";
import { editorPanel } from "./editor.js";
import { learnerPanel } from "./learners.js";
import { linksButton } from "./links.js";
import { moveList } from "./moves.js";
import { oddsButton, postMortemButton } from "./odds.js";
import { overlayMenu } from "./overlays.js";
import { playPanel } from "./play.js";
import { reviewPanel } from "./review.js";
import { askForNewGame, startGame } from "./setup.js";
import { HUMAN } from "./table.js";

/** @import { Visit } from "../types.js" */
/** @import { Mode, Table } from "./table.js" */

/** @type {[Mode, string][]} */
const MODES = [
  ["play", "Play"],
  ["analyse", "Analyse"],
  ["review", "Review"],
  ["doors", "Open the doors"],
  ["edit", "Edit"],
];

/**
 * @param {Table} table
 * @param {(mode: Mode) => unknown} choose
 */
function modeTabs(table, choose) {
  const tab = (/** @type {[Mode, string]} */ [mode, label]) =>
    button(label, () => choose(mode), { pressed: table.mode === mode });
  const [{ secret }, isModel] = [table.game, table.entry.kind === "model"];
  const { methods, solver, agents } = table.entry.offer;
  /** @type {Partial<Record<Mode, boolean>>} */
  const isLeftOut = {
    edit: secret || !table.entry.offer.brushes.length,
    review: secret || isModel,
    analyse: isModel,
    doors: isModel || !(methods || solver || agents.some(({ searches }) => searches)),
  };
  return MODES.filter(([mode]) => !isLeftOut[mode] && !table.isLinked).map(tab);
}

/**
 * A box for typing actions, which is also the quickest way to play with a screen reader.
 * @param {Table} table
 */
function typingBox(table) {
  const box = h("input", {
    type: "text",
    placeholder: "Type an action",
    "aria-label": "Type an action",
    autocapitalize: "off",
    spellcheck: "false",
  });
  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    if (!box.value.trim()) return;
    await table.act(table.entry.offer.reads_lines ? [box.value] : box.value.trim().split(/\s+/));
    box.value = "";
  };
  return h("form", { class: "typing", onsubmit }, box);
}

/** @param {Table} table */
function curtain(table) {
  const seat = Number(table.game.turn);
  const lift = () => {
    table.seat = seat;
    table.refresh();
  };
  const { name } = table.game.seats[seat];
  return h(
    "div",
    { class: "curtain card" },
    h("h2", {}, `Pass the screen to ${name}`),
    button(`I am ${name}`, lift, { primary: true }),
    h(
      "p",
      { class: "faint" },
      table.entry.offer.links
        ? "Or press Seat links, and give each a screen."
        : "For a screen each, start Kempelen with web --listen.",
    ),
  );
}

/**
 * The title's buttons, which a seat's link does not have.
 * @param {Table} table
 */
function hostButtons(table) {
  const { entry } = table;
  const csv = entry.kind === "model" ? ["csv"] : [];
  return [
    ...entry.offer.examples.map(({ title, actions }) => {
      const game = { entry: entry.name, actions: actions.split(" "), seats: [HUMAN, HUMAN], clock: null };
      return button(title, () => startGame(table.game, game, "review"), { icon: "play" });
    }),
    entry.offer.odds_trials !== null && oddsButton(table, entry.offer.odds_trials),
    entry.offer.post_mortem && postMortemButton(table),
    entry.offer.links && linksButton(table),
    entry.offer.surveyed && runsButton(() => table.game.id),
    button(entry.kind === "puzzle" ? "New puzzle" : "New game", () => askForNewGame(entry, table.game), {
      icon: "plus",
    }),
    button(
      "Share",
      () => share(table.game, table.sight, [entry.offer.game_format ?? [], entry.offer.formats, csv].flat()),
      { icon: "share" },
    ),
  ];
}

/**
 * @param {Visit} visit
 * @param {Table} table
 * @param {URLSearchParams} query The `mode` to begin in, and the `search` and `rival` behind the doors.
 */
export function gamePage({ main, signal }, table, query) {
  const [{ entry, game }, mode] = [table, query.get("mode")];
  const usual = entry.offer.editor_runs && game.ply === 0 ? "edit" : "play";
  table.mode = MODES.find(([name]) => name === mode && name !== "edit")?.[0] ?? usual;
  /** @type {(right: number, down: number) => void} */
  const pan = (right, down) => {
    table.turned.pan_x += right;
    table.turned.pan_y += down;
    table.refresh();
  };
  const flip = () => {
    table.turned.flip = !table.turned.flip;
    table.refresh();
  };
  const board = new Board((action) => table.act([action]), pan);
  const [play, analysis] = [playPanel(table, board), analysisPanel(table, board)];
  const [editor, doors, moves] = [editorPanel(table, board), doorsPanel(table, query), moveList(table)];

  const [tabs, gauges, cover] = [
    h("div", { class: "tabs", role: "group", "aria-label": "Mode" }),
    h("div"),
    h("div"),
  ];
  const [legend, typing] = [h("p", { class: "legend faint" }), typingBox(table)];
  const [overlays, asks] = [overlayMenu(table), h("div", { class: "row asks" })];
  const panButtons = /** @type {const} */ (["back", "up", "down", "forward"]).map((icon, index) => {
    const way = ["Left", "Up", "Down", "Right"][index];
    return button(`Pan ${way.toLowerCase()}`, () => pan(...ARROWS[`Arrow${way}`]), {
      icon,
      bare: true,
      key: `Shift ${way}`,
    });
  });
  const tools = h(
    "div",
    { class: "row tools" },
    overlays.element,
    typing,
    ...panButtons,
    button("Flip the board", flip, { icon: "flip", bare: true, key: "F" }),
  );
  const under = h("div", { class: "under" }, asks, board.buttons, tools);
  const stage = h(
    "section",
    { class: "stage" },
    h("div", { class: "beside" }, analysis.bar, board.element),
    under,
    legend,
    board.voice,
  );
  const side = h(
    "aside",
    { class: "side card" },
    play.top,
    analysis.element,
    reviewPanel(table),
    editor.element,
    gauges,
    moves,
    play.bottom,
  );
  const layout = h("div", { class: "layout" }, stage, side);
  const heading = titleBar(
    entry,
    departures(game.spec, entry.parameters),
    ...(table.isLinked ? [] : hostButtons(table)),
  );
  heading.firstElementChild?.after(tabs);
  fill(main, h("div", { class: "page" }, heading, cover, layout, learnerPanel(table), doors));

  let [turned, asked, resumesTyping] = ["", "", false];
  table.showPrelude = (pictures, pace) => board.film(pictures, pace, signal);
  table.onChange(() => {
    const { mode, needsCurtain } = table;
    const { scene } = table.game.shown;
    refill(tabs, ...modeTabs(table, editor.leave));
    tabs.hidden = tabs.childElementCount < 2;
    fill(cover, needsCurtain && curtain(table));
    layout.hidden = needsCurtain || mode === "doors";
    for (const element of [gauges, moves, typing]) element.hidden = mode === "edit";
    for (const element of panButtons) element.hidden = !scene.wraps;
    fill(gauges, scene.gauges.length > 0 && gaugeList(scene.gauges));
    // A box keeps what is in it for as long as the position stands.
    const wanted = table.choices.length && mode !== "edit" ? scene.asks : [];
    typing.hidden ||= scene.asks.some((ask) => ask.slots.length > 0);
    if (asked !== `${table.key} ${wanted.length}`) {
      asked = `${table.key} ${wanted.length}`;
      const wasTyping = asks.contains(document.activeElement) || resumesTyping;
      board.keys.clear();
      board.fillSlots([]);
      fill(asks, ...wanted.map((ask) => askBox(table, board, ask)));
      if (wasTyping) asks.querySelector("input")?.focus();
      resumesTyping = wasTyping && !wanted.length;
    }
    fill(legend, [...scene.legend, ...overlays.legend()].join(" · "));
    if (mode !== "edit") board.show(scene, table.choices, turned === JSON.stringify(table.turned));
    turned = JSON.stringify(table.turned);
  });

  /** @type {Record<string, () => unknown>} */
  const keys = {
    ArrowLeft: () => table.step(-1),
    ArrowRight: () => table.step(1),
    Home: () => table.step(-Infinity),
    End: () => table.step(Infinity),
    Escape: () => board.cancel(),
    f: flip,
    h: play.hint,
    u: play.undo,
  };
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    if (isTaken(event) || layout.hidden) return;
    if (event.shiftKey && board.wraps && Object.hasOwn(ARROWS, event.key)) pan(...ARROWS[event.key]);
    else if (table.mode === "edit") {
      if (!editor.press(event.key)) return;
    } else if (Object.hasOwn(keys, event.key)) keys[event.key]();
    else return;
    event.preventDefault();
  };
  addEventListener("keydown", onKey, { signal });
  table.changed();
  if (game.shown.scene.sided && (table.isLinked ? game.viewer : table.people[0]) === 1) flip();
}
