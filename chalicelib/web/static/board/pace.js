// How often the TV asks. Each request costs money on AWS, so it hurries only when news is likely.

export const QUICK_SECONDS = 7;
export const YOUNG_SECONDS = 20;
export const RESTING_SECONDS = 60;
export const TIMER_NEAR_END_SECONDS = 20;
// A TV that was left on with the evening open.
export const FORGOTTEN_AFTER_SECONDS = 3600;

/**
 * @typedef {object} Moment
 * @property {import("../shared/poll.js").Reach} reach
 * @property {boolean} closed
 * @property {boolean} tableIn a table has reported in this round
 * @property {boolean} timed
 * @property {number | null} secondsLeft null until the timer is started
 * @property {number} secondsUnchanged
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
  if (now.secondsLeft === null) return now.timed ? QUICK_SECONDS : YOUNG_SECONDS;
  const untilNearEnd = now.secondsLeft - TIMER_NEAR_END_SECONDS;
  return Math.max(QUICK_SECONDS, Math.min(YOUNG_SECONDS, untilNearEnd));
}
