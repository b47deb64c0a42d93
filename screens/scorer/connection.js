// The phone's talk with the service: it sends the outbox, asks for news, and knows what is in the way.
import { serverNow } from "../shared/countdown.js";
import { ask, poller } from "../shared/poll.js";
import { nextLetter, parsed, roundPath, sendAll, tablePath } from "./outbox.js";
import { RESEND_SECONDS, pause } from "./pace.js";
import { wantsNews } from "./screen.js";

/** @param {ReturnType<typeof import("./store.js").openStore>} store */
export function connect(store, api, draw) {
  const askApi = (path, options) => ask(api + path, options);
  let reading = "ok";
  let writing = "ok";
  let sending = false;
  let busyAt = Date.now();

  // A link that is revoked may still read a public club.
  const reach = () => (writing !== "ok" && nextLetter(store.state) ? writing : reading);

  const news = poller({
    url: () => `${api}${roundPath(store.state.progress)}/progress`,
    seconds: () => pause((Date.now() - busyAt) / 1000, Boolean(store.state.draft)),
    wanted: () => wantsNews(store.state, reach()),
    changed(text) {
      const progress = JSON.parse(text);
      if (progress.round !== store.state.progress.round) busyAt = Date.now();
      store.dispatch({ type: "heard", progress, heardAt: serverNow(), serverAhead: serverNow() - Date.now() });
    },
    reached(found) {
      reading = found;
      draw();
    },
  });

  async function send() {
    if (sending || !nextLetter(store.state)) return;
    sending = true;
    const sent = await sendAll(store, askApi).finally(() => (sending = false));
    writing = sent.reach;
    if (sent.movesOn || (writing === "ok" && reading !== "ok")) news.check();
    draw();
  }

  async function rereadLastResult() {
    const { last, draft, outbox } = store.state;
    if (!last || draft || outbox.length) return;
    const answer = await askApi(tablePath(last));
    const result = answer.reach === "ok" ? parsed(answer.text) : null;
    const isVoided = answer.reach === "deleted" && reading === "ok";
    if (result || isVoided) store.dispatch({ type: "reread", draft: last, result });
    draw();
  }

  /** After being away: from the page, from the screen or from the network. */
  async function catchUp() {
    store.sync();
    busyAt = Date.now();
    draw();
    send();
    await news.check();
    await rereadLastResult();
  }

  function acted() {
    busyAt = Date.now();
    send();
  }

  addEventListener("offline", () => {
    reading = "offline";
    draw();
  });
  addEventListener("online", catchUp);
  addEventListener("pageshow", catchUp);
  document.addEventListener("visibilitychange", () => document.visibilityState === "visible" && catchUp());
  setInterval(send, RESEND_SECONDS * 1000);
  return { reach, acted, check: news.check };
}
