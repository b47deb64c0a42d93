import assert from "node:assert/strict";
import test from "node:test";
import { SEATS } from "../../screens/scorer/tally.js";
import { RULES, evening, phone } from "./phone.js";

async function finished(table) {
  table.press("Finish the round");
  const { results, travellers } = await table.send();
  return { ...results[0], rollers: travellers.map((each) => each.player) };
}

for (const [ghost_buncos, buncos, rollers] of [["partner", { a1: 1 }, ["ann"]], ["nobody", {}, []]]) {
  test(`a latecomer does not inherit the ghost's bunco, which is for ${ghost_buncos}`, async () => {
    const rules = { ...RULES, ghost_buncos };
    const table = phone(evening("ann ghost cleo dot", { rules }));
    table.press("Bunco by ghost");
    table.hear(evening("ann eve cleo dot", { rules }));
    table.press("It was the ghost");
    table.press("Use the new seating");
    const sent = await finished(table);
    assert.deepEqual([sent.a, sent.buncos, sent.rollers], [{ players: ["ann", "eve"], points: 21 }, buncos, rollers]);
  });
}

test("nor a ghost's bunco that was typed", async () => {
  const table = phone(evening("ann ghost cleo dot"));
  table.press("Bunco by ghost");
  table.press("Type the totals");
  table.hear(evening("ann eve cleo dot"));
  table.press("It was the ghost");
  table.press("Use the new seating");
  assert.deepEqual((await finished(table)).buncos, { a1: 1 });
});

test("a leaver's bunco does not go to her partner", async () => {
  const table = phone();
  table.press("Bunco by bea");
  table.hear(evening("ann ghost cleo dot"));
  table.press("It was bea");
  assert.throws(() => table.press("Use the new seating"));
  table.press("Keep who really played");
  const sent = await finished(table);
  assert.deepEqual([sent.a.players, sent.buncos, sent.rollers], [["ann", "bea"], { a2: 1 }, ["bea"]]);
});

test("points go with a team that changes sides", async () => {
  const table = phone();
  table.press("+2 for ann & bea");
  table.hear(evening("cleo eve ann bea"));
  table.press("Use the new seating");
  assert.deepEqual((await finished(table)).b, { players: ["ann", "bea"], points: 2 });
});

test("correcting a name by hand corrects the traveller", async () => {
  const table = phone();
  table.press("Bunco by ann");
  table.press("Change seats");
  table.press("Team A, player 1", { value: "eve" });
  table.press("Done");
  assert.deepEqual((await finished(table)).rollers, ["eve"]);
});

test("a finish that meets a new seating asks first", async () => {
  const table = phone();
  table.press("+1 for ann & bea");
  table.hear(evening("ann eve cleo dot"));
  table.act({ type: "finish" });
  assert.deepEqual((await table.send()).results, []);
  assert.match(table.words(), /The seating has changed/);
});

test("a phone left on an earlier round asks which is meant, and its buncos move along", async () => {
  const table = phone();
  table.press("Bunco by ann");
  await table.send();
  table.hear(evening("ann cleo bea dot", { round: 2 }));
  table.press("Round 2, the one being played");
  const { travellers } = await table.send();
  assert.deepEqual(travellers.map((each) => [each.player, each.rolled_in.round]), [["ann", 2]]);
});

test("another table's code opens it, but never over taps", () => {
  const table = phone();
  table.press("+1 for ann & bea");
  table.act({ type: "pick", table: 2 });
  assert.match(table.words(), /still scoring table 1/);
  assert.equal(table.store.state.draft.taps.length, 1);
});

test("a bunco tapped for someone who had left goes where the ghost's would", async () => {
  const table = phone();
  table.press("Bunco by bea");
  table.hear(evening("ann ghost cleo dot"));
  table.press("It was the ghost");
  table.press("Use the new seating");
  const sent = await finished(table);
  assert.deepEqual([sent.a.players, sent.buncos, sent.rollers], [["ann", "ghost"], { a2: 1 }, ["ann"]]);
});

test("a result that was kept while the seats changed is asked about in the same way", async () => {
  const table = phone(evening("ann ghost cleo dot"));
  table.press("Bunco by ghost");
  await table.send();
  table.press("Finish the round");
  await table.send({ status: 409, text: JSON.stringify({ seats: ["ann", "eve", "cleo", "dot"] }) });
  table.press("It was eve");
  table.press("Use the new seating");
  const { requests: [{ path, body }], travellers } = await table.send();
  assert.deepEqual(travellers.map((each) => each.player), ["eve"]);
  assert.match(path, /seen_seats=ann,eve,cleo,dot$/);
  assert.deepEqual([body.a.players, body.buncos], [["ann", "eve"], { a2: 1 }]);
});

test("whenever the host changes a seat and the phone hears of it, every bunco stays with who rolled it", async () => {
  let seed = 7;
  const any = (things) => things[(seed = (seed * 48271) % 2147483647) % things.length];
  for (let night = 0; night < 200; night++) {
    const before = ["ann", "bea", "cleo", any(["dot", "ghost"])];
    const after = before.with(any([0, 1, 2, 3]), any(["eve", "ghost"]));
    const rules = { ...RULES, ghost_buncos: "nobody" };
    const table = phone(evening(before.join(" "), { rules }));
    const rolls = [before, any([before, after]), after].map((seats) => ({ seat: any([0, 1, 2, 3]), seats }));
    for (const { seat } of rolls) table.act({ type: "tap", kind: "buncos", seat: SEATS[seat] });
    if (any([true, false])) table.press("Type the totals");
    table.hear(evening(after.join(" "), { rules }));
    for (const { seat, seats } of rolls.filter((roll) => before[roll.seat] !== after[roll.seat])) {
      table.press(`It was ${seats[seat].replace("ghost", "the ghost")}`);
    }
    const rollers = rolls.map(({ seat, seats }) => seats[seat]).filter((player) => player !== "ghost");
    const chosen = [after, before].find((seats) => rollers.every((player) => seats.includes(player)));
    if (!chosen) continue;
    if (String(before) !== String(after)) table.press(chosen === after ? "Use the new seating" : "Keep who really played");
    const { buncos } = await finished(table);
    const counted = SEATS.flatMap((seat, index) => Array(buncos[seat] ?? 0).fill(chosen[index]));
    assert.deepEqual(counted.filter((player) => player !== "ghost").sort(), rollers.sort());
  }
});
