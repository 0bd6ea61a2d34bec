// The table's few sounds, made on the spot, and their one switch.
import { listen } from "../lib/events.js";
import { recall, remember } from "../lib/storage.js";

/** @typedef {{ hz: number, at?: number, lasts: number, volume: number, wave?: OscillatorType, fallsTo?: number }} Note in seconds */

/** @param {number[]} pitches @param {number} gap @param {Omit<Note, "hz">} voice @returns {Note[]} */
const run = (pitches, gap, voice) => pitches.map((hz, index) => ({ hz, at: index * gap, ...voice }));

/** All in one pentatonic scale, so that any two may sound together. @satisfies {Record<string, Note[]>} */
const SOUNDS = {
  turn: run([587, 880], 0.13, { lasts: 0.7, volume: 0.08 }),
  // A knock on wood.
  placement: [
    { hz: 220, fallsTo: 110, lasts: 0.11, volume: 0.09, wave: "sine" },
    { hz: 784, fallsTo: 392, lasts: 0.04, volume: 0.04 },
  ],
  // Coins.
  order: run([1319, 1568, 1976], 0.07, { lasts: 0.3, volume: 0.03, wave: "sine" }),
  end: run([294, 392, 440, 587, 784], 0.16, { lasts: 1.6, volume: 0.045 }),
};
/** A sound that the browser holds back for longer than this would come at some later press, about nothing. */
const LATE_MS = 1000;
/** Actions that arrive together make one sound, not a louder one. */
const TOGETHER_MS = 100;

/** One for the page, since the browser's leave to make sound is given to it. @type {AudioContext | undefined} */
let audio;
/** @type {Map<string, number>} */
const lastWanted = new Map();

export const isSoundOn = () => recall("sound", true);
export const toggleSound = () => remember("sound", !isSoundOn());

/** Some browsers let sound start only from a gesture. @param {AbortSignal} signal */
export function unlockSoundOnPress(signal) {
  for (const type of ["click", "keydown"]) listen(window, type, unlock, signal);
}

async function unlock() {
  if (!isSoundOn() || !("AudioContext" in window)) return null;
  audio ??= new AudioContext();
  if (audio.state !== "running") await audio.resume().catch(() => {});
  return audio;
}

/** @param {keyof typeof SOUNDS} name */
export async function playSound(name) {
  const wantedAt = performance.now();
  if (wantedAt - (lastWanted.get(name) ?? -Infinity) < TOGETHER_MS) return;
  lastWanted.set(name, wantedAt);
  const audio = await unlock();
  if (audio?.state !== "running" || performance.now() - wantedAt > LATE_MS) return;
  for (const note of SOUNDS[name]) strike(audio, note);
}

/** @param {AudioContext} audio @param {Note} note */
function strike(audio, { hz, at = 0, lasts, volume, wave = "triangle", fallsTo = hz }) {
  const [start, end] = [audio.currentTime + at, audio.currentTime + at + lasts];
  const tone = new OscillatorNode(audio, { type: wave });
  tone.frequency.setValueAtTime(hz, start).exponentialRampToValueAtTime(fallsTo, end);
  const loudness = new GainNode(audio);
  loudness.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.001, end);
  tone.connect(loudness).connect(audio.destination);
  tone.start(start);
  tone.stop(end);
}
