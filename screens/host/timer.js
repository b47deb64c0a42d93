// Counts down on the host's page. Without it, the page still says when the timer ends.

import { clockFace, countdown, noteServerTime } from "../shared/countdown.js";

/** @param {HTMLElement} face */
export async function runTimer(face) {
  // Asked for, since a page from the browser's history would carry an old time.
  const sent = Date.now();
  const answer = await fetch(face.dataset.clock || "", { cache: "no-store" }).catch(() => null);
  noteServerTime(Number(answer && answer.headers.get("X-Server-Time")), sent, Date.now());
  countdown({
    endsAt: () => Number(face.dataset.endsAt),
    show: (seconds) => {
      const words = seconds ? clockFace(seconds) : "Time is up";
      if (face.textContent !== words) face.textContent = words;
    },
    ring: () => {},
  });
  face.hidden = false;
}
