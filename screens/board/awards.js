// Awards night: the keys of a keyboard, a clicker or a remote. Without this, OK and a click still go on.

import { fitText } from "./fit.js";

const ONWARD = ["ArrowRight", "PageDown", "MediaTrackNext", "MediaPlayPause"];
const BACK = ["ArrowLeft", "PageUp", "MediaTrackPrevious"];

/** @param {string} selector */
function press(selector) {
  const control = document.querySelector(selector);
  if (control instanceof HTMLElement) control.click();
}

document.addEventListener("keydown", (event) => {
  // A key that is held down must not give the winners away.
  if (event.repeat) event.preventDefault();
  if (event.repeat || event.altKey || event.ctrlKey || event.metaKey) return;
  if (ONWARD.includes(event.key)) press("#next");
  if (BACK.includes(event.key)) press("[rel=prev]");
});
window.addEventListener("resize", fitText);
fitText();
