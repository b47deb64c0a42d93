// The screens between rounds.
import { tablePath } from "./outbox.js";
import { actions, bothTeams, button, card, h, inWords, link, nameOf, otherTable, p, warning } from "./parts.js";
import { seatsQuestion } from "./seats_question.js";
import { GHOST, isUntouched, samePlace } from "./tally.js";

export const keptResults = (state) => state.outbox.filter((letter) => letter.kind === "result");
const prizesLink = (page, look = "") => link("See the prizes", `${page}/prizes`, look);
const takeBack = (letter) => button("Change it", { type: "takeBack", letterId: letter.id }, "plain");

export function pickView({ progress }) {
  const choice = ({ table, a, b }) => {
    const words = [h("b", {}, `Table ${table}`), h("span", {}, bothTeams(progress, [...a, ...b]))];
    return button(words, { type: "pick", table }, "plain pick");
  };
  const choices = progress.seating.map(choice);
  if (progress.on_paper) return card("This night is on paper", p("Mark your own card."));
  return card("Which table are you at?", choices.length ? choices : p("The host has not seated anyone yet."));
}

export function closedView(state, page) {
  return card(
    "The night is finished",
    keptResults(state).length && p("A result is still kept on this phone. Keep this page open."),
    actions(prizesLink(page), button("Check again", { type: "noted", news: true })),
  );
}

export function noticeView({ notice }) {
  return card("Before you go on", warning(notice), button("OK", { type: "noted" }));
}

function conflictView(progress, { id, body, refusal }, where) {
  return card(
    `Two results for ${where}`,
    h("h3", {}, "Already saved"),
    p(inWords(progress, refusal.stored)),
    button("Keep the saved one", { type: "keepTheirs", letterId: id }, "plain"),
    h("h3", {}, "This phone"),
    p(inWords(progress, body)),
    button("Use this phone’s", { type: "useMine", letterId: id }),
  );
}

export function letterToAskAbout({ outbox }) {
  const refused = outbox.filter((each) => each.refusal);
  return refused.find((each) => each.kind === "result") ?? refused[0];
}

export function refusedView(state) {
  const { progress, draft } = state;
  const letter = letterToAskAbout(state);
  const { id, body, refusal } = letter;
  const notSaved = (what, words, change) =>
    card(
      `Not saved yet: ${what}`,
      warning(refusal.detail ?? "The service did not take it."),
      h("h3", {}, "This phone"),
      p(words),
      actions(
        change,
        button("Try again", { type: "retry" }, "plain"),
        button("Throw it away", { type: "discard", letterId: id, confirm: "Throw this away?" }, "danger"),
      ),
    );
  if (letter.kind === "traveller") {
    const words = body.player ? `${nameOf(progress, body.player)} rolled a bunco.` : "A bunco was undone.";
    return notSaved("the traveller", words, null);
  }
  const where = `table ${letter.draft.table}, round ${letter.draft.round}`;
  if (refusal.seats) return seatsQuestion(progress, letter.draft, refusal, id);
  if (refusal.etag) return conflictView(progress, letter, where);
  return notSaved(where, inWords(progress, body), (!draft || isUntouched(draft)) && takeBack(letter));
}

function receipt(state, page) {
  const { progress, last, warnings } = state;
  const kept = keptResults(state).find(({ draft }) => samePlace(draft, last) && draft.table === last.table);
  const isNextBegun = progress.begun && !samePlace(last, progress);
  const unfinish = last.etag && !isNextBegun && button("We had not finished", { type: "unfinish" }, "plain");
  return h(
    "div",
    { class: "entry" },
    p(`Round ${last.round}. ${inWords(progress, last.sent)}`),
    warnings.length && h("p", { class: "notice" }, warnings.join(" ")),
    kept ? takeBack(kept) : actions(unfinish, link("Correct it", page + tablePath(last), "plain")),
  );
}

function whereTo(progress, player, table) {
  const seats = progress.seating.find((each) => [...each.a, ...each.b].includes(player));
  if (!seats) return "has left";
  const team = seats.a.includes(player) ? seats.a : seats.b;
  const partner = team.find((other) => other !== player);
  return `${seats.table === table ? "stays at" : "goes to"} table ${seats.table}, with ${nameOf(progress, partner)}`;
}

export function playedOutView(state, page) {
  const words = p("The hostess finishes the night.");
  return card("That was the last game", words, prizesLink(page), state.last && receipt(state, page));
}

/** The phone goes where its owner goes, and she may be any of the four. */
function startButtons({ progress, last }, what) {
  const seen = JSON.stringify([progress.game, progress.round, progress.seating]);
  return progress.seating.map(({ table, a, b }) => {
    const going = [...a, ...b].filter((player) => player !== GHOST && last.seats.includes(player));
    if (!going.length || !progress.still_out.includes(table)) return null;
    const label = `Start ${what} at table ${table}`;
    const words = [h("b", {}, label), h("span", {}, `If you are ${going.map((id) => nameOf(progress, id)).join(" or ")}`)];
    return button(words, { type: "start", news: true, seen, table }, "plain pick", label);
  });
}

export function nextView(state, page) {
  const { progress, last, table } = state;
  const move = (player) =>
    h("li", {}, h("span", {}, h("b", {}, nameOf(progress, player)), ` ${whereTo(progress, player, table)}`));
  const sameGame = last.game === progress.game;
  const what = sameGame ? `round ${progress.round}` : `game ${progress.game}`;
  return card(
    sameGame ? `Next: ${what}` : `Game ${last.game} is over`,
    last.changed && h("p", { class: "notice", role: "alert" }, "The seating has just changed. Read it out again."),
    h("ul", { class: "list" }, last.seats.filter((player) => player !== GHOST).map(move)),
    startButtons(state, what),
    actions(otherTable(), !sameGame && prizesLink(page, "plain")),
    receipt(state, page),
  );
}

export function waitView(state, page) {
  const { progress, last, table } = state;
  const anyway = button("Start the next round anyway", { type: "startAnyway" }, "plain");
  const waysOn = h("div", { class: "entry" }, actions(otherTable(), anyway));
  if (keptResults(state).length) {
    const words = "The result is sent as soon as there is a connection.";
    return card("Kept on this phone", p(words), last && receipt(state, page), waysOn);
  }
  if (progress.still_out.includes(table) && last && !samePlace(last, progress)) {
    return card(`Table ${table} is ahead`, p(`The night is in round ${progress.round}.`), receipt(state, page), waysOn);
  }
  if (progress.still_out.includes(table)) {
    const title = `Round ${progress.round} has no result for this table`;
    return card(title, button("Score it", { type: "scoreAgain" }), waysOn);
  }
  const out = progress.still_out;
  const tables = `${out.length > 1 ? "tables" : "table"} ${out.join(", ")}`;
  const words = `Waiting for ${out.length ? tables : "the next round"}.`;
  return card(`Table ${table} is done`, p(words), last && receipt(state, page), waysOn);
}
