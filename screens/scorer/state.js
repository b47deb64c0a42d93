// What a phone knows, and how it reads what an earlier release left on it.

/**
 * @typedef {import("./tally.js").Draft} Draft
 *
 * @typedef {object} Letter something to send
 * @property {string} id
 * @property {"result" | "removal" | "traveller" | "start"} kind
 * @property {any} body
 * @property {any} [draft] of a result; of a start, only its game and round
 * @property {string} [etag] of the stored result that it replaces
 * @property {any} [refusal] the service's problem, until the scorekeeper has answered it
 *
 * @typedef {object} State
 * @property {number} version
 * @property {any} progress the evening, as last heard
 * @property {number} heardAt by the server's clock
 * @property {number} serverAhead of this phone's clock, for a reload without a connection
 * @property {number | null} table
 * @property {Draft | null} draft
 * @property {(Draft & {sent: any, changed?: boolean}) | null} last the round just finished
 * @property {import("./tally.js").Place | null} started the round whose start was last queued
 * @property {Letter[]} outbox
 * @property {string[]} warnings about the last result
 * @property {string | null} notice
 */

export const VERSION = 2;

/** @returns {State} */
export function emptyState() {
  return {
    version: VERSION,
    progress: null,
    heardAt: 0,
    serverAhead: 0,
    table: null,
    draft: null,
    last: null,
    started: null,
    outbox: [],
    warnings: [],
    notice: null,
  };
}

/**
 * Version 1 had no number, and a queue of its own for the traveller.
 * @type {(state: State, old: any) => State}
 */
export function withVersion1(state, old) {
  const travellers = old.travellers.map((body, index) => ({
    id: `${body.id}/${index}`,
    kind: "traveller",
    body,
  }));
  const results = old.outbox.map(({ report, ...rest }) => ({ ...rest, kind: "result", body: report }));
  const isNew = (letter) => !state.outbox.some((each) => each.id === letter.id);
  const outbox = [...state.outbox, ...[...travellers, ...results].filter(isNew)];
  // A tab with the old scripts may still be open. It holds on to its own draft.
  if (state.draft?.taps.length || state.draft?.typed) return { ...state, outbox };
  const { table = null, draft = null, last = null, warnings = [] } = old;
  return { ...state, outbox, table, draft, last, warnings };
}
