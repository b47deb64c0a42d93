// Conveniences only: every page that loads this works without it.

async function copy(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // The clipboard API is missing on plain http, which is how phones reach a laptop.
  const box = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  document.body.append(box);
  box.className = "unseen";
  box.select();
  document.execCommand("copy");
  box.remove();
}

for (const button of document.querySelectorAll("[data-copy]")) {
  button.hidden = false;
  button.onclick = async () => {
    await copy(document.getElementById(button.dataset.copy).value);
    button.textContent = "Copied";
  };
}

for (const button of document.querySelectorAll("[data-print]")) {
  button.hidden = false;
  button.onclick = () => print();
}

const zones = document.querySelector("[data-guess-zone] select");
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (
  zones &&
  !document.querySelector("[role=alert]") &&
  [...zones.options].some((each) => each.value === zone)
) {
  zones.value = zone;
}

// Or Print would print what was chosen before.
for (const form of document.querySelectorAll("form.at-once")) form.onchange = () => form.submit();

// On AWS a larger one never reaches the service, so its own answer would not be seen.
for (const field of document.querySelectorAll("input[type=file]")) {
  field.addEventListener("change", () => {
    const isTooLarge = [...field.files].some((file) => file.size > 4_400_000);
    field.setCustomValidity(isTooLarge ? "A file can be at most 4 MB. Split it, by year for instance." : "");
  });
}

document.querySelector("[data-go-on] form")?.submit();

// A number pad has Enter and no Tab.
const boxes = [...document.querySelectorAll("[data-enter-moves-on] input:not([type=hidden])")];
for (const [index, box] of boxes.slice(0, -1).entries()) {
  box.enterKeyHint = "next";
  box.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    boxes[index + 1].focus();
    boxes[index + 1].select();
  };
}
for (const hint of document.querySelectorAll("[data-enter-hint]")) {
  hint.textContent = "Enter moves to the next box, and saves in the last.";
}

for (const link of document.querySelectorAll("[data-send-text]")) {
  link.onclick = async (event) => {
    const text = link.dataset.sendText;
    event.preventDefault();
    if (navigator.share) {
      const done = () => link.closest("[data-done-when-sent]")?.querySelector("form").submit();
      return navigator.share({ text }).then(done, () => {});
    }
    await copy(text);
    link.textContent = "Copied. Paste it into your group chat";
  };
}

// What she has typed outlives a reload, a dead connection, and the button of another form.
// It ends when she walks away, so that a later Save cannot store what she has forgotten.
// A draft of the cards lasts until it is saved: there she sees every number that she stores.
const drafts = JSON.parse(sessionStorage.getItem("drafts") ?? "{}");
const keepDrafts = () => sessionStorage.setItem("drafts", JSON.stringify(drafts));
const forms = document.querySelectorAll("form[method=post]");
const arrival = performance.getEntriesByType("navigation")[0];
const sent = sessionStorage.getItem("sent");
for (const [id, draft] of Object.entries(arrival.type === "navigate" ? drafts : {})) {
  const isOver = id === sent ? arrival.redirectCount || (forms.length && !draft.lasts) : !sent && !draft.lasts;
  if (isOver) delete drafts[id];
}
sessionStorage.removeItem("sent");
keepDrafts();

const isTicked = (field) => ["checkbox", "radio"].includes(field.type);
const property = (field) => (isTicked(field) ? "checked" : "value");
for (const form of forms) {
  const id = `${location.pathname} ${form.elements.form?.value} ${form.elements.row?.value}`;
  const lasts = Boolean(form.querySelector("[data-draft-lasts]"));
  const fields = [...form.querySelectorAll("input, select, textarea")].filter(
    (field) => field.name && !field.readOnly && !["hidden", "file", "password"].includes(field.type),
  );
  // A draft is for the field as it was drawn. If that has changed, someone has saved something since.
  const drawn = fields.map((field) => [field.name, field.ariaLabel, field.value, field.checked].join());
  for (const [index, field] of fields.entries()) {
    const typed = drafts[id]?.[drawn[index]];
    if (typed === undefined || typed === field[property(field)]) continue;
    field[property(field)] = typed;
    field.closest("details")?.setAttribute("open", "");
    field.dispatchEvent(new Event("change", { bubbles: true }));
  }
  form.addEventListener("input", ({ target }) => {
    for (const [index, field] of fields.entries()) {
      if (field.name === target.name) (drafts[id] ??= { lasts })[drawn[index]] = field[property(field)];
    }
    keepDrafts();
  });
  form.addEventListener("submit", () => sessionStorage.setItem("sent", id));
}

// A list must not move under her finger: the next page opens where this one was.
for (const list of document.querySelectorAll("[data-keep-scroll]")) {
  list.addEventListener("submit", (event) => {
    const kept = event.submitter?.closest("[data-keep-row]") ?? list;
    sessionStorage.setItem("kept", JSON.stringify([kept.id, kept.getBoundingClientRect().top]));
  });
}
const [keptId, keptTop] = JSON.parse(sessionStorage.getItem("kept") ?? "[]");
sessionStorage.removeItem("kept");
if (document.getElementById(keptId) && !document.querySelector("[role=alert]")) {
  const back = () => scrollBy(0, document.getElementById(keptId).getBoundingClientRect().top - keptTop);
  back();
  addEventListener("load", back);
}
