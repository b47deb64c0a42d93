import assert from "node:assert/strict";
import test from "node:test";
import { pause } from "../../screens/scorer/pace.js";
import { obstacle, screenName, statusWords, timerEnd, wantsNews } from "../../screens/scorer/screen.js";
import { RULES, evening, phone } from "./phone.js";

test("each trouble has its own words, and none has none", () => {
  const words = { offline: /^No connection/, portal: /sign in/, revoked: /no longer works/, busy: /not answering/ };
  for (const [reach, expected] of Object.entries({ ...words, deleted: /deleted/, ok: /^$/ })) {
    assert.match(statusWords(reach, true, true), expected);
  }
  assert.match(statusWords("offline", true, false), /Do not reload/);
  assert.match(statusWords("offline", false, true), /^No connection. This browser cannot keep taps/);
});

test("a phone asks until the night is finished, and within seconds while it taps", () => {
  const table = phone();
  assert.ok(wantsNews(table.store.state, "ok") && pause(0, true) < 10);
  assert.ok(wantsNews(table.store.state, "offline"));
  table.press("+1 for ann & bea");
  table.press("Finish the round");
  assert.ok(wantsNews(table.store.state, "ok"));
  table.hear(evening(undefined, { closed: true }));
  assert.ok(!wantsNews(table.store.state, "ok"));
  assert.ok(pause(0) === 3 && pause(120) > pause(0) && pause(3600) > pause(120));
});

test("in a timed round it knows when the time is up", () => {
  const rules = { ...RULES, timed_rounds: true };
  const table = phone(evening(undefined, { rules }));
  table.hear(evening(undefined, { rules, timer: { seconds: 60, ends_at: "1970-01-01T00:01:00Z" } }));
  assert.equal(timerEnd(table.store.state), 60000);
});

test("Start tells the service, unless the seating has changed since it was read out", async () => {
  const table = phone();
  table.press("+1 for ann & bea");
  table.press("Finish the round");
  await table.send();
  table.hear(evening("ann cleo bea dot", { round: 2 }));
  table.press("Start round 2 at table 1", { seen: "another seating" });
  assert.match(table.words(), /Read it out again/);
  table.press("Start round 2 at table 1");
  assert.deepEqual((await table.send()).requests.map((each) => each.path), ["/games/1/rounds/2/start"]);
});

const conflict = (stored) => ({ status: 409, text: JSON.stringify({ etag: '"7"', stored }) });

test("a second conflict is a new screen, so a double tap cannot answer both", async () => {
  const table = phone();
  const round = ["+1 for ann & bea", "Finish the round"];
  for (const label of [...round, "Start the next round anyway", "Done", ...round]) table.press(label);
  await table.send(conflict(table.store.state.last.sent));
  const first = screenName(table.store.state);
  table.press("Keep the saved one");
  assert.match(table.words(), /Two results for table 1, round 2/);
  assert.notEqual(screenName(table.store.state), first);
});

test("other names on the buttons are a new screen, and a tap is not", () => {
  const table = phone();
  const first = screenName(table.store.state);
  table.hear(evening("eve bea cleo dot"));
  const second = screenName(table.store.state);
  assert.notEqual(second, first);
  table.press("Bunco by eve");
  assert.equal(screenName(table.store.state), second);
});

test("after keeping the saved result, its players are the ones told where to go", async () => {
  const table = phone();
  table.press("+1 for ann & bea");
  table.press("Finish the round");
  await table.send(conflict({ ...table.store.state.last.sent, b: { players: ["cleo", "eve"], points: 0 } }));
  table.press("Keep the saved one");
  table.hear(evening("ann cleo bea eve", { round: 2 }));
  assert.match(table.words(), /eve +stays at table 1/);
  assert.doesNotMatch(table.words(), /dot/);
});

test("a leaver keeps her name for as long as she has a seat on this phone", () => {
  const table = phone();
  table.press("Bunco by ann");
  const news = evening("ghost bea cleo dot");
  table.hear({ ...news, people: news.people.filter(({ id }) => id !== "ann") });
  table.press("It was ann");
  assert.match(table.words(), /What ann rolled here/);
  table.press("Keep who really played");
  table.press("Change seats");
  assert.match(table.words(), /Team A, player 1 .*ann.* Team A, player 2/);
});

test("a phone that is still tapping says that the evening is closed, until it is reopened", () => {
  const table = phone();
  const status = () => statusWords(obstacle(table.store.state, "ok"), true, true);
  table.press("+1 for ann & bea");
  table.hear(evening(undefined, { closed: true }));
  assert.match(status(), /night is finished/);
  assert.ok(wantsNews(table.store.state, "ok"));
  table.hear(evening());
  assert.equal(status(), "");
});

async function sentRound(table) {
  table.press("Bunco by ann");
  table.press("+1 for cleo & dot");
  table.press("Finish the round");
  return table.send({ text: '{"etag": "v1", "seating": []}' });
}

test("a stray Finish is one tap back to the same taps, and the night waits again", async () => {
  const table = phone();
  const { results } = await sentRound(table);
  table.hear(evening("ann cleo bea dot", { round: 2 }));
  table.press("We had not finished");
  table.press("Finish the round");
  const { requests } = await table.send({ text: '{"etag": "v2"}' });
  assert.deepEqual(requests.map(({ method, etag }) => [method, etag]), [["DELETE", "v1"], ["PUT", "v2"]]);
  assert.deepEqual(requests[1].body, results[0]);
});

test("a scorekeeper is offered the tables that the four go to, and no other", async () => {
  const table = phone();
  await sentRound(table);
  const seating = [
    { table: 1, a: ["eve", "ghost"], b: ["ghost", "ghost"] },
    { table: 2, a: ["ann", "cleo"], b: ["bea", "dot"] },
  ];
  table.hear(evening(undefined, { round: 2, seating, still_out: [1, 2] }));
  assert.throws(() => table.press("Start round 2 at table 1"));
  table.press("Start round 2 at table 2");
  assert.deepEqual(table.store.state.draft.seats, ["ann", "cleo", "bea", "dot"]);
});

test("after the last game the phone says so, and offers no other", async () => {
  const table = phone();
  await sentRound(table);
  table.hear(evening(undefined, { game: 2, played_out: true }));
  assert.match(table.words(), /^That was the last game/);
  assert.doesNotMatch(table.words(), /Start/);
});

test("a round that was started anyway has a way back, and is offered its real seats", async () => {
  const table = phone();
  await sentRound(table);
  table.press("Start the next round anyway");
  table.press("Back");
  assert.match(table.words(), /Table 1 is done/);
  for (const label of ["Start the next round anyway", "Done", "+2 for ann & bea"]) table.press(label);
  table.hear(evening("ann eve bea dot", { round: 2 }));
  table.press("Use the new seating");
  assert.deepEqual(table.store.state.draft.seats, ["ann", "eve", "bea", "dot"]);
});
