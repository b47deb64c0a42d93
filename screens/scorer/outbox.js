// A letter leaves the outbox only once the service has it, or the scorekeeper gives it up.
// Each is safe to repeat, so sending it again stores it once.

/** @typedef {import("./state.js").Letter} Letter */

export const roundPath = ({ game, round }) => `/games/${game}/rounds/${round}`;
export const tablePath = (draft) => `${roundPath(draft)}/tables/${draft.table}`;

/** @type {(state: import("./state.js").State) => Letter | undefined} */
export const nextLetter = (state) => state.outbox.find((letter) => !letter.refusal);

/** What the phone last heard of its seats, so that the service can say if they have changed since. */
export function seenQuery({ suggested, changes = 0, aheadSince = null }) {
  return `seen_seats=${suggested}&seen_changes=${changes}${aheadSince ? `&ahead_since=${aheadSince}` : ""}`;
}

/** @param {Letter} letter */
function address({ kind, draft }) {
  if (kind === "result") return { method: "PUT", path: `${tablePath(draft)}?${seenQuery(draft)}` };
  if (kind === "removal") return { method: "DELETE", path: tablePath(draft) };
  return { method: "POST", path: kind === "start" ? `${roundPath(draft)}/start` : "/traveller" };
}

export function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/**
 * @param {Letter} letter
 * @returns {Promise<{reach: string, action?: object}>} without an action, the letter waits
 */
async function post(letter, ask) {
  const { method, path } = address(letter);
  const headers = { "Content-Type": "application/json", "X-Requested-With": "scorer" };
  if (letter.etag) headers["If-Match"] = letter.etag;
  const { reach, status, text } = await ask(path, { method, headers, body: JSON.stringify(letter.body) });
  if (["offline", "portal"].includes(reach) || status === 401 || status === 429 || status >= 500) return { reach };
  const answer = parsed(text);
  if (!answer) return { reach: "busy" };
  return { reach: "ok", action: { type: status < 300 ? "delivered" : "refused", letterId: letter.id, answer } };
}

/**
 * Sends what is waiting, in order, until something is in the way.
 * @returns {Promise<{reach: string, movesOn: boolean}>} `movesOn` if the evening may have
 */
export async function sendAll(store, ask) {
  let movesOn = false;
  for (let letter = nextLetter(store.state); letter; letter = nextLetter(store.state)) {
    const { reach, action } = await post(letter, ask);
    if (!action) return { reach, movesOn };
    store.dispatch(action);
    movesOn ||= ["result", "removal"].includes(letter.kind) || Boolean(store.state.outbox.find((each) => each.refusal));
  }
  return { reach: "ok", movesOn };
}
