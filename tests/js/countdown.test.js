import assert from "node:assert/strict";
import { test } from "node:test";

import { clockFace, countdown, noteServerTime, serverNow } from "../../screens/shared/countdown.js";

function ringsAt(t, endsAt, moments) {
  let now = moments[0];
  t.mock.method(Date, "now", () => now);
  t.mock.method(globalThis, "setInterval", () => 0);
  noteServerTime(now, now, now);
  const rung = [];
  const tick = countdown({ endsAt: () => endsAt, show() {}, ring: () => rung.push(now) });
  for (now of moments) tick();
  return rung;
}

test("the bell rings once, at the end", (t) => assert.deepEqual(ringsAt(t, 5000, [1, 4999, 5000, 5250]), [5000]));
test("a page opened after the end stays quiet", (t) => assert.deepEqual(ringsAt(t, 5000, [6000, 7000]), []));
test("a screen that slept through the end stays quiet", (t) => assert.deepEqual(ringsAt(t, 5000, [1, 90000]), []));
test("seconds read as on a clock", () => assert.deepEqual([0, 65, 600].map(clockFace), ["0:00", "1:05", "10:00"]));

test("a wrong clock is put right, and a slow answer does not move it", (t) => {
  t.mock.method(Date, "now", () => 1000);
  noteServerTime(61000, 1000, 1000);
  noteServerTime(61100, 1000, 9000);
  assert.equal(serverNow(), 61000);
});
