// Which screen a state calls for, what the status line says, and whether news is worth a request.
import {
  closedView,
  keptResults,
  letterToAskAbout,
  nextView,
  noticeView,
  pickView,
  playedOutView,
  refusedView,
  waitView,
} from "./between_views.js";
import { behindView, rollOffView, scoreView, seatsView } from "./round_views.js";
import { isBehind, latestNews, needsAsking, seatsAt } from "./seats.js";
import { newSeatingView } from "./seats_question.js";
import { isLater, samePlace } from "./tally.js";

/** @typedef {import("./state.js").State} State */

const TROUBLE = {
  offline: "No connection. Taps are kept on this phone.",
  portal: "This Wi-Fi wants you to sign in. Open any web page in a new tab. Taps are kept on this phone.",
  busy: "The service is not answering just now. Taps are kept on this phone.",
  revoked: "This scorer link no longer works. Ask the host for the new one; your taps are kept.",
  deleted: "This night has been deleted. Ask the host; your taps are kept.",
  closed: "The night is finished. Ask the host to reopen it; your taps are kept.",
};

/** @type {(state: State, reach: string) => string} What stands between the taps and the service. */
export function obstacle({ progress, draft }, reach) {
  return reach === "ok" && progress.closed && draft ? "closed" : reach;
}

/** @type {(state: State) => (state: any, page: string) => import("./parts.js").Part} */
export function viewOf(state) {
  const { progress, draft, last } = state;
  if (state.notice) return noticeView;
  if (letterToAskAbout(state)) return refusedView;
  if (draft) return draftView(draft, progress);
  if (progress.closed) return closedView;
  if (progress.played_out && !keptResults(state).length) return playedOutView;
  if (last && !keptResults(state).length && isLater(progress, last)) return nextView;
  return last || seatsAt(progress, state.table) ? waitView : pickView;
}

/** @type {(state: State) => string} It changes whenever the same button would mean something else. */
export function screenName(state) {
  const { progress, draft, table } = state;
  const view = viewOf(state);
  let subject = [progress.game, progress.round, progress.seating];
  if (draft) subject = [draft.game, draft.round, view === seatsView || draft.seats, draft.rolledBy];
  if (view === refusedView) subject = [letterToAskAbout(state).id, letterToAskAbout(state).draft?.rolledBy];
  return JSON.stringify([view.name, table, subject]);
}

function draftView(draft, progress) {
  if (isBehind(draft, progress)) return behindView;
  // While she chooses seats for a round that the service had not seated, the real ones come first.
  if (draft.seating && !draft.byHand) return seatsView;
  if (needsAsking(draft, latestNews(draft, progress), progress.rules)) return newSeatingView;
  if (draft.seating) return seatsView;
  return draft.rollOff ? rollOffView : scoreView;
}

/** @type {(reach: string, keeps: boolean, reloads: boolean) => string} */
export function statusWords(reach, keeps, reloads) {
  if (!keeps) return `${TROUBLE[reach]?.split(". ")[0].concat(". ") ?? ""}This browser cannot keep taps. Do not reload.`;
  if (reach === "offline" && !reloads) return `${TROUBLE.offline} Do not reload.`;
  return TROUBLE[reach] ?? "";
}

/** @type {(state: State, reach: string) => boolean} */
export function wantsNews({ progress, draft }, reach) {
  if (reach === "revoked") return false;
  if (reach !== "ok") return true; // so that the warning goes when the trouble does
  return !progress.closed || Boolean(draft); // her taps wait for a reopening
}

/** @type {(state: State) => number | null} */
export function timerEnd({ progress, draft }) {
  if (!progress.timer || progress.closed || (draft && !samePlace(draft, progress))) return null;
  return Date.parse(progress.timer.ends_at);
}
