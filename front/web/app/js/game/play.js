// The panel for playing: the players, the result, and what a player may ask for.

import { Errands, post, stream } from "../api.js";
import { fill, h, refill } from "../dom.js";
import { button } from "../ui/button.js";
import { confirmed, say } from "../ui/notices.js";
import { reasonList } from "../ui/parts.js";
import { players } from "./players.js";
import { rematch } from "./setup.js";

/** @import { Board } from "../board/board.js" */
/** @import { Report } from "../types.js" */
/** @import { Table } from "./table.js" */

/** @param {Table} table */
async function offerDraw(table) {
  const others = table.people
    .filter((seat) => seat !== table.game.turn)
    .map((seat) => table.game.seats[seat].name);
  if (others.length && !(await confirmed(`${others.join(" and ")}: will you take a draw?`, "Agree"))) return;
  const { accepted } = await post(table.url("/draw", {}));
  if (!accepted) say("The draw is declined.");
  await table.refresh();
}

/**
 * @param {Table} table
 * @param {Board} board
 */
export function playPanel(table, board) {
  const [status, advice] = [
    h("p", { class: "status", role: "status" }),
    h("div", { class: "advice", role: "status" }),
  ];
  const top = h("div", { class: "play" }, players(table), status, advice);
  const bottom = h("div", { class: "commands" });
  const hints = new Errands(table.signal);
  const isAlone = table.game.seats.length === 1;
  const mayHint = () => table.mode === "play" && table.choices.length > 0;
  const mayUndo = () =>
    table.mode === "play" &&
    !table.isLinked &&
    table.game.lines[0].movers.some((mover) => mover !== null && table.people.includes(mover)) &&
    (table.game.secret || !table.entry.offer.hidden);
  let hinted = "";

  async function hint() {
    if (!mayHint()) return;
    hinted = table.key;
    fill(advice, h("span", { class: "faint" }, "Looking for a hint…"));
    /** @type {Report} */
    const report = await stream(table.url("/analysis"), {}, hints.begin()).catch((error) => {
      fill(advice);
      throw error;
    });
    const [{ turn, phrase, labels }] = report.lines;
    const own = turn.map((choice) => choice.action);
    const later = labels.slice(own.length, own.length + 6).join(" ");
    const words = h(
      "span",
      {},
      h("b", {}, labels.slice(0, own.length).join(" ")),
      ` (${phrase})`,
      later && h("span", { class: "faint" }, `, then ${later}`),
    );
    fill(
      advice,
      words,
      button("Play it", () => table.act(own)),
      reasonList(report.reasons),
    );
    board.advise([{ turn, label: "" }]);
  }

  const undo = () => mayUndo() && table.command("undo");

  function commands() {
    const isOver = table.game.turn === null;
    const resign = async () =>
      (await confirmed(isAlone ? "Give up?" : "Resign this game?", isAlone ? "Give up" : "Resign")) &&
      table.command("resign");
    const togglePause = () => {
      table.paused = !table.paused;
      table.changed();
    };
    const canPause = !isOver && (table.paused || !table.people.length);
    return [
      canPause
        ? button(table.paused ? "Go on" : "Pause", togglePause, { icon: table.paused ? "play" : "pause" })
        : button("Hint", hint, { icon: "hint", key: "H", disabled: !mayHint() }),
      !table.isLinked && button("Take back", undo, { icon: "undo", key: "U", disabled: !mayUndo() }),
      !isOver &&
        !isAlone &&
        !table.isLinked &&
        button("Offer a draw", () => offerDraw(table), { icon: "draw", disabled: !table.isPersonsTurn }),
      !isOver &&
        button(isAlone ? "Give up" : "Resign", resign, { icon: "flag", disabled: !table.people.length }),
      (isOver || isAlone) &&
        button(
          isAlone ? "Start again" : "Rematch",
          () => (table.isLinked ? post(table.url("/rematch", {})) : rematch(table.game)),
          {
            icon: "again",
            primary: isOver,
          },
        ),
    ];
  }

  table.onChange(() => {
    const { game, mode } = table;
    top.hidden = bottom.hidden = mode !== "play";
    if (hinted && (hinted !== table.key || mode !== "play")) {
      hinted = "";
      hints.stop();
      fill(advice);
      board.advise([]);
    }
    // Those who cannot see the board hear the last turn with the status.
    const { labels, movers } = game.lines[0];
    const last = labels.slice(isAlone ? -1 : movers.findLastIndex((mover) => mover !== movers.at(-1)) + 1);
    const heard = last.length ? `After ${last.join(" ")}: ` : "";
    if (status.textContent !== heard + game.status)
      fill(status, h("span", { class: "unseen" }, heard), game.status);
    status.classList.toggle("result", game.turn === null);
    refill(bottom, ...commands());
  });
  return { top, bottom, hint, undo };
}
