// The reducer's steps that fill and empty the outbox.
import { seenQuery } from "./outbox.js";
import { inStep, needsAsking } from "./seats.js";
import { credited, isUntouched, samePlace } from "./tally.js";

/**
 * @typedef {import("./state.js").State} State
 * @typedef {(state: State, action: any) => State} Step
 */

export const letterOf = (state, action) => state.outbox.find((letter) => letter.id === action.letterId);
const without = (state, letter) => ({ ...state, outbox: state.outbox.filter((each) => each !== letter) });
const isFor = (one, other) => Boolean(one) && samePlace(one, other) && one.table === other.table;

/** @type {(state: State, place: import("./tally.js").Place) => State} */
export function withStart(state, { game, round }) {
  const place = { game, round };
  if (state.started && samePlace(state.started, place)) return state;
  /** @type {import("./state.js").Letter} */
  const letter = { id: `start/${game}/${round}`, kind: "start", draft: place, body: {} };
  return { ...state, started: place, outbox: [...state.outbox, letter] };
}

/** A newer report about a bunco replaces one that still waits. */
function withReport(state, draft, tap, player) {
  const { game, round, table } = draft;
  const body = { id: tap.id, at: tap.at, player, rolled_in: { game, round, table } };
  const others = state.outbox.filter((letter) => letter.kind !== "traveller" || letter.body.id !== tap.id);
  const letter = { id: [tap.id, player, game, round].join("/"), kind: "traveller", body };
  return { ...state, outbox: [...others, letter] };
}

/** @type {(state: State) => State} Each tapped bunco hands the traveller over, and reseating corrects that. */
export function withBuncosReported(state) {
  if (!state.draft) return state;
  const [next, draft] = reporting(state, state.draft);
  return { ...next, draft };
}

/** @returns {[State, import("./tally.js").Draft]} */
export function reporting(state, draft) {
  const taps = [];
  for (const tap of draft.taps) {
    const roller = tap.nobodys ? null : credited(draft.seats, tap.seat, state.progress.rules);
    const isNews = tap.id && (tap.roller ?? null) !== roller;
    if (isNews) state = withReport(state, draft, tap, roller);
    taps.push(isNews ? { ...tap, roller } : tap);
  }
  return [state, { ...draft, taps }];
}

/** @returns {State} */
export function withBuncosTakenBack(state, draft, taps) {
  return taps.filter((tap) => tap.roller).reduce((next, tap) => withReport(next, draft, tap, null), state);
}

/** @type {Step} */
export function retry(state) {
  // Two results for one table need a choice, which trying again must not make.
  const again = (letter) => (letter.refusal?.etag ? letter : { ...letter, refusal: null });
  return { ...state, outbox: state.outbox.map(again) };
}

function resultDelivered(state, { draft }, answer) {
  const { progress } = state;
  const isIn = (table) => samePlace(draft, progress) && table === draft.table;
  const still_out = progress.still_out.filter((table) => !isIn(table));
  const last = state.last && isFor(state.last, draft) ? { ...state.last, etag: answer.etag } : state.last;
  return { ...state, last, warnings: answer.warnings ?? [], progress: { ...progress, still_out } };
}

/** The next result for that table may be the very one that was removed, which takes the removal's ETag. */
function removalDelivered(state, letter, { etag }) {
  const follows = (each) => each.kind === "result" && isFor(each.draft, letter.draft);
  const outbox = state.outbox.map((each) => (follows(each) ? { ...each, etag } : each));
  const draft = state.draft && isFor(state.draft, letter.draft) ? { ...state.draft, etag } : state.draft;
  return { ...state, outbox, draft };
}

/** The receipt and who goes where both follow what is stored. */
function withStoredResult(state, result) {
  const seats = result ? [...result.a.players, ...result.b.players] : state.last.seats;
  // Her taps are no way back to a result that someone else has written.
  const etag = result?.etag === state.last.etag ? state.last.etag : undefined;
  return { ...state, last: { ...state.last, seats, sent: result, etag }, warnings: result?.warnings ?? [] };
}

function startDelivered(state, { game, round, seating, earlier_seats = {} }) {
  const { progress } = state;
  const isNamed = (player) => progress.people.some((person) => person.id === player);
  const allNamed = [seating.map(({ a, b }) => [a, b]), Object.values(earlier_seats)].flat(3).every(isNamed);
  if (!samePlace({ game, round }, progress) || !allNamed) return state;
  return { ...state, progress: { ...progress, seating, earlier_seats } };
}

/** The result goes again by itself, unless the news puts something in doubt. */
function toldOfSeats(state, letter, news) {
  const { progress } = state;
  const strangers = news.people.filter(({ id }) => !progress.people.some((person) => person.id === id));
  const next = { ...state, progress: { ...progress, people: [...progress.people, ...strangers] } };
  // Only now does a table that ran ahead learn who may have stood in.
  const draft = letter.draft.aheadSince ? { ...letter.draft, vouched: [] } : letter.draft;
  const again = { ...inStep(draft, news, progress.rules), aheadSince: null };
  const goesAgain = !needsAsking(draft, news, progress.rules) && seenQuery(again) !== seenQuery(draft);
  return changed(next, letter, goesAgain ? { draft: again } : { draft, refusal: news });
}

/** @type {(step: (state: State, letter: any, action: any) => State) => Step} Another tab may have dealt with it. */
const aboutLetter = (step) => (state, action) => {
  const letter = letterOf(state, action);
  return letter ? step(state, letter, action) : state;
};

export const changed = (state, letter, change) => ({
  ...state,
  outbox: state.outbox.map((each) => (each === letter ? { ...letter, ...change } : each)),
});

/** @type {Record<string, Step>} */
export const LETTER_STEPS = {
  retry,

  delivered: aboutLetter((state, letter, { answer }) => {
    const next = without(state, letter);
    if (letter.kind === "result") return resultDelivered(next, letter, answer);
    if (letter.kind === "removal") return removalDelivered(next, letter, answer);
    return letter.kind === "start" ? startDelivered(next, answer) : next;
  }),

  refused: aboutLetter((state, letter, { answer }) => {
    // These hold nothing that was tapped. The table's result begins the round too, or meets the one that stayed.
    if (letter.kind === "start" || letter.kind === "removal") return without(state, letter);
    return answer.seats ? toldOfSeats(state, letter, answer) : changed(state, letter, { refusal: answer });
  }),

  useMine: aboutLetter((state, letter) =>
    changed(state, letter, { etag: letter.refusal?.etag ?? letter.etag, refusal: null }),
  ),

  keepTheirs: aboutLetter((state, letter) => {
    const next = without(state, letter);
    if (!letter.refusal || !isFor(state.last, letter.draft)) return next;
    return withStoredResult(next, letter.refusal.stored);
  }),

  discard: aboutLetter((state, letter) => {
    const next = without(state, letter);
    if (letter.kind !== "result") return next;
    const last = isFor(state.last, letter.draft) ? null : state.last;
    return withBuncosTakenBack({ ...next, last }, letter.draft, letter.draft.taps);
  }),

  takeBack: aboutLetter((state, letter) => {
    if (state.draft && !isUntouched(state.draft)) return state;
    const draft = { ...letter.draft, reseated: true };
    return { ...without(state, letter), draft, table: draft.table, last: null };
  }),

  /** The result is stored already, so it is removed, and the night waits for this table again. */
  unfinish(state, { id }) {
    if (!state.last?.etag || state.draft) return state;
    const { etag, ...finished } = state.last;
    /** @type {import("./state.js").Letter} */
    const letter = { id, kind: "removal", draft: finished, body: {}, etag };
    const draft = { ...finished, reseated: true, stays: true };
    return { ...state, outbox: [...state.outbox, letter], draft, last: null, warnings: [] };
  },

  /** The result as it is stored now, which may have been corrected or voided elsewhere. */
  reread(state, { draft, result }) {
    if (!state.last || !isFor(state.last, draft)) return state;
    return withStoredResult(state, result);
  },
};
