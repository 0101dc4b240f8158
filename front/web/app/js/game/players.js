// Who sits where, what they are thinking, and their clocks.

import { fill, h, refill } from "../dom.js";
import { count } from "../words.js";
import { agentMenu } from "./setup.js";
import { HUMAN } from "./table.js";

/** @import { Table } from "./table.js" */

/** @param {number} milliseconds */
function face(milliseconds) {
  const seconds = Math.max(0, milliseconds) / 1000;
  const whole = `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
  return seconds < 10 ? `${whole}.${Math.floor((seconds % 1) * 10)}` : whole;
}

/** @param {Table} table */
export function players(table) {
  const element = h("div", { class: "players" });
  const clocks = table.game.seats.map(() => h("time", { class: "clock", role: "timer" }));
  const remarks = table.game.seats.map(() => h("small", { class: "faint" }));
  let [heard, since, seating] = [table.game, performance.now(), ""];

  function showClocks() {
    const { seats, clock, turn } = table.game;
    for (const [seat, { clock_ms }] of seats.entries()) {
      const isRunning = clock?.running === seat || (table.thinking !== null && turn === seat);
      const left = (clock_ms ?? 0) - (isRunning ? performance.now() - since : 0);
      clocks[seat].hidden = clock_ms === null;
      clocks[seat].classList.toggle("low", left < 10_000);
      fill(clocks[seat], face(left));
      // The server has the last word on whether the flag has fallen.
      if (clock?.running === seat && left < 0 && heard === table.game) table.refresh();
    }
  }

  function showNews() {
    for (const [seat, remark] of remarks.entries()) {
      const news = table.game.seats[seat].agent === HUMAN ? undefined : table.news.get(seat);
      const isThinking = table.thinking !== null && table.game.turn === seat;
      fill(
        remark,
        news
          ? `depth ${news.depth} · ${count(news.nodes)} nodes · ${news.phrase}`
          : isThinking
            ? "thinking…"
            : (table.game.seats[seat].player ?? ""),
      );
    }
  }

  /** @param {number} seat */
  function row(seat) {
    const { name, agent } = table.game.seats[seat];
    const choice = agentMenu(table.entry.offer, agent, (agent) => {
      table.paused = false;
      table.news.delete(seat);
      seating = "";
      return table.command("seat", { seat, agent });
    });
    [choice.ariaLabel, choice.dataset.key] = [`Who plays ${name}`, `seat ${seat}`];
    choice.disabled = table.isLinked || (table.game.secret && agent === HUMAN);
    return h(
      "div",
      { class: "player" },
      h("b", {}, table.isLinked && seat === table.game.viewer ? `${name} (you)` : name),
      choice,
      clocks[seat],
      remarks[seat],
    );
  }

  table.onChange(() => {
    const { seats, turn, secret, payoffs } = table.game;
    if (heard !== table.game) [heard, since] = [table.game, performance.now()];
    // A menu that is open must outlive the moves that are made meanwhile.
    const now = JSON.stringify([seats.map(({ agent }) => agent), secret, table.game.viewer]);
    if (now !== seating) refill(element, ...seats.map((_, seat) => row(seat)));
    seating = now;
    for (const [seat, player] of [...element.children].entries()) {
      player.classList.toggle("to-move", turn === seat);
      player.classList.toggle("won", (payoffs?.[seat] ?? 0) > 0);
    }
    showClocks();
    showNews();
  });
  table.addEventListener("news", showNews);
  const timer = table.game.clock ? setInterval(showClocks, 100) : undefined;
  table.signal.addEventListener("abort", () => clearInterval(timer));
  return element;
}
