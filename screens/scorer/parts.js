// A view returns plain data: elements, and the action that each control stands for. dom.js draws it.
import { SEATS } from "./tally.js";

/**
 * @typedef {object} Part
 * @property {string} tag
 * @property {Record<string, any>} attributes with `action`, for a control
 * @property {(Part | string)[]} children
 */

/** @returns {Part} */
export const h = (tag, attributes, ...children) => ({ tag, attributes, children: children.flat().filter(Boolean) });

/** An action may have a question to `confirm`, and may wait for `news` first. */
export function button(words, action, look = "", label = "") {
  return h("button", { type: "button", class: look, "aria-label": label || undefined, action }, words);
}

export const p = (...children) => h("p", {}, ...children);
export const actions = (...children) => h("p", { class: "actions" }, ...children);
export const card = (title, ...children) => h("section", { class: "card" }, h("h2", {}, title), ...children);
export const warning = (words) => h("p", { class: "notice bad", role: "alert" }, words);
export const link = (words, href, look = "") => h("a", { class: `button ${look}`, href }, words);
export const otherTable = () => button("Another table", { type: "pick", table: null }, "plain");

export const nameOf = (progress, id) =>
  progress.people.find((person) => person.id === id)?.name ?? "A player who left";
export const pair = (progress, players) => players.map((id) => nameOf(progress, id)).join(" & ");
export const bothTeams = (progress, seats) =>
  `${pair(progress, seats.slice(0, 2))} against ${pair(progress, seats.slice(2))}`;

export function inWords(progress, result) {
  if (!result) return "The result was removed.";
  const seats = [...result.a.players, ...result.b.players];
  const team = (side) => pair(progress, result[side].players);
  const parts = ["a", "b"].map((side) => `${team(side)}: ${result[side].points ?? "no points"}`);
  if (result.a.points === result.b.points) parts.push(result[result.winner] ? `${team(result.winner)} won` : "A tie");
  for (const [kind, words] of Object.entries({ buncos: "Buncos", mini_buncos: "Mini buncos" })) {
    for (const [who, count] of Object.entries(result[kind])) {
      if (count) parts.push(`${words} by ${nameOf(progress, seats[SEATS.indexOf(who)] ?? who)}: ${count}`);
    }
  }
  return parts.join(". ") + ".";
}
