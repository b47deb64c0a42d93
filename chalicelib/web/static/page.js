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
