// The screens of a round that is being scored.
import { actions, button, card, h, nameOf, otherTable, p, pair, warning } from "./parts.js";
import { eachRoll } from "./seats.js";
import { SEATS, bellHasRung, isUntouched, tally } from "./tally.js";

function numberBox(words, label, totals, kind, key) {
  const value = String(totals[kind][key] ?? "");
  const action = { type: "type", kind, key };
  const box = h("input", { inputmode: "numeric", pattern: "[0-9]*", maxlength: 3, value, "aria-label": label, action });
  return h("label", {}, words, box);
}

function roller(draft, totals, seat, name) {
  const counter = (words, kind, label) => {
    if (draft.typed) return numberBox(words, `${label}s by ${name}`, totals, kind, seat);
    const count = totals[kind][seat];
    return button(count ? `${words} ×${count}` : words, { type: "tap", kind, seat }, "plain", `${label} by ${name}`);
  };
  const counters = [counter("Mini", "mini_buncos", "Mini bunco"), counter("Bunco", "buncos", "Bunco")];
  return h("div", { class: "roller" }, h("b", {}, name), counters);
}

function teamPanel(progress, draft, side) {
  const { rules } = progress;
  const totals = tally(draft, rules);
  const seats = SEATS.filter((seat) => seat[0] === side);
  const who = (seat) => nameOf(progress, draft.seats[SEATS.indexOf(seat)]);
  const team = seats.map(who).join(" & ");
  const tapper = (words, kind, look = "") =>
    button(words, { type: "tap", kind, seat: seats[0] }, look, `${words} for ${team}`);
  const score = h("output", { "aria-label": `Points for ${team}` }, String(totals.points[side]));
  const points = draft.typed
    ? numberBox("Total", `Total for ${team}`, totals, "points", side)
    : [score, tapper("+1", "one"), tapper("+2", "two")];
  const canWipe = rules.wipeout && !draft.typed && rules.targets[draft.round - 1] !== 1;
  return h(
    "section",
    { class: `card team team-${side}`, "aria-label": team },
    h("div", { class: "points" }, points),
    seats.map((seat) => roller(draft, totals, seat, who(seat))),
    canWipe && tapper("Wipeout", "wipeout", "plain"),
  );
}

export function scoreView({ progress, draft }) {
  const heading = h("h2", {}, `Table ${draft.table}`, h("br", {}), `Game ${draft.game}, round ${draft.round}`);
  const backToTaps = { type: "backToTaps", confirm: "Drop what you typed, and go back to the taps?" };
  const startOver = { type: "startOver", confirm: "Clear this round?" };
  return h(
    "div",
    {},
    h("div", { class: "round" }, heading, h("b", {}, `Roll ${progress.rules.targets[draft.round - 1]}s`)),
    h("div", { class: "pair" }, teamPanel(progress, draft, "a"), teamPanel(progress, draft, "b")),
    bellHasRung(draft, progress.rules) && h("p", { class: "bell", role: "alert" }, "Ring the bell!"),
    draft.blank && warning("Type both totals. A team with no points has 0."),
    actions(
      !draft.typed && button("Undo", { type: "undo" }, "plain"),
      button("Finish the round", { type: "finish", news: true }),
    ),
    actions(
      draft.typed
        ? button("Back to tapping", backToTaps, "plain")
        : button("Type the totals", { type: "typeTotals" }, "plain"),
      button("Change seats", { type: "changeSeats" }, "plain"),
      isUntouched(draft) ? otherTable() : button("Start over", startOver, "plain"),
    ),
  );
}

export function seatsView({ progress, draft }) {
  const chooser = (seat, index) => {
    const option = ({ id, name }) => h("option", { value: id, selected: id === draft.seats[index] }, name);
    const words = `Team ${seat[0].toUpperCase()}, player ${seat[1]}`;
    const select = h("select", { "aria-label": words, action: { type: "seat", index } }, progress.people.map(option));
    return h("label", { class: "field" }, words, select);
  };
  const back = draft.byHand && !draft.taps.length && !draft.typed && button("Back", { type: "startOver" }, "plain");
  const hasRolls = eachRoll(tally(draft, progress.rules)).length > 0;
  const caution = hasRolls && p("A new name takes over the buncos and minis in that seat. If someone has left, tell the host instead.");
  return card("Who really sits here?", caution, SEATS.map(chooser), actions(button("Done", { type: "backToScore" }), back));
}

export function rollOffView({ progress, draft }) {
  const { rules } = progress;
  const title = `It’s a tie at ${tally(draft, rules).points.a}`;
  const back = button("Back", { type: "backToScore" }, "plain");
  const choice = (words, winner) => button(words, { type: "finish", winner }, "pick");
  if (rules.ties === "stand") return card(title, p("In this club a tie stands."), choice("Send the tie", "tie"), back);
  const form = rules.roll_off === "team" ? "Each team rolls the three dice once" : "Each player rolls one die";
  return card(
    title,
    p(`Roll off. ${form}, until the tie is broken.`),
    choice(`${pair(progress, draft.seats.slice(0, 2))} won`, "a"),
    choice(`${pair(progress, draft.seats.slice(2))} won`, "b"),
    back,
  );
}

export function behindView({ progress, draft }) {
  const isToPlay = progress.still_out.includes(draft.table);
  return card(
    `Round ${draft.round} is over`,
    p(`The night has gone on from round ${draft.round}. Which round are you scoring?`),
    isToPlay && button(`Round ${progress.round}, the one being played`, { type: "moveToRound" }, "pick"),
    button(`Round ${draft.round}`, { type: "stayInRound" }, "plain pick"),
  );
}
