// Conveniences only: every page that loads this works without it.

for (const button of document.querySelectorAll("[data-copy]")) {
  button.hidden = false;
  button.onclick = async () => {
    const box = document.getElementById(button.dataset.copy);
    box.select();
    // The clipboard API is missing on plain http, which is how phones reach a laptop.
    await (navigator.clipboard?.writeText(box.value) ?? document.execCommand("copy"));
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

// A list must not move under her finger: the next page opens where this one was.
for (const list of document.querySelectorAll("[data-keep-scroll]")) {
  list.addEventListener("submit", () => {
    sessionStorage.setItem("kept", JSON.stringify([list.id, list.getBoundingClientRect().top]));
  });
}
const [keptId, keptTop] = JSON.parse(sessionStorage.getItem("kept") ?? "[]");
sessionStorage.removeItem("kept");
if (document.getElementById(keptId) && !document.querySelector("[role=alert]")) {
  const back = () => scrollBy(0, document.getElementById(keptId).getBoundingClientRect().top - keptTop);
  back();
  addEventListener("load", back);
}

for (const link of document.querySelectorAll("[data-send-text]")) {
  link.onclick = async (event) => {
    const text = link.dataset.sendText;
    if (!navigator.share && !navigator.clipboard) return;
    event.preventDefault();
    if (navigator.share) return navigator.share({ text }).catch(() => {});
    await navigator.clipboard.writeText(text);
    link.textContent = "Copied. Paste it into your group chat";
  };
}

// What she has typed outlives a reload, a dead connection, and the button of another form.
const drafts = JSON.parse(sessionStorage.getItem("drafts") ?? "{}");
const keepDrafts = () => sessionStorage.setItem("drafts", JSON.stringify(drafts));
const arrival = performance.getEntriesByType("navigation")[0];
if (arrival.type === "navigate" && (arrival.redirectCount || document.querySelector("[role=alert], [name=carried]"))) {
  delete drafts[sessionStorage.getItem("sent")];
}
sessionStorage.removeItem("sent");
keepDrafts();

const TICKED = ["checkbox", "radio"];
const valueOf = (field) => (TICKED.includes(field.type) ? field.checked : field.value);
for (const form of document.querySelectorAll("form[method=post]")) {
  const id = `${location.pathname} ${form.elements.form?.value} ${form.elements.row?.value}`;
  const fields = [...form.querySelectorAll("input, select, textarea")].filter(
    (field) => field.name && !field.readOnly && !["hidden", "file", "password"].includes(field.type),
  );
  const drawn = fields.map((field) => `${field.name}=${valueOf(field)}`);
  // A draft is for the form as it was drawn. If that has changed, someone has saved something since.
  const draft = drafts[id]?.drawn === drawn.join() ? drafts[id].typed : [];
  for (const [index, value] of draft.entries()) {
    if (value === valueOf(fields[index])) continue;
    fields[index][TICKED.includes(fields[index].type) ? "checked" : "value"] = value;
    fields[index].closest("details")?.setAttribute("open", "");
  }
  if (draft.length) form.dispatchEvent(new Event("change"));
  form.addEventListener("input", () => {
    drafts[id] = { drawn: drawn.join(), typed: fields.map(valueOf) };
    keepDrafts();
  });
  form.addEventListener("submit", () => sessionStorage.setItem("sent", id));
}
