// How often the TV asks. Each request costs money on AWS, so it hurries only when news is likely.

const QUICK_SECONDS = 7;
const YOUNG_SECONDS = 20;
const RESTING_SECONDS = 60;
const TIMER_NEAR_END_SECONDS = 20;
// The share of the evening's usual round after which the bell may come. Twice the usual is a break.
const NEAR_END_PERCENT = 70;
const BREAK_PERCENT = 200;
const USUAL_SECONDS_AT_FIRST = 300;
// A TV that was left on with the evening open.
const FORGOTTEN_AFTER_SECONDS = 3600;

/**
 * @typedef {object} Moment
 * @property {import("../shared/poll.js").Reach} reach
 * @property {boolean} closed
 * @property {boolean} tableIn a table has reported in this round
 * @property {boolean} timed
 * @property {number | null} secondsLeft null until the timer is started
 * @property {number} secondsUnchanged
 * @property {number} secondsInRound
 * @property {number[]} roundsSeconds how long each whole round so far was on the board
 */

/**
 * @param {Moment} now
 * @returns {number} seconds until the next request
 */
export function pause(now) {
  // These requests never reach the service.
  if (now.reach === "offline" || now.reach === "portal") return QUICK_SECONDS;
  if (now.reach === "revoked" || now.reach === "deleted") return RESTING_SECONDS;
  if (now.closed || now.secondsUnchanged > FORGOTTEN_AFTER_SECONDS) return RESTING_SECONDS;
  if (now.reach === "busy") return YOUNG_SECONDS;
  if (now.tableIn) return QUICK_SECONDS;
  return Math.max(QUICK_SECONDS, Math.min(YOUNG_SECONDS, untilNearEnd(now)));
}

/** @param {Moment} now */
function untilNearEnd(now) {
  if (now.secondsLeft !== null) return now.secondsLeft - TIMER_NEAR_END_SECONDS;
  if (now.timed) return 0; // the host is about to start the timer
  const lengths = now.roundsSeconds.slice().sort((a, b) => a - b);
  const usual = lengths.length ? lengths[Math.floor((lengths.length - 1) / 2)] : USUAL_SECONDS_AT_FIRST;
  if (now.secondsInRound > (usual * BREAK_PERCENT) / 100) return Infinity;
  return (usual * NEAR_END_PERCENT) / 100 - now.secondsInRound;
}
