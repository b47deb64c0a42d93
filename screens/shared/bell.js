// The bell. Browsers keep a page silent until somebody has touched it.

const STRIKES = [0, 0.35, 0.7];
const OVERTONES = [880, 1760, 2430];
const FADE_SECONDS = 1.6;

/** @type {AudioContext | null} */
let audio = null;

/**
 * Call it from a tap or a key press. Without one it works only where the browser allows sound anyway.
 * @returns {Promise<void>} settled once sound is allowed
 */
export function allowBell() {
  const Audio = window.AudioContext || Reflect.get(window, "webkitAudioContext");
  if (!Audio) return Promise.resolve();
  audio = audio || new Audio();
  return audio.resume().catch(() => undefined);
}

export function canRing() {
  return audio !== null && audio.state === "running";
}

export function ring() {
  if (navigator.vibrate) navigator.vibrate([300, 100, 300]);
  // Strikes queued while sound is blocked would ring at the next tap.
  if (!audio || !canRing()) return;
  // Only this type gets past an iPhone's mute switch. It also stops the party's music, so it is held briefly.
  const session = Reflect.get(navigator, "audioSession");
  if (session) {
    session.type = "playback";
    setTimeout(() => (session.type = "auto"), 1000 * (Math.max(...STRIKES) + FADE_SECONDS));
  }
  for (const delay of STRIKES) {
    for (const pitch of OVERTONES) strike(audio, pitch, audio.currentTime + delay);
  }
}

/**
 * @param {AudioContext} context
 * @param {number} pitch
 * @param {number} at
 */
function strike(context, pitch, at) {
  const tone = context.createOscillator();
  const volume = context.createGain();
  tone.frequency.value = pitch;
  volume.gain.setValueAtTime(0.25, at);
  volume.gain.exponentialRampToValueAtTime(0.001, at + FADE_SECONDS);
  tone.connect(volume);
  volume.connect(context.destination);
  tone.start(at);
  tone.stop(at + FADE_SECONDS);
}
