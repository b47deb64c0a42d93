// The arithmetic of one table's round. tests/game/tally_cases.json holds it to the server's.

/**
 * @typedef {{game: number, round: number}} Place
 * @typedef {Record<string, number>} Counts
 * @typedef {{points: Counts, buncos: Counts, mini_buncos: Counts, aside?: any[]}} Totals
 *
 * @typedef {object} Tap
 * @property {"one" | "two" | "wipeout" | "buncos" | "mini_buncos"} kind
 * @property {string} seat
 * @property {string} [side] that has its points, even if its roller has changed teams since
 * @property {string} [id] of a bunco's traveller report
 * @property {string} [at]
 * @property {string | null} [roller] whom that report names
 * @property {boolean} [nobodys] whoever rolled it has no seat here now
 * @property {string | null} [owner] whose it is then
 *
 * @typedef {object} Draft one table's round on this phone
 * @property {number} game
 * @property {number} round
 * @property {number} table
 * @property {string[]} seats
 * @property {string[]} suggested the service's seats, as this phone last answered them
 * @property {number} [changes] how many changes of seats the table had had by then
 * @property {string | null} [aheadSince] the last news before it was begun by hand, until the service has been asked
 * @property {boolean} [keptOwn] against the service's, so a later bunco may be that of someone who is not on the phone
 * @property {string[]} [vouched] the rolls that she has answered for
 * @property {Tap[]} taps
 * @property {Totals | null} [typed]
 * @property {boolean} [reseated]
 * @property {boolean} [byHand] begun before the service had seats for it
 * @property {Record<string, string>} [rolledBy] her answers about the rolls in seats that have changed
 * @property {string} [etag] of this table's stored result, or of its removal
 * @property {boolean} [stays] in its round, though the evening has gone on
 * @property {boolean} [seating] its seats are being chosen
 * @property {boolean} [rollOff]
 * @property {boolean} [blank] a total is missing
 */

export const SEATS = ["a1", "a2", "b1", "b2"];
export const GHOST = "ghost";

/** @type {(one: Place, other: Place) => boolean} */
export const samePlace = (one, other) => one.game === other.game && one.round === other.round;
/** @type {(one: Place, other: Place) => boolean} */
export const isLater = (one, other) => (one.game - other.game || one.round - other.round) > 0;

/** @type {(place: Place, rules: any) => Place} */
export function placeAfter({ game, round }, rules) {
  return round === rules.targets.length ? { game: game + 1, round: 1 } : { game, round: round + 1 };
}

/** @type {(draft: Draft, rules: any) => Totals} */
export function tally(draft, rules) {
  if (draft.typed) return draft.typed;
  const worth = { one: 1, two: 2, mini_buncos: rules.mini_bunco_points, buncos: rules.bunco_points };
  const total = { points: { a: 0, b: 0 }, buncos: {}, mini_buncos: {} };
  for (const { kind, seat, side = seat[0], nobodys } of draft.taps) {
    if (kind === "wipeout") total.points[side] = 0;
    else total.points[side] += worth[kind];
    if (kind in total && !nobodys) total[kind][seat] = (total[kind][seat] ?? 0) + 1;
  }
  return total;
}

/**
 * Whose bunco it is. A ghost's goes to its partner, or to nobody.
 * @type {(seats: string[], seat: string, rules: any) => string | null}
 */
export function credited(seats, seat, rules) {
  const index = SEATS.indexOf(seat);
  const forPartner = seats[index] === GHOST && rules.ghost_buncos === "partner";
  const player = seats[forPartner ? index ^ 1 : index];
  return player === GHOST ? null : player;
}

/** @param {Draft} draft */
export function isUntouched(draft) {
  return !draft.taps.length && !draft.typed && !draft.reseated && !draft.seating && !draft.rollOff;
}

/** @type {(draft: Draft, rules: any) => boolean} */
export function bellHasRung(draft, rules) {
  const { a, b } = tally(draft, rules).points;
  return draft.table === 1 && !draft.typed && !rules.timed_rounds && Math.max(a, b) >= rules.bell_points;
}

/**
 * Counts go by seat, so that the server can tell two ghosts apart.
 * @param {Draft} draft
 */
export function report(draft, rules, winner) {
  const { points, buncos, mini_buncos } = tally(draft, rules);
  const a = { players: draft.seats.slice(0, 2), points: points.a };
  const b = { players: draft.seats.slice(2), points: points.b };
  return { a, b, buncos, mini_buncos, winner };
}
