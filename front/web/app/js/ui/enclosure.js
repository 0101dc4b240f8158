// The field for a parameter that is a file: one is chosen, or its text is written, and sent to the server.

import { address, send } from "../api.js";
import { fill, h } from "../dom.js";
import { button, slowButton } from "./button.js";
import { dialog } from "./notices.js";

/** @import { Param } from "../types.js" */

/**
 * @param {Param} param
 * @param {string} value The server's name for a file that it has been sent.
 * @returns {[HTMLInputElement, HTMLElement]}
 */
export function enclosure(param, value) {
  const kept = h("input", { type: "hidden", value });
  const row = h("div", { class: "row enclosure", role: "group", "aria-label": param.name });
  let draft = param.sample ?? "";

  /** @param {string} file */
  function set(file) {
    kept.value = file;
    show();
    kept.dispatchEvent(new Event("change", { bubbles: true }));
  }

  /**
   * @param {string} name
   * @param {Blob | string} body
   */
  async function upload(name, body) {
    set((await (await send(address("uploads", { name }), { method: "POST", body })).json()).file);
  }

  const chooser = h("input", {
    type: "file",
    hidden: true,
    accept: param.type === "image" && "image/*",
    /** @param {Event} event */
    async onchange(event) {
      event.stopPropagation();
      const file = chooser.files?.[0];
      if (file) await upload(file.name, file);
      chooser.value = "";
    },
  });

  function write() {
    const box = h("textarea", { rows: 22, spellcheck: "false", "aria-label": "Your text" }, draft);
    const use = async () => {
      draft = box.value;
      await upload("your-text", draft);
      writing.close();
    };
    const footer = h("footer", {}, slowButton("Use it", use, { primary: true }));
    const writing = dialog("Write or paste", box, footer);
    writing.classList.add("wide", "writing");
    writing.addEventListener("close", () => {
      draft = box.value;
    });
  }

  function show() {
    fill(
      row,
      button("Open…", () => chooser.click(), { icon: "file" }),
      param.type === "document" && button("Write…", write, { icon: "pencil" }),
      kept.value !== "" && h("span", {}, kept.value.split("@")[0]),
      kept.value !== "" && button("Take the file away", () => set(""), { icon: "close", bare: true }),
      chooser,
    );
  }

  show();
  return [kept, row];
}
