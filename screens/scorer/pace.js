// How often a phone asks for news, in seconds. Requests are what a night costs, so bench/cost.py reads these.
const QUICK_SECONDS = 3;
const QUICK_FOR_SECONDS = 60;
const SLOW_SECONDS = 6;
const SLOW_FOR_SECONDS = 600;
const IDLE_SECONDS = 30;
const SCORING_SECONDS = 7;
export const RESEND_SECONDS = 4;

/**
 * @param {number} waited the seconds since the last tap or news
 * @param {boolean} isScoring she waits for nothing, but the host may change the seats or the timer
 */
export function pause(waited, isScoring = false) {
  if (waited >= SLOW_FOR_SECONDS) return IDLE_SECONDS;
  if (isScoring) return SCORING_SECONDS;
  return waited < QUICK_FOR_SECONDS ? QUICK_SECONDS : SLOW_SECONDS;
}
