// Shrinks the text of each box marked data-fit until all of it shows. One long name shrinks only its own box.

const STEP = 0.92;
const MOST_STEPS = 20;

/** @param {Element} box */
function runsOver(box) {
  return box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
}

export function fitText() {
  let boxes = Array.from(/** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-fit]")));
  for (const box of boxes) box.style.fontSize = "";
  // All are measured, then all are changed: a slow TV lays the page out once for each step.
  for (let step = 0; step < MOST_STEPS && boxes.length; step++) {
    boxes = boxes.filter(runsOver);
    const sizes = boxes.map(sizeOf);
    boxes.forEach((box, index) => (box.style.fontSize = `${sizes[index] * STEP}px`));
  }
}

/** @param {Element} box */
function sizeOf(box) {
  return parseFloat(getComputedStyle(box).fontSize);
}
