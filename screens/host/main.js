// The host's page follows the night: it loads again when the round, its seats or its tables change.
import { poller } from "../shared/poll.js";
import { runTimer } from "./timer.js";

const FOLLOW_SECONDS = 5;
const SHOWN = ["game", "round", "begun", "seating", "still_out", "timer", "closed", "played_out"];

const timer = document.querySelector("[data-ends-at]");
if (timer instanceof HTMLElement) runTimer(timer);

const folds = () => [...document.querySelectorAll("details")];
const titleOf = (fold) => fold.querySelector("summary").textContent;
const wereOpen = JSON.parse(sessionStorage.getItem("folds") ?? "[]");
sessionStorage.removeItem("folds");
for (const fold of folds()) fold.open ||= wereOpen.includes(titleOf(fold));

function loadAgain() {
  sessionStorage.setItem("folds", JSON.stringify(folds().filter((fold) => fold.open).map(titleOf)));
  // Or a page that answered a form would send it again.
  history.replaceState(null, "", location.href);
  location.reload();
}

/** @param {HTMLElement} night */
function follow(night) {
  const picked = (text) => JSON.stringify(SHOWN.map((field) => JSON.parse(text)[field]));
  const drawn = picked(night.dataset.progress);
  let isBehind = false;
  // What she has begun to fill in is about the round that she saw, so then she is only told.
  let isFillingIn = false;
  document.addEventListener("input", () => (isFillingIn = true));
  poller({
    url: () => night.dataset.follow ?? "",
    seconds: () => FOLLOW_SECONDS,
    changed: (text) => (isBehind = picked(text) !== drawn),
    reached(reach) {
      night.hidden = !(isBehind && isFillingIn);
      if (isBehind && reach === "ok" && !isFillingIn) loadAgain();
    },
  });
}

const night = document.querySelector("[data-follow]");
if (night instanceof HTMLElement) follow(night);
