import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { evening, memory, phone } from "./phone.js";

const VERSION_1 = readFileSync(new URL("version-1.json", import.meta.url), "utf8");

test("a phone with the first release's state sends what it holds, and keeps its draft", async () => {
  const storage = memory({ night: VERSION_1 });
  phone(evening(), storage);
  const reloaded = phone(evening(), storage);
  const { results, travellers } = await reloaded.send();
  const old = JSON.parse(VERSION_1);
  assert.deepEqual([results, travellers], [[old.outbox[0].report], old.travellers]);
  assert.match(reloaded.words(), /Game 1, round 2 Roll 2s 2 .* 21 /);
  reloaded.press("Undo");
  assert.deepEqual((await reloaded.send()).travellers.map((each) => each.id), [old.travellers[1].id]);
  assert.deepEqual(phone(evening(), storage).store.state.outbox, []);
});

test("what is on screen is sent, though another tab was used in between", async () => {
  const storage = memory();
  const one = phone(evening(), storage);
  one.press("Type the totals");
  one.press("Total for ann & bea", { value: "2" });
  one.press("Total for cleo & dot", { value: "10" });
  phone(evening(), storage).hear(evening());
  one.press("Total for ann & bea", { value: "21" });
  one.press("Finish the round");
  const [sent] = (await one.send()).results;
  assert.deepEqual([sent.a.points, sent.b.points], [21, 10]);
});

test("a tab that slept does not write over the other's result", async () => {
  const storage = memory();
  const [asleep, awake] = [phone(evening(), storage), phone(evening(), storage)];
  awake.press("+1 for ann & bea");
  awake.press("Finish the round");
  asleep.hear(evening());
  assert.equal((await phone(evening(), storage).send()).results.length, 1);
});

for (const text of ["{broken", '{"version": 99}']) {
  test(`a state that cannot be read is set aside, and she is told: ${text}`, () => {
    const storage = memory({ "night/state": text });
    assert.match(phone(evening(), storage).words(), /cannot read/);
    assert.equal(storage.getItem("night/unreadable"), text);
  });
}

test("without storage, taps still count", async () => {
  const table = phone(evening(), { getItem: () => null, setItem: () => assert.fail("full") });
  table.press("+2 for ann & bea");
  table.press("Finish the round");
  assert.equal(table.store.keeps, false);
  assert.equal((await table.send()).results[0].a.points, 2);
});

test("a cached page does not take the phone back to an earlier round", () => {
  const storage = memory();
  phone(evening(), storage).hear(evening(undefined, { round: 3 }));
  assert.match(phone(evening(), storage).words(), /round 3/);
});
