import assert from "node:assert/strict";
import { test } from "node:test";

import { ask, poller, reachOf } from "../../screens/shared/poll.js";

const OURS = { "X-Server-Time": "1000" };

for (const [status, headers, reach] of [
  [200, OURS, "ok"],
  [304, OURS, "ok"],
  [200, {}, "portal"],
  [0, {}, "portal"],
  [403, {}, "portal"],
  [511, {}, "portal"],
  [401, OURS, "revoked"],
  [403, OURS, "revoked"],
  [404, OURS, "deleted"],
  [429, {}, "busy"],
  [503, OURS, "busy"],
]) {
  test(`${status} from ${headers === OURS ? "the service" : "elsewhere"} means ${reach}`, () => {
    assert.equal(reachOf({ status, headers: new Headers(headers) }), reach);
  });
}

test("a request that fails means offline", async (t) => {
  t.mock.method(globalThis, "fetch", () => Promise.reject(new TypeError("Failed to fetch")));
  assert.equal((await ask("/a")).reach, "offline");
});

function following(t, url) {
  t.mock.method(globalThis, "setTimeout", () => 0);
  globalThis.document = globalThis.window = new EventTarget();
  const requests = [];
  const bodies = [];
  t.mock.method(globalThis, "fetch", (_, { headers }) => new Promise((answer) => requests.push({ headers, answer })));
  const { check } = poller({ url, seconds: () => 8, changed: (text) => bodies.push(text), reached() {} });
  return { requests, bodies, check };
}

const page = (text) => new Response(text, { headers: { ...OURS, ETag: text } });

test("a tag is sent back only to the address that gave it", async (t) => {
  let url = "/a";
  const { requests, check } = following(t, () => url);
  for (url of ["/a", "/a", "/b"]) {
    const done = check();
    requests.at(-1).answer(page("one"));
    await done;
  }
  assert.deepEqual(
    requests.map((request) => request.headers),
    [undefined, { "If-None-Match": "one" }, undefined],
  );
});

test("a slow answer does not undo a newer one", async (t) => {
  const { requests, bodies, check } = following(t, () => "/a");
  const checks = [check(), check()];
  requests[1].answer(page("new"));
  requests[0].answer(page("old"));
  await Promise.all(checks);
  assert.deepEqual(bodies, ["new"]);
});

test("only a poll well after the last answer may lag", async (t) => {
  let now = Date.now();
  t.mock.method(Date, "now", () => now);
  const { requests, check } = following(t, () => "/a");
  globalThis.document.visibilityState = "visible";
  const turn = () => globalThis.document.dispatchEvent(new Event("online"));
  for (const [pause, request] of [
    [0, check],
    [3000, turn],
    [500, turn],
    [3000, check],
  ]) {
    now += pause;
    request();
    requests.at(-1).answer(page("one"));
    await new Promise((done) => setImmediate(done));
  }
  assert.deepEqual(
    requests.map((request) => request.headers?.["Cache-Control"]),
    [undefined, "max-stale=1", undefined, undefined],
  );
});
