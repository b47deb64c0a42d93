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

/** The seats that the host has given this table since, unless the phone has answered them. */
export function newSeating(draft, progress) {
  if (draft.byHand || !samePlace(draft, progress) || !progress.still_out.includes(draft.table)) return null;
  const seats = seatsAt(progress, draft.table);
  const known = [String(draft.suggested), String(draft.seats)];
  return known.includes(String(seats)) ? null : seats;
}

/** Who has a bunco or a mini here, and would have no seat to keep it in. */
export function rollersLeftOut(draft, seats, rules) {
  const { buncos, mini_buncos } = tally(draft, rules);
  const counted = SEATS.filter((seat) => buncos[seat] || mini_buncos[seat]);
  const rollers = new Set(counted.map((seat) => credited(draft.seats, seat, rules)));
  return [...rollers].filter((player) => player && !seats.includes(player));
}

/**
 * The scorekeeper says who sat here all along, so a name that is replaced hands its buncos to the new one.
 * @type {(draft: Draft, seats: string[]) => Draft}
 */
export function withSeatsCorrected(draft, seats) {
  return moved(draft, seats, (seat) => seatOf(draft.seats[SEATS.indexOf(seat)], seats) ?? seat);
}

/**
 * Somebody has come or gone in mid-round, so nobody inherits a bunco.
 * @type {(draft: Draft, seats: string[], rules: any) => Draft}
 */
export function withSeatsChanged(draft, seats, rules) {
  return moved(draft, seats, (seat) => {
    const roller = credited(draft.seats, seat, rules);
    return credited(seats, seat, rules) === roller ? seat : seatOf(roller, seats);
  });
}

function seatOf(player, seats) {
  return player === GHOST ? null : (SEATS[seats.indexOf(player)] ?? null);
}

/** @type {(draft: Draft, seats: string[], newSeat: (seat: string) => string | null) => Draft} */
function moved(draft, seats, newSeat) {
  const side = haveChangedSides(draft.seats, seats) ? { a: "b", b: "a" } : { a: "a", b: "b" };
  const taps = draft.taps.map((tap) => {
    const withTeam = { ...tap, seat: side[tap.seat[0]] + tap.seat[1] };
    if (!tap.kind.endsWith("buncos") || tap.nobodys) return withTeam;
    const seat = newSeat(tap.seat);
    return seat ? { ...tap, seat } : { ...withTeam, nobodys: true };
  });
  const typed = draft.typed && {
    points: movedCounts(draft.typed.points, (team) => side[team]),
    buncos: movedCounts(draft.typed.buncos, newSeat),
    mini_buncos: movedCounts(draft.typed.mini_buncos, newSeat),
  };
  return { ...draft, seats, taps, typed, reseated: true };
}

function movedCounts(counts, newKey) {
  /** @type {Record<string, number>} */
  const after = {};
  for (const [old, count] of Object.entries(counts)) {
    const key = newKey(old);
    if (key) after[key] = (after[key] ?? 0) + count;
  }
  return after;
}

function haveChangedSides(before, after) {
  const stayers = before.filter((player) => player !== GHOST && after.includes(player));
  const crossed = (player) => before.indexOf(player) < 2 !== after.indexOf(player) < 2;
  return stayers.length > 1 && stayers.every(crossed);
}
