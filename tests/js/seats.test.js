import assert from "node:assert/strict";
import test from "node:test";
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
  table.press("Use the new seating");
  assert.deepEqual((await finished(table)).buncos, { a1: 1 });
});

test("a leaver's bunco does not go to her partner", async () => {
  const table = phone();
  table.press("Bunco by bea");
  table.hear(evening("ann ghost cleo dot"));
  assert.throws(() => table.press("Use the new seating"));
  table.press("Keep who really played");
  const sent = await finished(table);
  assert.deepEqual([sent.a.players, sent.buncos, sent.rollers], [["ann", "bea"], { a2: 1 }, ["bea"]]);
});

test("points go with a team that changes sides", async () => {
  const table = phone();
  table.press("+2 for ann & bea");
  table.hear(evening("cleo dot ann bea"));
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
