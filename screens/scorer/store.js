// The state lives in localStorage, which a phone's tabs share. So every action starts from what is stored.
import { reduce } from "./reducer.js";
import { VERSION, emptyState, withVersion1 } from "./state.js";

const UNREADABLE =
  "This phone held scores that this page cannot read. Ask the host to check your table on the Results tab.";

/**
 * @param {() => Pick<Storage, "getItem" | "setItem" | "removeItem">} storage which may throw
 * @param {string} evening the key of version 1
 */
export function openStore(storage, evening) {
  const key = `${evening}/state`;
  let known = "";
  const store = { state: emptyState(), keeps: true, sync, dispatch };

  function read(name) {
    try {
      return storage().getItem(name);
    } catch {
      store.keeps = false;
      return null;
    }
  }

  function write(name, text) {
    try {
      storage().setItem(name, text);
      store.keeps = true;
    } catch {
      store.keeps = false;
    }
    return store.keeps;
  }

  function save() {
    const text = JSON.stringify(store.state);
    if (text !== known && write(key, text)) known = text;
  }

  function take(text, understand) {
    try {
      store.state = understand(JSON.parse(text));
    } catch {
      write(`${evening}/unreadable`, text);
      store.state = { ...store.state, notice: UNREADABLE };
    }
  }

  /** @returns {boolean} whether another tab has changed the draft */
  function sync() {
    const before = JSON.stringify(store.state.draft);
    const text = read(key);
    if (text && text !== known) {
      known = text;
      take(text, checked);
    }
    return JSON.stringify(store.state.draft) !== before;
  }

  function dispatch(action) {
    sync();
    store.state = reduce(store.state, action);
    save();
  }

  sync();
  const old = read(evening);
  if (old) {
    take(old, (parsed) => withVersion1(store.state, parsed));
    save();
    if (store.keeps) storage().removeItem(evening);
  }
  return store;
}

function checked(state) {
  if (state.version !== VERSION) throw new Error("another version");
  return state;
}
