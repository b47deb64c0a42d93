import assert from "node:assert/strict";
import { test } from "node:test";

import { pause } from "../../screens/board/pace.js";
import { staleNotice } from "../../screens/board/stale.js";

const YOUNG = { reach: "ok", closed: false, tableIn: false, timed: false, secondsLeft: null };
Object.assign(YOUNG, { secondsUnchanged: 0, secondsInRound: 0, roundsSeconds: [] });

for (const [when, change, seconds] of [
  ["a round is young", {}, 20],
  ["the first round is four minutes old", { secondsInRound: 240 }, 7],
  ["this club's rounds are long", { secondsInRound: 240, roundsSeconds: [500, 20, 450] }, 20],
  ["a round will soon be near its usual end", { secondsInRound: 305, roundsSeconds: [500, 20, 450] }, 10],
  ["this club's rounds are short", { secondsInRound: 70, roundsSeconds: [100, 1800, 90] }, 7],
  ["one of two rounds held the supper", { secondsInRound: 250, roundsSeconds: [1800, 300] }, 7],
  ["the club is at supper", { secondsInRound: 1000, roundsSeconds: [450] }, 20],
  ["a table is in", { tableIn: true }, 7],
  ["the host is about to start the timer", { timed: true }, 7],
  ["the timer has long to run", { timed: true, secondsLeft: 200 }, 20],
  ["the timer will soon be near its end", { timed: true, secondsLeft: 30 }, 10],
  ["time is up", { timed: true, secondsLeft: 0 }, 7],
  ["the evening is closed", { closed: true }, 60],
  ["nothing has happened for hours", { tableIn: true, secondsUnchanged: 7200 }, 60],
  ["the network is lost", { reach: "offline" }, 7],
  ["the server is busy", { reach: "busy", tableIn: true }, 20],
  ["the evening is deleted", { reach: "deleted" }, 60],
]) {
  test(`the TV waits ${seconds} s when ${when}`, () => assert.equal(pause({ ...YOUNG, ...change }), seconds));
}

test("a stale board says why, and how old it is", () => {
  assert.equal(staleNotice("ok", 600), "");
  assert.match(staleNotice("busy", 10), /busy.*may be behind/);
  assert.match(staleNotice("offline", 300), /No connection.*5 minutes old/);
});
