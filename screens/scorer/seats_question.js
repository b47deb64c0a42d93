// What a phone asks when its table's seats have changed: who rolled each bunco, then whom the round counts for.
import { bothTeams, button, card, h, nameOf, p, pair } from "./parts.js";
import { areSameTeams, latestNews, otherSeatings, rollInDoubt, rollersLeftOut, seatingsOfRollers } from "./seats.js";
import { GHOST, samePlace } from "./tally.js";

export const newSeatingView = ({ progress, draft }) => seatsQuestion(progress, draft, latestNews(draft, progress));

export function seatsQuestion(progress, draft, news, letterId) {
  const roll = rollInDoubt(draft, news, progress.rules);
  const question = roll ? whoRolled(progress, roll, letterId) : whichSeats(progress, draft, news, letterId);
  const isOnNeither = (player) => player !== GHOST && !news.seats.includes(player) && !draft.seats.includes(player);
  const standIns = [...new Set(otherSeatings(draft, news).flat())].filter(isOnNeither);
  const meanwhile = standIns.length && p(`${pair(progress, standIns)} may have sat here for a while.`);
  const hasChanged = news.missed.length || !areSameTeams(news.seats, draft.suggested);
  const seated = isEmpty(news.seats) ? "empty" : bothTeams(progress, news.seats);
  const now = p(`In round ${draft.round}, table ${draft.table} is now ${seated}.`);
  return card(hasChanged ? "The seating has changed" : "Whose is it?", now, meanwhile, ...question);
}

const isEmpty = (seats) => seats.every((player) => player === GHOST);

function whoRolled(progress, roll, letterId) {
  const name = (player) => (player === GHOST ? "the ghost" : nameOf(progress, player));
  const what = `${["", "second ", "third "][roll.nth] ?? "next "}${roll.kind === "buncos" ? "bunco" : "mini bunco"}`;
  const hasGhosts = roll.rollers.filter(({ player }) => player === GHOST).length > 1;
  const choice = (roller) => {
    const partner = hasGhosts && roller.player === GHOST ? `, with ${name(roller.owner ?? GHOST)}` : "";
    return button(`It was ${name(roller.player)}${partner}`, { type: "rolledBy", roll, roller, letterId }, "plain pick");
  };
  return [h("h3", {}, `Who rolled the ${what} in ${name(roll.rollers[0].player)}’s seat?`), roll.rollers.map(choice)];
}

/** A result has four seats, so now and then no four hold everyone who rolled. */
function whichSeats(progress, draft, news, letterId) {
  const leftOut = (chosen) => rollersLeftOut(draft, news, chosen, progress.rules);
  const choice = ({ words, chosen }) => {
    const losers = leftOut(chosen);
    const loss = losers.length && `What ${pair(progress, losers)} rolled here will not count for ${losers.length > 1 ? "them" : "her"}.`;
    const lines = [bothTeams(progress, chosen), loss, ...inOtherResults(progress, draft, chosen)].filter(Boolean);
    const action = { type: "settleSeats", news, chosen, letterId, confirm: loss && `${loss} Go on?` };
    const parts = [h("b", {}, words), ...lines.map((line) => h("span", {}, line))];
    return button(parts, action, "plain pick", words);
  };
  const back = Object.keys(draft.rolledBy ?? {}).length && button("Back", { type: "askAgain", letterId }, "plain");
  return [h("h3", {}, "Who does this round count for?"), offeredSeats(progress, draft, news).map(choice), back];
}

function offeredSeats(progress, draft, news) {
  const forRollers = (chosen) => {
    const broughtBack = chosen.filter((player) => !news.seats.includes(player));
    return { words: `Count the round for ${pair(progress, broughtBack)}`, chosen };
  };
  const offers = [
    { words: areSameTeams(news.seats, draft.seats) ? "Keep these seats" : "Use the new seating", chosen: news.seats },
    { words: "Keep who really played", chosen: draft.seats },
    ...(isEmpty(news.seats) ? [] : seatingsOfRollers(draft, news, progress.rules).map(forRollers)),
  ];
  const isFirstOfItsKind = (offer) => offer === offers.find(({ chosen }) => areSameTeams(chosen, offer.chosen));
  return offers.filter((offer) => !isEmpty(offer.chosen) && isFirstOfItsKind(offer));
}

/** Nobody can count at two tables, so the service would refuse these seats. */
function inOtherResults(progress, draft, chosen) {
  const hasReported = ({ table }) => table !== draft.table && ![...progress.still_out, ...(progress.given_up ?? [])].includes(table);
  const tables = samePlace(draft, progress) ? progress.seating.filter(hasReported) : [];
  return tables.flatMap(({ table, a, b }) =>
    [...a, ...b]
      .filter((player) => player !== GHOST && chosen.includes(player))
      .map((player) => `${nameOf(progress, player)} is in table ${table}’s result. The host must correct that first.`),
  );
}
