// Changing a draft's seats, so that what was rolled stays with who rolled it.
import { GHOST, SEATS, credited, isLater, samePlace, tally } from "./tally.js";

/** @typedef {import("./tally.js").Draft} Draft */

/** @returns {string[] | null} */
export function seatsAt(progress, table) {
  const seats = progress.seating.find((each) => each.table === table);
  return seats ? [...seats.a, ...seats.b] : null;
}

/** The evening has gone on to a later round, so this table's result is in already, or was given up on. */
export function isBehind(draft, progress) {
  return !draft.stays && isLater(progress, draft);
}

const teamsOf = (seats) => String([seats.slice(0, 2), seats.slice(2)].map((team) => team.sort().join("+")).sort());

/** The seats that the service has given this table since, unless the phone has answered them. */
export function newSeating(draft, progress) {
  if (!samePlace(draft, progress) || !progress.still_out.includes(draft.table)) return null;
  const seats = seatsAt(progress, draft.table);
  const known = [draft.suggested, draft.seats].map(teamsOf);
  return !seats || known.includes(teamsOf(seats)) ? null : seats;
}

/**
 * @typedef {object} Roll one bunco or mini
 * @property {string} kind
 * @property {string} seat
 * @property {number} nth among those of its kind in its seat
 * @property {string} tappedFor who sits there on this phone
 * @property {string} seated who sits there in the new seating
 */

/** @type {(draft: Draft, seats: string[], rules: any) => Roll[]} */
function rollsOf(draft, seats, rules) {
  const totals = tally(draft, rules);
  const side = sidesAfter(draft.seats, seats);
  const rolls = [];
  for (const kind of ["buncos", "mini_buncos"]) {
    for (const [seat, count] of Object.entries(totals[kind])) {
      const tappedFor = draft.seats[SEATS.indexOf(seat)];
      const seated = seats[SEATS.indexOf(side[seat[0]] + seat[1])];
      for (let nth = 0; nth < count; nth++) rolls.push({ kind, seat, nth, tappedFor, seated });
    }
  }
  return rolls;
}

/** An answer holds for one new seating only. */
const questionOf = ({ kind, seat, nth, seated }) => [kind, seat, nth, seated].join("/");

/** The next bunco or mini in a changed seat. The phone cannot know whether it came before the change. */
export function rollInDoubt(draft, seats, rules) {
  const isOpen = (roll) => roll.tappedFor !== roll.seated && !draft.rolledBy?.[questionOf(roll)];
  return rollsOf(draft, seats, rules).find(isOpen);
}

/** @type {(draft: Draft, roll: Roll, player: string) => Draft} */
export function withAnswer(draft, roll, player) {
  return { ...draft, rolledBy: { ...draft.rolledBy, [questionOf(roll)]: player } };
}

/** Whom a roll counts for, going by her answer. */
function ownerOf(draft, roll, seats, rules) {
  const player = draft.rolledBy?.[questionOf(roll)] ?? roll.tappedFor;
  if (player === roll.tappedFor) return credited(draft.seats, roll.seat, rules);
  return credited(seats, sidesAfter(draft.seats, seats)[roll.seat[0]] + roll.seat[1], rules);
}

/** Who has a bunco or a mini here, and has no seat among the `chosen` to keep it in. */
export function rollersLeftOut(draft, seats, chosen, rules) {
  const rollers = new Set(rollsOf(draft, seats, rules).map((roll) => ownerOf(draft, roll, seats, rules)));
  return [...rollers].filter((player) => player && !chosen.includes(player));
}

/**
 * The scorekeeper says who sat here all along, so a name that is replaced hands its buncos to the new one.
 * @type {(draft: Draft, seats: string[]) => Draft}
 */
export function withSeatsCorrected(draft, seats) {
  return moved(draft, seats, (_kind, seat) => seatOf(draft.seats[SEATS.indexOf(seat)], seats) ?? seat);
}

/**
 * Her answer to the service's new `seats`: the `chosen` are those, or the phone's own. Nobody inherits a bunco.
 * @type {(draft: Draft, seats: string[], chosen: string[], rules: any) => Draft}
 */
export function withSeatsSettled(draft, seats, chosen, rules) {
  const rolls = rollsOf(draft, seats, rules);
  const settled = moved(draft, chosen, (kind, seat, nth) => {
    const roll = rolls.find((each) => each.kind === kind && each.seat === seat && each.nth === nth);
    const owner = roll ? ownerOf(draft, roll, seats, rules) : credited(draft.seats, seat, rules);
    return credited(chosen, seat, rules) === owner ? seat : seatOf(owner, chosen);
  });
  return { ...settled, suggested: seats, rolledBy: {} };
}

function seatOf(player, seats) {
  return player === GHOST ? null : (SEATS[seats.indexOf(player)] ?? null);
}

/** @type {(draft: Draft, seats: string[], newSeat: (kind: string, seat: string, nth: number) => string | null) => Draft} */
function moved(draft, seats, newSeat) {
  const side = sidesAfter(draft.seats, seats);
  const taps = draft.taps.map((tap, index) => {
    const withTeam = { ...tap, seat: side[tap.seat[0]] + tap.seat[1] };
    if (!tap.kind.endsWith("buncos") || tap.nobodys) return withTeam;
    const isAlike = (other) => other.kind === tap.kind && other.seat === tap.seat && !other.nobodys;
    const seat = newSeat(tap.kind, tap.seat, draft.taps.slice(0, index).filter(isAlike).length);
    return seat ? { ...tap, seat } : { ...withTeam, nobodys: true };
  });
  const { typed } = draft;
  if (!typed) return { ...draft, seats, taps, reseated: true };
  const points = Object.fromEntries(Object.entries(typed.points).map(([team, count]) => [side[team], count]));
  const counts = (kind) => movedCounts(typed[kind], (seat, nth) => newSeat(kind, seat, nth));
  const totals = { points, buncos: counts("buncos"), mini_buncos: counts("mini_buncos") };
  return { ...draft, seats, taps, typed: totals, reseated: true };
}

function movedCounts(counts, newSeat) {
  /** @type {Record<string, number>} */
  const after = {};
  for (const [old, count] of Object.entries(counts)) {
    for (let nth = 0; nth < count; nth++) {
      const seat = newSeat(old, nth);
      if (seat) after[seat] = (after[seat] ?? 0) + 1;
    }
  }
  return after;
}

/** What each team is called in the new seating. */
export function sidesAfter(before, after) {
  const stayers = before.filter((player) => player !== GHOST && after.includes(player));
  const crossed = (player) => before.indexOf(player) < 2 !== after.indexOf(player) < 2;
  return stayers.length > 1 && stayers.every(crossed) ? { a: "b", b: "a" } : { a: "a", b: "b" };
}
