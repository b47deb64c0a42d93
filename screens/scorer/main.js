// The scorekeeper's page: joins the store, the screen, the connection and the bell.
import { stayAwake } from "../shared/awake.js";
import { allowBell, ring } from "../shared/bell.js";
import { clockFace, countdown, noteServerTime, serverNow } from "../shared/countdown.js";
import { connect } from "./connection.js";
import { painter } from "./dom.js";
import { forgetPastEvenings } from "./past_evenings.js";
import { obstacle, screenName, statusWords, timerEnd, viewOf } from "./screen.js";
import { openStore } from "./store.js";
import { bellHasRung, isUntouched } from "./tally.js";

// A slow network never holds up the table for long.
const NEWS_PATIENCE_MS = 1500;
// The host may have restarted the timer while this phone was not asking.
const LAST_LOOK_SECONDS = 5;

const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const root = element("scorer");
const given = /** @type {Record<string, string>} */ (root.dataset);
const store = openStore(() => localStorage, given.storage);
store.dispatch({ type: "loaded", progress: JSON.parse(given.progress), heardAt: Number(given.now) });
noteServerTime(Date.now() + store.state.serverAhead, Date.now(), Date.now());
openTableOfLink();

const paint = painter(root, act);
const connection = connect(store, given.api, () => draw());
let shownSeconds = null;

function openTableOfLink() {
  const table = Number(new URLSearchParams(location.search).get("table"));
  if (!Number.isInteger(table) || table < 1) return;
  store.dispatch({ type: "pick", table });
  // She may move on to another table, and reload there.
  history.replaceState(null, "", location.pathname);
}

function say(id, words) {
  if (element(id).textContent !== words) element(id).textContent = words;
  element(id).hidden = !words;
}

function draw(isShown = false) {
  const { state } = store;
  const view = viewOf(state);
  const inTheWay = obstacle(state, connection.reach());
  say("status", statusWords(inTheWay, store.keeps, Boolean(navigator.serviceWorker?.controller)));
  paint(view(state, given.page), screenName(state), isShown);
}

function showTimer(seconds) {
  if (seconds === LAST_LOOK_SECONDS && shownSeconds !== seconds) connection.check();
  shownSeconds = seconds;
  if (seconds === null) say("timer", "");
  else say("timer", seconds ? clockFace(seconds) : "Time’s up!");
}

async function act(action) {
  allowBell();
  if (action.confirm && !confirm(action.confirm)) return;
  // She has not seen what another tab did, so nothing is sent or tapped on top of it.
  if (store.sync()) return draw();
  if (action.news) {
    await Promise.race([connection.check(), new Promise((done) => setTimeout(done, NEWS_PATIENCE_MS))]);
  }
  const before = store.state.draft;
  const id = `${Date.now()}-${Math.random().toString(36).slice(2)}`;
  store.dispatch({ ...action, id, at: new Date(serverNow()).toISOString() });
  draw(action.type === "type");
  connection.acted();
  const { draft, progress } = store.state;
  if (!before || !draft) return;
  if (isUntouched(before) && !isUntouched(draft)) connection.check(); // the host may have seated a latecomer
  if (action.type === "tap" && bellHasRung(draft, progress.rules) && !bellHasRung(before, progress.rules)) ring();
}

addEventListener("storage", () => {
  store.sync();
  draw();
});
document.addEventListener("click", allowBell);
draw();
countdown({ endsAt: () => timerEnd(store.state), show: showTimer, ring });
stayAwake();
// Only HTTPS has service workers. Without one, all but a reload works offline.
navigator.serviceWorker
  ?.register(given.worker, { scope: location.pathname })
  .then(({ scope }) => forgetPastEvenings(caches, navigator.serviceWorker, scope, Number(given.now)))
  .catch(() => undefined);
