// The page of a maker: its parameters, its work, the making of it, and its files.

import { address, Errands, get, search, send } from "../api.js";
import { coalesced, fill, h, mayAnimate } from "../dom.js";
import { button, slowButton } from "../ui/button.js";
import { field, parameterForm } from "../ui/form.js";
import { dialog, say } from "../ui/notices.js";
import { copyable, downloads, easel, titleBar } from "../ui/parts.js";
import { silence, sound } from "../ui/sound.js";
import { Transport } from "../ui/transport.js";
import { capital, count, figure, settingsOf, specOf } from "../words.js";

/** @import { Entry, Scene, Visit } from "../types.js" */
/** @typedef {{ stage: number, stages: number, values: Record<string, unknown>, formats: string[], moments: number[], scene: Scene }} Work */

const MOST_SHOWN_BYTES = 1 << 20;
/** More facts than this are folded away, so that the parameters stay in sight. */
const MOST_FACTS = 10;
/** A fact of more letters than this takes a whole row. */
const LONG_FACT = 9;

/**
 * Stages a second: a few are there to be read, and many to be watched.
 * @param {number} stages
 */
const usualSpeed = (stages) => (stages <= 20 ? 1 : stages <= 30 ? 2 : stages <= 55 ? 5 : 20);

const freshSeed = () => String(Math.floor(Math.random() * 1e6));

/**
 * A whole number keeps every digit, and a year takes no comma.
 * @param {string} name
 * @param {number} value
 */
const reading = (name, value) =>
  name === "year" ? value : Number.isInteger(value) ? count(value) : figure(value);

/** @param {Record<string, unknown>} values */
function valueList(values) {
  const item = (/** @type {[string, unknown]} */ [name, value]) =>
    h(
      "div",
      { class: String(value).length > LONG_FACT && typeof value !== "number" && "long" },
      h("dt", {}, name.replaceAll("_", " ")),
      h("dd", {}, typeof value === "number" ? reading(name, value) : String(value)),
    );
  const list = h("dl", { class: "gauges" }, ...Object.entries(values).map(item));
  return list.childElementCount > MOST_FACTS
    ? h("details", {}, h("summary", {}, "All the figures"), list)
    : list;
}

/** @param {string} url */
async function showText(url) {
  const response = await send(url);
  if (Number(response.headers.get("content-length")) > MOST_SHOWN_BYTES) {
    await response.body?.cancel();
    throw new Error("it is too long to show; download the text instead");
  }
  dialog("As text", h("pre", { tabindex: 0 }, await response.text())).classList.add("wide");
}

/**
 * @param {Visit} visit
 * @param {URLSearchParams} query
 */
export async function makerPage({ main, signal }, query) {
  const given = query.get("spec") ?? "";
  /** @type {Entry} */
  const entry = await get(address("entry", { spec: given }), signal);
  const [form, canvas, errands] = [
    parameterForm(entry.parameters, settingsOf(given)),
    easel(),
    new Errands(signal),
  ];
  const seed = h("input", {
    type: "text",
    inputmode: "numeric",
    pattern: "\\d+",
    required: true,
    value: query.get("seed") ?? freshSeed(),
  });
  const [facts, files, fault] = [
    h("div"),
    h("div", { class: "row" }),
    h("p", { class: "fault", role: "alert" }),
  ];
  let order = { spec: given, seed: seed.value };

  const showStage = coalesced(async () => {
    const asked = order;
    /** @type {Work} */
    const work = await get(address("work", { ...asked, stage: transport.at }), signal);
    if (asked === order) canvas.show(work.scene);
  });
  const transport = new Transport(showStage, 20, signal);

  transport.element.hidden = true;
  /** The finished work's picture. */
  let finished = /** @type {string | null} */ (null);

  async function make() {
    if (!form.isValid() || !seed.reportValidity()) return;
    const [wanted, making] = [
      { spec: specOf(entry.name, form.settings()), seed: seed.value },
      errands.begin(),
    ];
    transport.stop();
    canvas.element.ariaBusy = "true";
    /** @type {Work | Error} */
    const work = await get(address("work", wanted), making).catch((error) => error);
    if (making.aborted) return;
    canvas.element.ariaBusy = null;
    fill(fault, work instanceof Error && capital(work.message));
    if (work instanceof Error) return;
    if (
      wanted.spec === order.spec &&
      wanted.seed !== order.seed &&
      finished &&
      work.scene.picture === finished
    )
      say("With these parameters, every seed makes the same.");
    [order, finished] = [wanted, work.scene.picture];
    history.replaceState(null, "", `#/make${search(order)}`);
    canvas.show(work.scene);
    transport.set(work.stage, work.stage);
    transport.element.hidden = work.stages === 1;
    const file = (/** @type {string} */ format) => address(`work/export/${format}`, order);
    const tones = work.scene.sound;
    [transport.moments, transport.loops] = [work.moments, tones.length === 0];
    transport.speeds.hidden = work.moments.length > 0;
    transport.speeds.value = String(usualSpeed(work.stages));
    transport.onRun = (second) => (second === null ? silence() : sound(tones, second));
    const listen = () => {
      if (work.moments.length === 0) {
        silence();
        return sound(tones);
      }
      transport.seek(0);
      transport.play();
    };
    if (work.moments.length > 0 && transport.loops && mayAnimate()) transport.play();
    fill(facts, valueList(work.values));
    fill(
      files,
      tones.length > 0 && button("Listen", listen, { icon: "sound", primary: true }),
      downloads(work.formats, file, { html: "Pages to print", mid: "MIDI" }),
      slowButton("Show as text", () => showText(file("txt"))),
    );
  }

  const another = () => {
    seed.value = freshSeed();
    return make();
  };
  const settings = h(
    "div",
    { onchange: make },
    form.element,
    h("div", { class: "fields" }, field("Seed", seed)),
  );
  const side = h(
    "aside",
    { class: "side card scrolls" },
    facts,
    h("h2", {}, "Files"),
    files,
    h("h2", {}, "Parameters"),
    settings,
  );
  const hasFile = () =>
    entry.parameters.some(({ name, type }) => /document|image/.test(type) && form.settings()[name]);
  const share = button(
    "Share",
    () =>
      dialog(
        "Share",
        copyable("A link that makes it again", location.href),
        hasFile() && h("p", {}, "Your file is not in the link, which works only while this server keeps it."),
      ),
    { icon: "share" },
  );
  const heading = titleBar(
    entry,
    entry.summary,
    button("Another", another, { icon: "again", primary: true }),
    share,
  );
  const stage = h("section", { class: "stage" }, fault, canvas.element, transport.element);
  document.title = `${entry.title} · Kempelen`;
  signal.addEventListener("abort", silence);
  fill(main, h("div", { class: "page" }, heading, h("div", { class: "layout" }, stage, side)));
  await make();
}
