import assert from "node:assert/strict";
import test from "node:test";
import { evening, phone } from "./phone.js";

const CLOSED = { reach: "revoked", status: 403, text: '{"detail": "This evening is closed."}' };

function afterABunco() {
  const table = phone();
  table.press("Bunco by ann");
  table.press("Finish the round");
  return table;
}

test("the first tap starts the round, once, and a bunco says where it was rolled", async () => {
  const table = phone();
  table.press("+1 for ann & bea");
  table.press("Bunco by ann");
  const { requests, travellers } = await table.send();
  assert.deepEqual(requests.map((each) => each.path), ["/games/1/rounds/1/start", "/traveller"]);
  assert.deepEqual(travellers[0].rolled_in, { game: 1, round: 1, table: 1 });
});

for (const [reach, status, text] of [
  ["offline", 0, ""],
  ["portal", 200, '{"ok": true}'],
  ["busy", 503, "{}"],
  ["busy", 429, "{}"],
  ["revoked", 401, "{}"],
]) {
  test(`everything waits while the way is ${reach} (${status})`, async () => {
    const table = afterABunco();
    assert.equal((await table.send({ reach, status, text })).reach, reach);
    assert.match(table.words(), /Kept on this phone/);
    assert.equal((await table.send()).requests.length, 3);
    assert.deepEqual(table.store.state.outbox, []);
  });
}

test("a traveller report that meets a closed evening is kept, said, and sent on reopening", async () => {
  const table = phone();
  table.press("Bunco by ann");
  await table.send(CLOSED);
  table.hear(evening(undefined, { closed: true }));
  assert.match(table.words(), /Not saved yet: the traveller This evening is closed.*ann rolled a bunco/);
  table.hear(evening());
  assert.equal((await table.send()).travellers[0].player, "ann");
});

test("a refused result goes when she tries again", async () => {
  const table = afterABunco();
  await table.send(CLOSED);
  table.press("Try again");
  assert.equal((await table.send()).results[0].a.points, 21);
});

test("another phone's result is replaced only by choice", async () => {
  const table = afterABunco();
  const stored = { ...table.store.state.last.sent, buncos: {} };
  await table.send({ status: 409, text: JSON.stringify({ etag: '"7"', stored }) });
  table.act({ type: "retry" });
  assert.deepEqual((await table.send()).results, []);
  table.press("Use this phone’s");
  assert.equal((await table.send()).requests[0].etag, '"7"');
});

for (const way of ["Undo", "Start over"]) {
  test(`${way} takes a bunco's report back`, async () => {
    const table = phone();
    table.press("Bunco by ann");
    const [first] = (await table.send()).travellers;
    table.press(way);
    assert.deepEqual((await table.send()).travellers, [{ ...first, player: null }]);
  });
}

test("finishing twice sends one result", async () => {
  const table = afterABunco();
  table.act({ type: "finish" });
  assert.equal((await table.send()).results.length, 1);
});

test("a blank total is not zero", () => {
  const table = phone();
  table.press("Type the totals");
  table.press("Total for ann & bea", { value: "15" });
  table.press("Finish the round");
  assert.match(table.words(), /Type both totals/);
});

test("rounds scored offline queue up in order", async () => {
  const table = afterABunco();
  for (const label of ["Start the next round anyway", "Done", "+1 for ann & bea", "Finish the round"]) table.press(label);
  const puts = (await table.send()).requests.filter((each) => each.method === "PUT");
  assert.deepEqual(puts.map((each) => each.path), [...[1, 2].map((round) => `/games/1/rounds/${round}/tables/1?seen_seats=ann,bea,cleo,dot&seen_changes=0${round > 1 ? "&ahead_since=1970-01-01T00:00:00.001Z" : ""}`)]);
});
