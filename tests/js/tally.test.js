import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { credited, tally } from "../../screens/scorer/tally.js";
import { RULES } from "./phone.js";

for (const each of JSON.parse(readFileSync(new URL("../game/tally_cases.json", import.meta.url)))) {
  test(each.name, () => {
    const rules = { ...RULES, ...each.rules };
    const totals = tally({ taps: each.taps.map(([kind, seat]) => ({ kind, seat })) }, rules);
    assert.deepEqual(totals.points, each.points);
    for (const kind of ["buncos", "mini_buncos"]) {
      const counts = Object.entries(totals[kind]).map(([seat, count]) => [credited(each.seats, seat, rules), count]);
      assert.deepEqual(Object.fromEntries(counts.filter(([player]) => player)), each[kind]);
    }
  });
}
