import assert from "node:assert/strict";
import test from "node:test";
import { forgetPastEvenings } from "../../screens/scorer/past_evenings.js";

const DAY = 24 * 3600 * 1000;

test("the caches and workers of evenings over a week old go, and nothing else does", async () => {
  const keptAt = new Map(Object.entries({ "/tonight/score": 0, "/old/score": 0, "/recent/score": 29, "/other": 0 }));
  const scopes = new Set([...keptAt.keys(), "/revoked/score"]);
  const answer = (page) => ({ headers: new Map([["X-Server-Time", keptAt.get(page) * DAY]]) });
  const caches = {
    keys: async () => [...keptAt.keys()],
    match: async (page) => (keptAt.has(page) ? answer(page) : undefined),
    delete: async (page) => keptAt.delete(page),
  };
  const registration = (scope) => ({ scope, unregister: async () => scopes.delete(scope) });
  const workers = { getRegistrations: async () => [...scopes].map(registration) };
  await forgetPastEvenings(caches, workers, "/tonight/score", 30 * DAY);
  assert.deepEqual([...keptAt.keys()], ["/tonight/score", "/recent/score", "/other"]);
  assert.deepEqual([...scopes], [...keptAt.keys()]);
});
