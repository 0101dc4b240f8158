// A model that is played by turns, left to run: the page takes each turn after a pause.

import { pause } from "../dom.js";
import { complain } from "../ui/notices.js";

/** @import { Wish } from "./live.js" */

const BETWEEN_TURNS = 600;

/** It is started and stopped as a `Live` is. */
export class Paced {
  /** @type {Partial<Wish>} */
  wish = {};
  isRunning = false;
  #stopped = Promise.resolve();
  #wake = () => {};

  /**
   * @param {() => Promise<boolean>} takeTurn Resolves to whether there is another.
   * @param {() => unknown} onStop
   */
  constructor(takeTurn, onStop) {
    this.takeTurn = takeTurn;
    this.onStop = onStop;
  }

  /** @param {Partial<Wish>} changes */
  ask(changes) {
    Object.assign(this.wish, changes);
  }

  start() {
    if (this.isRunning) return;
    this.isRunning = true;
    const woken = new Promise((resolve) => {
      this.#wake = () => resolve(null);
    });
    const run = async () => {
      while (this.isRunning && (await this.takeTurn()))
        await Promise.race([woken, pause(BETWEEN_TURNS / (this.wish.speed ?? 1))]);
    };
    this.#stopped = run()
      .catch(complain)
      .then(async () => {
        this.isRunning = false;
        await this.onStop();
      });
  }

  /** Resolves when the last turn has been taken. */
  stop() {
    this.isRunning = false;
    this.#wake();
    return this.#stopped;
  }
}
