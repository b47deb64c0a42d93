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

/**
 * @typedef {object} News what the service says of a draft's table
 * @property {string[]} seats
 * @property {string[][]} missed its seats at other times since the draft was last in step
 * @property {number} changes how many it has had in this round
 */

export const earlierSeats = (progress, table) => progress.earlier_seats?.[table] ?? [];

/** @type {(draft: Draft, progress: any) => News} */
export function latestNews(draft, progress) {
  const { table, suggested, changes = 0 } = draft;
  const seats = samePlace(draft, progress) && progress.still_out.includes(table) && seatsAt(progress, table);
  if (!seats) return { seats: suggested, missed: [], changes };
  const earlier = earlierSeats(progress, table);
  return { seats, missed: earlier.slice(changes), changes: earlier.length };
}

export const areSameTeams = (one, other) => teamsOf(one) === teamsOf(other);
const isNewSeating = (draft, seats) => !areSameTeams(seats, draft.seats) && !areSameTeams(seats, draft.suggested);

/** @type {(draft: Draft, news: News, rules: any) => boolean} */
export function needsAsking(draft, news, rules) {
  return isNewSeating(draft, news.seats) || rollsOf(draft, news, rules).some((roll) => roll.rollers.length > 1);
}

/** @type {(draft: Draft, news: News, rules: any) => Draft} News that puts nothing in doubt is taken as heard. */
export function inStep(draft, news, rules) {
  if (needsAsking(draft, news, rules)) return draft;
  const vouched = eachRoll(tally(draft, rules)).map(keyOf).filter((key) => draft.vouched?.includes(key));
  return { ...draft, suggested: news.seats, changes: news.changes, vouched };
}

/** @type {(draft: Draft, news: News) => string[][]} How the table may have sat, besides as the phone shows it. */
export function otherSeatings(draft, { seats, missed }) {
  const since = [...missed, seats];
  if (!draft.keptOwn && since.every((each) => areSameTeams(each, draft.suggested))) return [];
  const seatings = draft.byHand ? since : [draft.suggested, ...since];
  return seatings.filter((each) => !areSameTeams(each, draft.seats)).map((each) => onSameSides(draft.seats, each));
}

function onSameSides(own, seats) {
  return sidesAfter(own, seats).a === "a" ? [...seats] : [...seats.slice(2), ...seats.slice(0, 2)];
}

/**
 * @typedef {object} Roller someone who may have rolled it
 * @property {string} player
 * @property {string | null} owner whom it would count for
 * @property {string[]} seats the table at that time
 *
 * @typedef {object} Roll one bunco or mini
 * @property {string} kind
 * @property {string} seat
 * @property {number} nth among those of its kind in its seat
 * @property {Roller[]} rollers first the one whom it was tapped for
 */

const keyOf = ({ kind, seat, nth }) => [kind, seat, nth].join("/");

export function eachRoll(totals) {
  const inSeat = (kind, seat) => Array.from({ length: totals[kind][seat] ?? 0 }, (_, nth) => ({ kind, seat, nth }));
  return ["buncos", "mini_buncos"].flatMap((kind) => SEATS.flatMap((seat) => inSeat(kind, seat)));
}

/** @type {(draft: Draft, news: News, rules: any) => Roll[]} */
function rollsOf(draft, news, rules) {
  const others = otherSeatings(draft, news);
  return eachRoll(tally(draft, rules)).map((roll) => {
    const isSure = draft.vouched?.includes(keyOf(roll));
    return { ...roll, rollers: rollersOf(draft.seats, roll.seat, isSure ? [] : others, rules) };
  });
}

/** A ghost is another roller with each partner for whom it rolls. */
const rollerKey = ({ player, owner }) => `${player}:${owner}`;

/** @returns {Roller[]} Whoever has had that seat, and whoever sat with her and has no name on the phone to tap. */
function rollersOf(own, seat, others, rules) {
  const index = SEATS.indexOf(seat);
  const roller = (seats, chair) => ({ player: seats[chair], owner: credited(seats, SEATS[chair], rules), seats });
  const found = [roller(own, index)];
  for (const seats of others) {
    found.push(roller(seats, index));
    if (seats[index] === own[index]) continue;
    const newcomers = [...seats.keys()].filter((chair) => !own.includes(seats[chair]));
    found.push(...newcomers.map((chair) => roller(seats, chair)));
  }
  return found.filter((each) => each === found.find((other) => rollerKey(other) === rollerKey(each)));
}

/** An answer holds only among the same rollers. */
const questionOf = (roll) => [keyOf(roll), ...roll.rollers.map(rollerKey)].join("/");

/** The next bunco or mini in a changed seat. The phone cannot know whether it came before the change. */
export function rollInDoubt(draft, news, rules) {
  return rollsOf(draft, news, rules).find((roll) => roll.rollers.length > 1 && !draft.rolledBy?.[questionOf(roll)]);
}

/** @type {(draft: Draft, roll: Roll, roller: Roller) => Draft} */
export function withAnswer(draft, roll, roller) {
  return { ...draft, rolledBy: { ...draft.rolledBy, [questionOf(roll)]: rollerKey(roller) } };
}

/** @type {(draft: Draft, roll: Roll) => Roller} Going by her answer. */
function rollerOf(draft, roll) {
  return roll.rollers.find((each) => rollerKey(each) === draft.rolledBy?.[questionOf(roll)]) ?? roll.rollers[0];
}

/** Who has a bunco or a mini here, and has no seat among the `chosen` to keep it in. */
export function rollersLeftOut(draft, news, chosen, rules) {
  const owners = new Set(rollsOf(draft, news, rules).map((roll) => rollerOf(draft, roll).owner));
  return [...owners].filter((player) => player && !chosen.includes(player));
}

/** For each roller, the new seats with her back in the one that she had, and as many other rollers as fit. */
export function seatingsOfRollers(draft, news, rules) {
  const rollers = rollsOf(draft, news, rules).map((roll) => rollerOf(draft, roll)).filter((each) => each.owner);
  return rollers.map((first) => {
    const four = onSameSides(draft.seats, news.seats);
    for (const { owner, seats } of [first, ...rollers]) {
      if (!owner || four.includes(owner)) continue;
      const chair = seats.indexOf(owner);
      if (owner === first.owner || !rollers.some((other) => other.owner === four[chair])) four[chair] = owner;
    }
    return four;
  });
}

/**
 * The scorekeeper says who sat here all along, so a name that is replaced hands its buncos to the new one.
 * @type {(draft: Draft, seats: string[]) => Draft}
 */
export function withSeatsCorrected(draft, seats) {
  const whereto = (_kind, seat) => ({ seat: seatOf(draft.seats[SEATS.indexOf(seat)], seats) ?? seat });
  return { ...moved(draft, seats, whereto, true), keptOwn: false, vouched: [] };
}

/**
 * Her answer to the news: the round counts for the `chosen`. Nobody inherits a bunco.
 * @type {(draft: Draft, news: News, chosen: string[], rules: any) => Draft}
 */
export function withSeatsSettled(draft, news, chosen, rules) {
  const rolls = rollsOf(draft, news, rules);
  const settled = moved(draft, chosen, (kind, seat, nth) => {
    const roll = rolls.find((each) => keyOf(each) === keyOf({ kind, seat, nth }));
    const owner = roll ? rollerOf(draft, roll).owner : credited(draft.seats, seat, rules);
    return { owner, seat: credited(chosen, seat, rules) === owner ? seat : seatOf(owner, chosen) };
  });
  const vouched = eachRoll(tally(settled, rules)).map(keyOf);
  const keptOwn = !areSameTeams(chosen, news.seats);
  return { ...settled, suggested: news.seats, changes: news.changes, keptOwn, vouched, rolledBy: {} };
}

function seatOf(player, seats) {
  return player === GHOST ? null : (SEATS[seats.indexOf(player)] ?? null);
}

/**
 * A roll whose owner has no seat is set aside, and counts again if she comes back.
 * @typedef {(kind: string, seat: string, nth: number) => {seat: string | null, owner?: string | null}} Whereto
 * @type {(draft: Draft, seats: string[], whereto: Whereto, takesPoints?: boolean) => Draft}
 */
function moved(draft, seats, whereto, takesPoints = false) {
  const side = sidesAfter(draft.seats, seats);
  const taps = draft.taps.map((tap, index) => {
    const withTeam = { ...tap, seat: side[tap.seat[0]] + tap.seat[1], side: side[tap.side ?? tap.seat[0]] };
    if (!tap.kind.endsWith("buncos")) return withTeam;
    const isAlike = (other) => other.kind === tap.kind && other.seat === tap.seat && !other.nobodys;
    const { seat, owner } = tap.nobodys
      ? { owner: tap.owner, seat: seatOf(tap.owner, seats) }
      : whereto(tap.kind, tap.seat, draft.taps.slice(0, index).filter(isAlike).length);
    if (!seat) return { ...withTeam, nobodys: true, owner };
    const hasCrossed = takesPoints && seat[0] !== withTeam.seat[0];
    return { ...withTeam, seat, side: hasCrossed ? seat[0] : withTeam.side, nobodys: false };
  });
  const typed = draft.typed && movedTotals(draft.typed, side, seats, whereto);
  return { ...draft, seats, taps, typed, reseated: true };
}

/** @returns {import("./tally.js").Totals} */
function movedTotals(typed, side, seats, whereto) {
  const rolls = eachRoll(typed).map(({ kind, seat, nth }) => ({ kind, ...whereto(kind, seat, nth) }));
  rolls.push(...(typed.aside ?? []).map((roll) => ({ ...roll, seat: seatOf(roll.owner, seats) })));
  const points = Object.fromEntries(Object.entries(typed.points).map(([team, count]) => [side[team], count]));
  const totals = { points, buncos: {}, mini_buncos: {}, aside: rolls.filter((roll) => !roll.seat) };
  for (const { kind, seat } of rolls.filter((roll) => roll.seat)) totals[kind][seat] = (totals[kind][seat] ?? 0) + 1;
  return totals;
}

/** What each team is called in the new seating. */
export function sidesAfter(before, after) {
  const stayers = before.filter((player) => player !== GHOST && after.includes(player));
  const crossed = (player) => before.indexOf(player) < 2 !== after.indexOf(player) < 2;
  return stayers.length > 1 && stayers.every(crossed) ? { a: "b", b: "a" } : { a: "a", b: "b" };
}
