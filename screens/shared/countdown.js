// Counts down by the server's clock, so that every screen reaches zero together.

const TICK_MS = 250;
// A screen that wakes up later than this after the end stays quiet.
const RINGS_WITHIN_MS = 15000;

/** @type {number | null} */
let serverAhead = null;

/**
 * The server read its clock between `sent` and `received`. An estimate that fits is kept, so seconds do not jump.
 * @param {number} serverMs the header X-Server-Time, or 0 without one
 * @param {number} sent
 * @param {number} received
 */
export function noteServerTime(serverMs, sent, received) {
  if (!serverMs) return;
  const least = serverMs - received;
  const most = serverAhead === null ? least : serverMs - sent;
  serverAhead = Math.min(Math.max(serverAhead || 0, least), most);
}

/** @returns {number} the server's time, in ms */
export function serverNow() {
  return Date.now() + (serverAhead || 0);
}

/**
 * @param {number} endsAt in ms
 * @param {number} now
 */
export function secondsLeft(endsAt, now) {
  return Math.max(0, Math.ceil((endsAt - now) / 1000));
}

/** @param {number} seconds 65 reads "1:05" */
export function clockFace(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * @typedef {object} Counting
 * @property {() => number | null} endsAt in ms by the server's clock; null without a timer
 * @property {(seconds: number | null) => void} show
 * @property {() => void} ring once for each timer that this page sees run out
 */

/**
 * @param {Counting} counting
 * @returns {() => void} to show the time now, as after a redraw
 */
export function countdown(counting) {
  /** @type {number | null} */
  let running = null;

  function tick() {
    const endsAt = counting.endsAt();
    const now = serverNow();
    counting.show(endsAt === null ? null : secondsLeft(endsAt, now));
    if (endsAt !== null && endsAt === running && now >= endsAt && now - endsAt < RINGS_WITHIN_MS) counting.ring();
    running = endsAt !== null && now < endsAt ? endsAt : null;
  }

  setInterval(tick, TICK_MS);
  tick();
  return tick;
}
