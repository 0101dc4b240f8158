// The WebSocket to a plane's viewer. A frame is asked for only when the last has been drawn.

import { address } from "../api.js";
import { complain } from "../ui/notices.js";

/** @import { PlaneFrame } from "../types.js" */
/** @typedef {{ order: string } & Record<string, unknown>} Order */

export class Link {
  /** @type {string[]} What was ordered before the socket opened. */
  #early = [];
  /** @type {(() => void)[]} */
  #keepers = [];

  /**
   * @param {string} id The game's.
   * @param {(frame: PlaneFrame, dots: Uint8Array) => void} onFrame
   * @param {AbortSignal} signal It closes the link.
   */
  constructor(id, onFrame, signal) {
    const socket = new WebSocket(`ws://${location.host}${address(`games/${id}/view`)}`);
    this.socket = socket;
    socket.binaryType = "arraybuffer";
    /** @type {PlaneFrame} */
    let frame;
    /** @param {MessageEvent} event */
    const onMessage = ({ data }) => {
      if (typeof data !== "string") {
        onFrame(frame, new Uint8Array(data));
        requestAnimationFrame(() => this.send({ order: "frame" }));
        return;
      }
      const message = JSON.parse(data);
      if ("error" in message) complain(new Error(message.error));
      else if ("kept" in message) this.#keepers.shift()?.();
      else frame = message;
    };
    socket.addEventListener("message", onMessage, { signal });
    socket.addEventListener("open", () => {
      for (const text of this.#early.splice(0)) socket.send(text);
      if (signal.aborted) socket.close();
      else this.send({ order: "frame" });
    });
    const onLoss = () => complain(new Error("the connection to Kempelen was lost; reload the page"));
    socket.addEventListener("close", onLoss, { signal });
    signal.addEventListener("abort", () => socket.readyState === WebSocket.OPEN && socket.close());
  }

  /** @param {Order} order */
  send(order) {
    const text = JSON.stringify(order);
    if (this.socket.readyState === WebSocket.CONNECTING) this.#early.push(text);
    else if (this.socket.readyState === WebSocket.OPEN) this.socket.send(text);
  }

  /**
   * Resolves when the game on the server is what is shown here.
   * @returns {Promise<void>}
   */
  keep() {
    this.send({ order: "keep" });
    return new Promise((resolve) => this.#keepers.push(resolve));
  }
}
