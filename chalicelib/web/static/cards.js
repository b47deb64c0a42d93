// The cards page works without this. It adds a number pad, a running check, and the cards that arrive.

const POLL_MS = 3000;
const table = document.querySelector(".entry-form");
const rounds = Number(table?.dataset.rounds);
const boxes = [...document.querySelectorAll(".entry-form input:not([type=hidden])")];

function showBalance() {
  const players = [...table.querySelectorAll("[name=player]")].map((field) => field.value);
  const box = (column, player) => document.getElementsByName(`${column}-${player}`)[0];
  const typed = (column, player) => box(column, player)?.value ?? "";
  const filled = players.filter((player) => typed("wins", player) !== "");
  const sum = (count) => filled.reduce((total, player) => total + count(player), 0);
  const wins = sum((player) => Number(typed("wins", player)));
  const losses = rounds
    ? sum((player) => (Number(typed("rounds", player) || rounds)) - Number(typed("ties", player))) - wins
    : sum((player) => Number(typed("losses", player)));
  const ghosts = (4 - (players.length % 4)) % 4;
  const mayBeGhosts = Math.abs(wins - losses) <= (ghosts * (wins + losses)) / filled.length;
  const verdict = wins === losses ? "They balance." : mayBeGhosts ? "Ghosts have the rest." : "They should be equal.";
  // With a number of games the column of losses goes, and what she has typed there would go with it.
  const games = document.querySelector("#games fieldset");
  if (games) games.disabled = players.some((player) => typed("losses", player) !== "" && !box("losses", player).defaultValue);
  document.getElementById("balance").textContent =
    filled.length < players.length
      ? `${filled.length} of ${players.length} cards so far.`
      : `${wins} wins and ${losses} losses. ${verdict}`;
}

function addPad() {
  const pad = Object.assign(document.createElement("div"), { className: "pad", hidden: true });
  table.closest("form").append(pad);
  const button = (words, onclick) =>
    Object.assign(document.createElement("button"), { type: "button", className: "plain", textContent: words, onclick });
  // The same keys for both, so that none moves under her finger.
  const most = (box) => (/^(wins|buncos)-/.test(box.name) ? rounds : 0);
  for (const [index, box] of boxes.entries()) {
    box.addEventListener("focus", () => {
      pad.hidden = !most(box);
      if (pad.hidden) return;
      box.inputMode = "none";
      const enter = (number) => {
        box.value = number;
        box.dispatchEvent(new Event("input", { bubbles: true }));
        pad.hidden = true;
        (boxes[index + 1] ?? document.querySelector("[name=then]")).focus();
      };
      const keys = Object.assign(document.createElement("div"), { className: "numbers" });
      for (let number = 0; number <= most(box); number++) keys.append(button(number, () => enter(number)));
      const title = Object.assign(document.createElement("b"), { textContent: box.ariaLabel });
      pad.replaceChildren(title, button("Clear", () => enter("")), button("Hide", () => (pad.hidden = true)), keys);
      scrollBy(0, Math.max(0, box.getBoundingClientRect().bottom + 8 - pad.getBoundingClientRect().top));
    });
    if (most(box)) box.inputMode = "none";
  }
}

// After a reload her numbers are back, and the next tap must not overwrite the first of them.
function goOnFromWhereSheWas() {
  const first = boxes.findIndex((box) => box.autofocus && !box.ariaInvalid);
  if (first < 0) return;
  const next = boxes.slice(first).find((box) => !box.value) ?? document.querySelector("[name=then]");
  next.blur();
  next.focus();
}

async function followArrivals() {
  const answer = await fetch(location.pathname).catch(() => null);
  const page = new DOMParser().parseFromString((await answer?.text()) ?? "", "text/html");
  const [shown, now] = [document, page].map((each) => each.getElementById("arrived"));
  if (now && now.dataset.versions !== shown.dataset.versions) {
    // While she is typing, only the count changes under her.
    if (boxes.every((box) => box.value === box.defaultValue && box !== document.activeElement)) location.reload();
    else shown.replaceChildren(...now.childNodes);
  }
  if (now || !answer?.ok) setTimeout(followArrivals, POLL_MS);
}

if (table) {
  table.closest("form").addEventListener("input", showBalance);
  showBalance();
  if (rounds && matchMedia("(pointer: coarse)").matches) addPad();
  goOnFromWhereSheWas();
}
if (document.getElementById("arrived")) setTimeout(followArrivals, POLL_MS);
