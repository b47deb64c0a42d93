// What each action does: a state in, a new state out. The time and new ids come with the action.
import { LETTER_STEPS, changed, letterOf, reporting, retry, withBuncosReported, withBuncosTakenBack, withStart } from "./letters.js";
import {
  earlierSeats,
  inStep,
  isBehind,
  latestNews,
  needsAsking,
  seatsAt,
  sidesAfter,
  withAnswer,
  withSeatsCorrected,
  withSeatsSettled,
} from "./seats.js";
import { GHOST, SEATS, isLater, isUntouched, placeAfter, report, samePlace, tally } from "./tally.js";

/**
 * @typedef {import("./state.js").State} State
 * @typedef {import("./tally.js").Draft} Draft
 */

/** @type {(state: State, action: any) => State} */
export function reduce(state, action) {
  let next = state;
  if (action.type in STEPS) next = STEPS[action.type](state, action);
  else if (!(action.type in DRAFT_STEPS)) throw new Error(`No such action: ${action.type}`);
  else if (state.draft) next = DRAFT_STEPS[action.type](state, state.draft, action);
  return withBuncosReported(followingTheEvening(next));
}

/** @returns {Draft} */
function newDraft({ game, round }, table, seats) {
  return { game, round, table, seats, suggested: seats, taps: [] };
}

/** @type {(state: State) => State} Until it is touched, a draft is whatever its table is to play. */
function followingTheEvening(state) {
  const { progress, table, draft } = state;
  if (draft && !isUntouched(draft)) return { ...state, draft: inStep(draft, latestNews(draft, progress), progress.rules) };
  const isKept = (letter) =>
    letter.kind === "result" && samePlace(letter.draft, progress) && letter.draft.table === table;
  const isToPlay = !progress.closed && !progress.played_out && progress.still_out.includes(table) && !state.outbox.some(isKept);
  const seats = seatsAt(progress, table);
  if (!isToPlay || !seats || state.last) return { ...state, draft: null };
  return { ...state, draft: { ...newDraft(progress, table, seats), changes: earlierSeats(progress, table).length } };
}

/** The service no longer names who has left, but she may still have a seat or a bunco on this phone. */
function withLeaversNamed(state, progress) {
  const drafts = [state.draft, state.last, ...state.outbox.map((letter) => letter.draft)];
  const inLetters = state.outbox.flatMap(({ body, refusal }) => [body.player, ...(refusal?.missed ?? []).flat()]);
  const held = [...drafts.flatMap((draft) => draft?.seats ?? []), ...inLetters];
  const isLeaver = ({ id }) => held.includes(id) && !progress.people.some((person) => person.id === id);
  const leavers = state.progress?.people.filter(isLeaver) ?? [];
  return { ...progress, people: [...progress.people, ...leavers] };
}

const edited = (state, change) => ({ ...state, draft: { ...state.draft, ...change } });

/** The question is about the round on the screen, or about a result that was kept while the seats changed. */
const aboutSeats = (change) => (state, action) => {
  const letter = letterOf(state, action);
  if (letter) return changed(state, letter, { draft: change(letter.draft, action) });
  return state.draft && !action.letterId ? edited(state, change(state.draft, action)) : state;
};

/** @type {Record<string, import("./letters.js").Step>} */
const STEPS = {
  ...LETTER_STEPS,

  heard(state, { progress, heardAt, serverAhead = state.serverAhead }) {
    const next = { ...state, progress: withLeaversNamed(state, progress), heardAt, serverAhead };
    const isReopened = state.progress?.closed && !progress.closed;
    return isReopened ? retry(next, {}) : next;
  },

  /** A page from a cache may be older than what the phone has heard since. */
  loaded: (state, action) => (action.heardAt < state.heardAt ? state : STEPS.heard(state, action)),

  pick(state, { table }) {
    const { draft } = state;
    if (table === state.table) return state;
    if (!draft || isUntouched(draft)) return { ...state, table, draft: null, last: null };
    return { ...state, notice: `This phone is still scoring table ${draft.table}. Finish or clear that first.` };
  },

  start(state, { seen, table = state.table }) {
    if (!state.last) return state;
    const isAsSeen = seen === JSON.stringify([state.progress.game, state.progress.round, state.progress.seating]);
    if (!isAsSeen) return { ...state, last: { ...state.last, changed: true } };
    return withStart({ ...state, table, last: null, warnings: [] }, state.progress);
  },

  startAnyway(state) {
    if (state.draft) return state;
    const kept = state.outbox.filter((letter) => letter.kind === "result").map((letter) => letter.draft);
    const scored = [state.last, ...kept].filter((draft) => draft?.table === state.table);
    const latest = scored.reduce((one, other) => (isLater(other, one) ? other : one), state.progress);
    const seats = state.last?.seats ?? SEATS.map(() => GHOST);
    const draft = newDraft(placeAfter(latest, state.progress.rules), state.table, seats);
    const aheadSince = new Date(state.heardAt).toISOString();
    return { ...state, warnings: [], draft: { ...draft, seating: true, reseated: true, byHand: true, aheadSince } };
  },

  rolledBy: aboutSeats((draft, { roll, roller }) => withAnswer(draft, roll, roller)),
  askAgain: aboutSeats((draft) => ({ ...draft, rolledBy: {} })),

  settleSeats(state, action) {
    const { rules } = state.progress;
    const letter = letterOf(state, action);
    const before = action.letterId ? letter?.draft : state.draft;
    if (!before) return state;
    const settled = { ...withSeatsSettled(before, action.news, action.chosen, rules), seating: false };
    if (!letter) return { ...state, draft: settled };
    const [next, draft] = reporting(state, { ...settled, aheadSince: null });
    const { winner } = letter.body;
    const body = report(draft, rules, sidesAfter(before.seats, draft.seats)[winner] ?? winner);
    const isLast = state.last && samePlace(state.last, draft) && state.last.table === draft.table;
    const last = isLast ? { ...draft, sent: body } : state.last;
    return changed({ ...next, last }, letter, { draft, body, refusal: null });
  },

  scoreAgain: (state) => ({ ...state, last: null }),
  noted: (state) => ({ ...state, notice: null }),
};

/** @type {Record<string, (state: State, draft: Draft, action: any) => State>} */
const DRAFT_STEPS = {
  tap(state, draft, { kind, seat, id, at }) {
    if (draft.typed) return state;
    const tap = kind === "buncos" ? { kind, seat, id, at } : { kind, seat };
    return edited(withStart(state, draft), { taps: [...draft.taps, tap] });
  },

  undo(state, draft) {
    return edited(withBuncosTakenBack(state, draft, draft.taps.slice(-1)), { taps: draft.taps.slice(0, -1) });
  },

  startOver: (state, draft) => ({ ...withBuncosTakenBack(state, draft, draft.taps), draft: null }),

  typeTotals(state, draft) {
    const totals = tally(draft, state.progress.rules);
    const aside = draft.taps.filter((tap) => tap.nobodys);
    const isBlank = !draft.taps.length && !draft.typed;
    return edited(withStart(state, draft), { typed: isBlank ? { ...totals, points: {} } : { aside, ...totals } });
  },

  type(state, draft, { kind, key, value }) {
    if (!draft.typed) return state;
    const counts = { ...draft.typed[kind], [key]: Number(value) };
    if (value === "") delete counts[key];
    return edited(state, { typed: { ...draft.typed, [kind]: counts } });
  },

  backToTaps: (state) => edited(state, { typed: null, blank: false }),
  changeSeats: (state) => edited(state, { seating: true }),
  backToScore: (state) => edited(state, { seating: false, rollOff: false }),
  stayInRound: (state) => edited(state, { stays: true }),

  /** Choosing someone who sits here already swaps the two. */
  seat(state, draft, { index, value }) {
    const seats = [...draft.seats];
    if (value !== GHOST && seats.includes(value)) seats[seats.indexOf(value)] = seats[index];
    seats[index] = value;
    return edited(state, withSeatsCorrected(draft, seats));
  },

  moveToRound(state, draft) {
    const { game, round } = state.progress;
    const seats = seatsAt(state.progress, draft.table);
    if (!seats) return state;
    const moved = withSeatsCorrected(draft, seats);
    // Its buncos are reported again, with their new round.
    const taps = moved.taps.map((tap) => ({ ...tap, roller: null }));
    const next = withBuncosTakenBack(withStart(state, state.progress), draft, draft.taps);
    const changes = earlierSeats(state.progress, draft.table).length;
    return edited(next, { ...moved, taps, game, round, suggested: seats, changes, etag: undefined });
  },

  finish(state, draft, { id, winner }) {
    const { progress } = state;
    const { a, b } = tally(draft, progress.rules).points;
    const blank = a === undefined || b === undefined;
    const rollOff = !blank && a === b && !winner;
    const done = { ...draft, blank, rollOff };
    const isInDoubt = needsAsking(draft, latestNews(draft, progress), progress.rules) || isBehind(draft, progress);
    if (blank || rollOff || isInDoubt) return edited(state, done);
    const body = report(draft, progress.rules, a === b ? winner : undefined);
    /** @type {import("./state.js").Letter} */
    const letter = { id, kind: "result", draft: done, body, etag: draft.etag };
    return { ...state, outbox: [...state.outbox, letter], last: { ...done, sent: body, etag: undefined }, draft: null, warnings: [] };
  },
};
