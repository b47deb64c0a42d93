// How often a phone asks for news, in seconds. Requests are what a night costs, so bench/cost.py reads these.
const QUICK_SECONDS = 3;
const QUICK_FOR_SECONDS = 60;
const SLOW_SECONDS = 6;
const SLOW_FOR_SECONDS = 600;
const IDLE_SECONDS = 30;
export const TIMER_SECONDS = 20;
export const RESEND_SECONDS = 4;

/** @param {number} waited the seconds since the last tap or news */
export function pause(waited) {
  if (waited < QUICK_FOR_SECONDS) return QUICK_SECONDS;
  return waited < SLOW_FOR_SECONDS ? SLOW_SECONDS : IDLE_SECONDS;
}
