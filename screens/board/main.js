// Keeps the TV board current: the server draws it, and this swaps it in, turns its pages and runs its clock.
import { stayAwake } from "../shared/awake.js";
import { allowBell, canRing, ring } from "../shared/bell.js";
import { clockFace, countdown, secondsLeft, serverNow } from "../shared/countdown.js";
import { poller } from "../shared/poll.js";
import { fitText } from "./fit.js";
import { pause } from "./pace.js";
import { staleNotice } from "./stale.js";

const PAGE_TURN_MS = 7000;
const ENDING_SECONDS = 10;

/** @type {import("../shared/poll.js").Reach} */
let reach = "ok";
let changedAt = Date.now();
let reachedAt = Date.now();
let turns = 0;
let roundCameAt = Date.now();
// The round that is on at first may have begun long ago, or the guests may still be arriving.
let sawRoundCome = false;
/** @type {number[]} */
const roundsSeconds = [];

/** @param {string} selector */
const part = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
/** @param {string} flag */
const boardIs = (flag) => flag in part("main").dataset;

function endsAt() {
  return Number(part("main").dataset.endsAt) || null;
}

function nextPause() {
  const end = endsAt();
  return pause({
    reach,
    closed: boardIs("closed"),
    tableIn: boardIs("tableIn"),
    timed: boardIs("timed"),
    secondsLeft: end === null ? null : secondsLeft(end, serverNow()),
    secondsUnchanged: (Date.now() - changedAt) / 1000,
    secondsInRound: (Date.now() - roundCameAt) / 1000,
    roundsSeconds,
  });
}

function layOut() {
  const screens = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-screen]"));
  screens.forEach((screen, index) => (screen.hidden = index !== turns % screens.length));
  part("#sound").hidden = canRing() || !(boardIs("timed") || boardIs("endsAt"));
  fitText();
}

/** @param {number | null} seconds */
function showClock(seconds) {
  if (seconds === null) return;
  const clock = part("#clock");
  const before = clock.textContent || "";
  const face = seconds ? clockFace(seconds) : "Time’s up!";
  if (face === before) return;
  clock.textContent = face;
  clock.classList.toggle("ending", seconds <= ENDING_SECONDS);
  clock.classList.toggle("over", seconds === 0);
  if (face.length !== before.length) fitText();
}

/** @param {string} html */
function changed(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html").querySelector("main");
  if (!fresh || fresh.dataset.version !== part("main").dataset.version) {
    location.reload();
    return;
  }
  if (fresh.dataset.round !== part("main").dataset.round) {
    if (sawRoundCome) roundsSeconds.push((Date.now() - roundCameAt) / 1000);
    sawRoundCome = true;
    roundCameAt = Date.now();
  }
  part("main").replaceWith(fresh);
  changedAt = Date.now();
  tick();
}

/** @param {import("../shared/poll.js").Reach} now */
function reached(now) {
  reach = now;
  if (reach === "ok") reachedAt = Date.now();
  const notice = staleNotice(reach, (Date.now() - reachedAt) / 1000);
  part("#stale").textContent = notice;
  part("#stale").hidden = !notice;
  layOut();
}

function turnPage() {
  turns += 1;
  layOut();
}

function turnBellOn() {
  allowBell().then(layOut);
}

part("#unloaded").remove();
document.body.classList.add("fitted");
layOut();
stayAwake();
const tick = countdown({ endsAt, show: showClock, ring });
setInterval(turnPage, PAGE_TURN_MS);
window.addEventListener("resize", layOut);
document.addEventListener("click", turnBellOn);
document.addEventListener("keydown", turnBellOn);
// It rings once, so that the host can set the volume.
part("#sound button").addEventListener("click", () => allowBell().then(ring));
// After a reload, some browsers remember that sound was allowed.
if (boardIs("timed")) turnBellOn();
// The first answer brings the server's clock.
poller({ url: () => location.pathname, seconds: nextPause, changed, reached }).check();
