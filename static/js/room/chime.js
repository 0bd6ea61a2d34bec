// Two notes, made on the spot.

const NOTES_HZ = [587, 880];
/** A chime that the browser holds back for longer than this would sound at some later press, about nothing. */
const LATE_MS = 1000;

/** One for the page, since the browser's leave to make sound is given to it. @type {AudioContext | undefined} */
let audio;

/** Some browsers let sound start only from a gesture. Others allow it on a site in use, even after a reload. */
export async function unlockSound() {
  if (!("AudioContext" in window)) return null;
  audio ??= new AudioContext();
  if (audio.state !== "running") await audio.resume().catch(() => {});
  return audio;
}

export async function chime() {
  const wantedAt = performance.now();
  const audio = await unlockSound();
  if (audio?.state !== "running" || performance.now() - wantedAt > LATE_MS) return;
  for (const [index, frequency] of NOTES_HZ.entries()) {
    const start = audio.currentTime + index * 0.13;
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.08, start).exponentialRampToValueAtTime(0.001, start + 0.7);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.7);
  }
}
