// The tones of a scene.

/** @import { Tone } from "../types.js" */

/** A long piece is handed to the browser this many seconds ahead. */
const AHEAD = 4;

/** @type {AudioContext | undefined} */
let context;
/** @type {Set<OscillatorNode>} */
const sounding = new Set();
let timer = 0;

export const isMuted = () => localStorage.getItem("muted") === "true";

export function toggleMute() {
  localStorage.setItem("muted", String(!isMuted()));
  silence();
}

export function silence() {
  clearTimeout(timer);
  for (const oscillator of sounding) oscillator.stop();
}

/**
 * @param {AudioContext} context
 * @param {number} begins
 * @param {Tone} tone
 */
function strike(context, begins, { seconds, hertz }) {
  const oscillator = new OscillatorNode(context, { frequency: hertz, type: "triangle" });
  const loudness = new GainNode(context, { gain: 0 });
  // A tone that began or ended at once would click.
  loudness.gain
    .setTargetAtTime(0.18, begins, 0.002)
    .setTargetAtTime(0.04, begins + Math.min(0.02, seconds / 2), 0.6)
    .setTargetAtTime(0, begins + seconds, 0.008);
  oscillator.connect(loudness).connect(context.destination);
  oscillator.addEventListener("ended", () => sounding.delete(oscillator));
  sounding.add(oscillator);
  oscillator.start(begins);
  oscillator.stop(begins + seconds + 0.05);
}

/**
 * @param {Tone[]} tones
 * @param {number} [from] The second at which to begin.
 */
export function sound(tones, from = 0) {
  if (!tones.length || !navigator.userActivation.hasBeenActive) return;
  context ??= new AudioContext();
  const [audio, zero] = [context, context.currentTime - from];
  const waiting = tones.filter(({ start }) => start >= from).sort((a, b) => b.start - a.start);
  const handOver = () => {
    for (
      let tone = waiting.at(-1);
      tone && zero + tone.start < audio.currentTime + AHEAD;
      tone = waiting.at(-1)
    ) {
      strike(audio, zero + tone.start, tone);
      waiting.pop();
    }
    if (waiting.length) timer = setTimeout(handOver, 1000);
  };
  handOver();
}
