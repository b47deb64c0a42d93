// Conditional polling. Like everything in this folder, it keeps to what a TV's Chromium 68 can run.
import { noteServerTime } from "./countdown.js";

/** @typedef {"ok" | "offline" | "portal" | "revoked" | "deleted" | "busy"} Reach */

const PATIENCE_MS = 10000;
// So long after a write or an answer, a read that lags could still show what was there before.
const LAG_MS = 2000;

let lastAnsweredAt = 0;

/**
 * What an answer says about the way to the service. "portal" is a Wi-Fi sign-in page.
 * @param {{status: number, headers: {get(name: string): string | null}}} answer
 * @returns {Reach}
 */
export function reachOf(answer) {
  const status = answer.status;
  if (status === 511) return "portal";
  // A gateway in front of the service sends these without the service's header.
  if (status === 429 || status >= 500) return "busy";
  if (!answer.headers.get("X-Server-Time")) return "portal";
  if (status === 401 || status === 403) return "revoked";
  if (status === 404 || status === 410) return "deleted";
  return status < 400 ? "ok" : "busy";
}

/**
 * One request, which never throws and never hangs. It also sets the server's clock.
 * @param {string} url
 * @param {RequestInit} [options]
 * @returns {Promise<{reach: Reach, status: number, text: string, etag: string | null}>}
 */
export async function ask(url, options) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  // Followed, a sign-in page's redirect would fail just as a lost network does.
  /** @type {RequestInit} */
  const always = { cache: "no-store", credentials: "same-origin", redirect: "manual", signal: patience.signal };
  try {
    const sent = Date.now();
    const answer = await fetch(url, Object.assign(always, options));
    noteServerTime(Number(answer.headers.get("X-Server-Time")), sent, Date.now());
    const text = await answer.text();
    return { reach: reachOf(answer), status: answer.status, text, etag: answer.headers.get("ETag") };
  } catch (error) {
    return { reach: "offline", status: 0, text: "", etag: null };
  } finally {
    clearTimeout(timer);
    lastAnsweredAt = Date.now();
  }
}

/**
 * @typedef {object} Polling
 * @property {() => string} url asked anew for each request
 * @property {() => number} seconds the pause, asked anew after each answer
 * @property {(text: string) => void} changed gets each new body
 * @property {(reach: Reach) => void} reached follows every request
 * @property {() => boolean} [wanted] while false, the turns pass without a request
 */

/**
 * Asks again and again while the page is visible. The first request comes after one pause.
 * @param {Polling} polling
 * @returns {{check: () => Promise<void>, repace: () => void}} to ask now; to start the pause anew
 */
export function poller(polling) {
  let known = { url: "", etag: "" };
  let latest = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  function repace() {
    clearTimeout(timer);
    timer = setTimeout(turn, polling.seconds() * 1000);
  }

  /** @param {boolean} mayLag the answer may be a second behind, which halves its reads on AWS */
  async function look(mayLag) {
    clearTimeout(timer);
    const mine = ++latest;
    const url = polling.url();
    /** @type {Record<string, string>} */
    const headers = { "If-None-Match": known.etag };
    if (mayLag) headers["Cache-Control"] = "max-stale=1";
    const answer = await ask(url, known.url === url && known.etag ? { headers } : {});
    // A slow answer must not undo a newer one.
    if (mine !== latest) return;
    try {
      if (answer.reach === "ok" && answer.status !== 304) {
        polling.changed(answer.text);
        known = { url, etag: answer.etag || "" };
      }
      polling.reached(answer.reach);
    } finally {
      repace();
    }
  }

  function turn() {
    const settled = Date.now() - lastAnsweredAt > LAG_MS;
    if (document.visibilityState === "visible" && (!polling.wanted || polling.wanted())) look(settled);
    else repace();
  }

  document.addEventListener("visibilitychange", turn);
  window.addEventListener("online", turn);
  repace();
  return { check: () => look(false), repace };
}
