// A phone without a browser: the real store, reducer and views, on a stand-in for localStorage.
import { sendAll } from "../../screens/scorer/outbox.js";
import { viewOf } from "../../screens/scorer/screen.js";
import { openStore } from "../../screens/scorer/store.js";

export const RULES = {
  targets: [1, 2, 3, 4, 5, 6],
  bunco_points: 21,
  mini_bunco_points: 5,
  bell_points: 21,
  ghost_buncos: "partner",
  ties: "roll_off",
};

export function evening(seats = "ann bea cleo dot", more = {}) {
  const four = seats.split(" ");
  const people = ["ann", "bea", "cleo", "dot", "eve", "fay", "ghost"].map((id) => ({ id, name: id }));
  const seating = [{ table: 1, a: four.slice(0, 2), b: four.slice(2) }];
  return { game: 1, round: 1, seating, still_out: [1], closed: false, timer: null, rules: RULES, people, ...more };
}

export function memory(entries = {}) {
  const items = new Map(Object.entries(entries));
  return {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, text) => void items.set(key, text),
    removeItem: (key) => void items.delete(key),
  };
}

function frozen(value) {
  if (value && typeof value === "object") Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

const flat = (part) => (typeof part === "string" ? [part] : [part, ...part.children.flatMap(flat)]);
const wordsOf = (part) => flat(part).filter((each) => typeof each === "string").join(" ");
let ids = 0;

/** Every state is frozen, so a reducer or a view that changes one throws. */
export function phone(progress = evening(), storage = memory()) {
  const store = openStore(() => storage, "night");
  const view = () => viewOf(frozen(store.state))(store.state, "/night");
  function act(action) {
    frozen(store.state);
    store.dispatch({ id: `id-${++ids}`, at: "2026-03-14T20:00:00Z", ...action });
  }
  function press(label, more = {}) {
    const isIt = (part) => part.attributes?.action && (part.attributes["aria-label"] ?? wordsOf(part)) === label;
    const control = flat(view()).find(isIt);
    if (!control) throw new Error(`No "${label}" in: ${wordsOf(view())}`);
    act({ ...control.attributes.action, ...more });
    return control.attributes.action.confirm;
  }
  async function send(answer = {}) {
    const requests = [];
    const { reach } = await sendAll(store, async (path, { method, headers, body }) => {
      requests.push({ method, path, etag: headers["If-Match"], body: JSON.parse(body) });
      const given = typeof answer === "function" ? answer(path) : answer;
      return { reach: "ok", status: 200, text: '{"seating": []}', ...given };
    });
    const bodies = (pattern) => requests.filter(({ path }) => pattern.test(path)).map(({ body }) => body);
    return { reach, requests, results: bodies(/tables/), travellers: bodies(/traveller/) };
  }
  act({ type: "loaded", progress, heardAt: 1 });
  if (!store.state.table) act({ type: "pick", table: 1 });
  const hear = (news) => act({ type: "heard", progress: news, heardAt: 2 });
  const controls = () => flat(view()).map((part) => part.attributes).filter((attributes) => attributes?.action);
  return { store, act, press, controls, send, hear, words: () => wordsOf(view()) };
}
