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
  assert.match(table.words(), /Use the new seating.*What bea rolled here will not count for her.*Keep who/);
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
  await table.send({ status: 409, text: JSON.stringify({ seats: ["ann", "eve", "cleo", "dot"], missed: [], changes: 0, people: [] }) });
  table.press("It was eve");
  table.press("Use the new seating");
  const { requests: [{ path, body }], travellers } = await table.send();
  assert.deepEqual(travellers.map((each) => each.player), ["eve"]);
  assert.match(path, /seen_seats=ann,eve,cleo,dot&/);
  assert.deepEqual([body.a.players, body.buncos], [["ann", "eve"], { a2: 1 }]);
});

const four = (seats) => seats.split(" ");
const after = (...seatings) => evening(seatings.at(-1), { earlier_seats: { 1: seatings.slice(0, -1).map(four) } });
const THERE_AND_BACK = ["ann bea cleo dot", "eve bea cleo dot", "ann bea cleo dot"];

/** It refuses a result until the phone has heard of every change. */
function service(...seatings) {
  const missed = seatings.slice(0, -1).map(four);
  const refusal = { seats: four(seatings.at(-1)), missed, changes: missed.length, people: [{ id: "kit", name: "Kit" }] };
  const isBehind = (path) => path.includes("/tables/") && !path.endsWith(`seen_changes=${missed.length}`);
  return (path) => (isBehind(path) ? { status: 409, text: JSON.stringify(refusal) } : {});
}

test("a stand-in who came and went while the phone had no signal keeps her bunco", async () => {
  const table = phone();
  table.press("Bunco by ann");
  table.press("Finish the round");
  await table.send(service(...THERE_AND_BACK));
  assert.match(table.words(), /now ann & bea against cleo & dot. eve may have sat here for a while/);
  table.press("It was eve");
  assert.ok(!table.press("Count the round for eve"));
  const { results, travellers } = await table.send(service(...THERE_AND_BACK));
  assert.deepEqual([results.length, results[0].a.players, results[0].buncos], [1, ["eve", "bea"], { a1: 1 }]);
  assert.equal(travellers.at(-1).player, "eve");
});

test("if the round counts for whom she stood in for, the points stay and the bunco is nobody's", async () => {
  const table = phone();
  table.press("Bunco by ann");
  table.hear(after(...THERE_AND_BACK));
  table.press("It was eve");
  assert.match(table.press("Keep these seats"), /What eve rolled here will not count for her/);
  const sent = await finished(table);
  assert.deepEqual([sent.a, sent.buncos, sent.rollers], [{ players: ["ann", "bea"], points: 21 }, {}, [null]]);
});

test("a change that was undone asks nothing if that seat holds no bunco, then or later", async () => {
  const kept = phone();
  kept.press("Bunco by bea");
  kept.press("Finish the round");
  await kept.send(service(...THERE_AND_BACK));
  assert.deepEqual(kept.store.state.outbox, []);

  const table = phone();
  table.press("+1 for ann & bea");
  table.hear(after(...THERE_AND_BACK));
  table.press("Bunco by ann");
  assert.deepEqual((await finished(table)).buncos, { a1: 1 });
});

test("changes from before the first tap are not asked about", async () => {
  const table = phone(after(...THERE_AND_BACK));
  table.press("Bunco by ann");
  table.press("Finish the round");
  assert.equal((await table.send(service(...THERE_AND_BACK))).results.length, 1);
});

test("a leaver who is kept for her bunco gets none that is rolled in her seat afterwards", async () => {
  const table = phone();
  table.press("Bunco by bea");
  table.hear(after("ann bea cleo dot", "ann ghost cleo dot"));
  table.press("It was bea");
  table.press("Keep who really played");
  table.press("Bunco by cleo");
  table.press("Bunco by bea");
  assert.match(table.words(), /Who rolled the second bunco in bea’s seat/);
  table.press("It was the ghost");
  table.press("Keep who really played");
  assert.deepEqual((await finished(table)).buncos, { a1: 1, a2: 1, b1: 1 });
});

test("an answer does not pass to the bunco that is tapped after an undo", () => {
  const table = phone();
  table.press("Bunco by bea");
  table.hear(after("ann bea cleo dot", "ann eve cleo dot"));
  for (const label of ["It was bea", "Keep who really played", "Undo", "Bunco by bea"]) table.press(label);
  assert.match(table.words(), /Who rolled the bunco in bea’s seat/);
});

test("seats that the service would refuse say why", () => {
  const table = phone();
  table.press("Bunco by ann");
  const news = after(...THERE_AND_BACK);
  table.hear({ ...news, seating: [...news.seating, { table: 2, a: ["eve", "fay"], b: ["ghost", "ghost"] }] });
  table.press("It was eve");
  assert.match(table.words(), /Count the round for eve.*eve is in table 2’s result/);
});

test("when two rolled in one seat, the round can count for either", () => {
  const table = phone();
  table.press("Bunco by ann");
  table.press("Bunco by ann");
  table.hear(after(...THERE_AND_BACK));
  table.press("It was ann");
  table.press("It was eve");
  assert.match(table.press("Count the round for eve"), /What ann rolled/);
});

test("the ghost's bunco goes to whoever was its partner then", async () => {
  const table = phone(evening("ann bea cleo ghost"));
  table.press("Bunco by ghost");
  table.hear(after("ann bea cleo ghost", "ann bea eve ghost"));
  table.press("It was the ghost, with eve");
  assert.ok(!table.press("Use the new seating"));
  assert.deepEqual((await finished(table)).rollers, ["eve"]);
});

for (const typedWhen of ["never", "before", "between"]) {
  test(`a bunco that was given up counts again when its roller comes back (typed: ${typedWhen})`, async () => {
    const table = phone();
    table.press("Bunco by ann");
    if (typedWhen === "before") table.press("Type the totals");
    table.hear(after(...THERE_AND_BACK.slice(0, 2)));
    table.press("It was ann");
    table.press("Use the new seating");
    if (typedWhen === "between") table.press("Type the totals");
    table.hear(after(...THERE_AND_BACK));
    table.press("Use the new seating");
    const sent = await finished(table);
    assert.deepEqual([sent.a, sent.buncos, sent.rollers], [{ players: ["ann", "bea"], points: 21 }, { a1: 1 }, ["ann"]]);
  });
}

test("a name that was changed by hand is asked about if the host says that both sat there", () => {
  const table = phone();
  table.press("Bunco by ann");
  table.press("Change seats");
  assert.match(table.words(), /takes over the buncos/);
  table.press("Team A, player 1", { value: "eve" });
  table.press("Done");
  table.hear(after(...THERE_AND_BACK.slice(0, 2)));
  assert.match(table.words(), /It was eve It was ann/);
});

test("a table that ran ahead is asked about a stand-in, who keeps her name", async () => {
  const table = phone();
  for (const label of ["+1 for ann & bea", "Finish the round", "Start the next round anyway", "Done", "Bunco by ann", "Finish the round"]) {
    table.press(label);
  }
  const news = { seats: four("ann bea cleo dot"), missed: [four("kit bea cleo dot")], changes: 0, people: [{ id: "kit", name: "Kit" }] };
  const answer = (path) => (path.includes("ahead_since=") ? { status: 409, text: JSON.stringify(news) } : {});
  await table.send(answer);
  table.hear(evening("ann bea cleo dot", { round: 2 }));
  table.press("It was Kit");
  table.press("Count the round for Kit");
  const { results } = await table.send(answer);
  assert.deepEqual([results[0].a.players, results[0].buncos, table.store.state.outbox], [["kit", "bea"], { a1: 1 }, []]);
});

for (const isTyped of [false, true]) {
  test(`a bunco's points stay with the side that they were rolled for (typed: ${isTyped})`, async () => {
    const table = phone();
    table.press("Bunco by ann");
    if (isTyped) table.press("Type the totals");
    table.hear(after("ann bea cleo dot", "cleo bea ann dot", "ann bea cleo dot"));
    table.press("It was cleo");
    table.press("Keep these seats");
    const { a, b, buncos } = await finished(table);
    assert.deepEqual([a.points, b.points, buncos], [21, 0, { b1: 1 }]);
  });
}

test("a table that is gone can still send who played", async () => {
  const table = phone();
  table.press("+1 for ann & bea");
  table.press("Finish the round");
  await table.send(service("ann bea cleo dot", "ghost ghost ghost ghost"));
  assert.match(table.words(), /is now empty. Who does this round count for\? Keep who really played [^?]*dot$/);
});

test("however often the host changes seats, and whatever the phone hears, every bunco stays with who rolled it", async () => {
  let seed = 7;
  const any = (things) => things[(seed = (seed * 48271) % 2147483647) % things.length];
  const rules = { ...RULES, ghost_buncos: "nobody" };
  for (let night = 0; night < 500; night++) {
    const seatings = [["ann", "bea", "cleo", any(["dot", "ghost"])]];
    const table = phone(evening(seatings[0].join(" "), { rules }));
    table.act({ type: "tap", kind: "one", seat: "a1" });
    const rolls = [];
    for (let step = 0; step < 6; step++) {
      const [seat, seats] = [any([0, 1, 2, 3]), seatings.at(-1)];
      const comers = [seatings[0][seat], "eve", "fay"].filter((player) => !seats.includes(player));
      if (step && any([true, false])) seatings.push(seats.with(seat, any([...comers, "ghost"])));
      else rolls.push({ seat, player: seats[seat] });
    }
    for (const { seat } of rolls) table.act({ type: "tap", kind: "buncos", seat: SEATS[seat] });
    if (any([true, false])) table.press("Type the totals");
    const names = seatings.map((seats) => seats.join(" "));
    const hears = any([true, false]);
    if (hears) table.hear({ ...after(...names), rules });
    else table.press("Finish the round");
    const { results } = await table.send(service(...names));

    const hasChanged = ({ seat }) => seatings.some((seats) => seats[seat] !== seatings[0][seat]);
    for (const { player } of rolls.filter(hasChanged).sort((one, other) => one.seat - other.seat)) {
      table.press(`It was ${player.replace("ghost", "the ghost")}`);
    }
    const choice = table.controls().find(({ action }) => action.type === "settleSeats" && !action.confirm);
    const rollers = rolls.filter(({ player }) => player !== "ghost");
    const shareASeat = rollers.some((one) => rollers.some((other) => (one.seat === other.seat) !== (one.player === other.player)));
    if (choice) table.act(choice.action);
    else if (table.words().includes("will not count")) {
      assert.ok(shareASeat, names.join(", "));
      const offered = table.controls().flatMap(({ action }) => action.chosen ?? []);
      assert.ok(rollers.every(({ player }) => offered.includes(player)));
      continue;
    }
    if (hears) table.press("Finish the round");
    const { a, b, buncos } = [...results, ...(await table.send(service(...names))).results].at(-1);
    const counted = SEATS.flatMap((seat, index) => Array(buncos[seat] ?? 0).fill([...a.players, ...b.players][index]));
    assert.deepEqual(counted.filter((player) => player !== "ghost").sort(), rollers.map(({ player }) => player).sort());
    assert.deepEqual(table.store.state.outbox, []);
  }
});
