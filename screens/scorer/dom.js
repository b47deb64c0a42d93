// Draws a view's parts. Text goes in as text nodes, never as HTML.

// The second half of a double tap would land on whatever the first one brought up.
const SETTLE_MS = 400;

/** @param {import("./parts.js").Part | string} part */
function build(part, act) {
  if (typeof part === "string") return part;
  const { action, ...attributes } = part.attributes;
  const node = document.createElement(part.tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) node.setAttribute(name, value);
  }
  node.append(...part.children.map((child) => build(child, act)));
  if (action) listen(node, action, act);
  return node;
}

function listen(node, action, act) {
  if (node instanceof HTMLInputElement) {
    node.oninput = () => {
      node.value = node.value.replace(/\D/g, "");
      act({ ...action, value: node.value });
    };
  } else if (node instanceof HTMLSelectElement) {
    node.onchange = () => act({ ...action, value: node.value });
  } else {
    node.onclick = async () => {
      node.disabled = Boolean(action.news);
      await act(action);
      node.disabled = false;
    };
  }
}

const labelOf = (node) => node?.getAttribute("aria-label") ?? (node?.matches("button") ? node.textContent : null);

/** @param {HTMLElement} root */
export function painter(root, act) {
  let shown = "";
  let shownScreen = "";
  let settling;

  function settle() {
    document.body.classList.add("settling");
    clearTimeout(settling);
    settling = setTimeout(() => document.body.classList.remove("settling"), SETTLE_MS);
  }

  /** With `isShown`, the page has it already: drawing a box again would close the phone's keyboard. */
  return function paint(part, screen, isShown = false) {
    const before = shown;
    shown = JSON.stringify(part);
    if ((isShown && screen === shownScreen) || shown === before) return;
    if (shownScreen && screen !== shownScreen) settle();
    shownScreen = screen;
    const focused = labelOf(document.activeElement);
    root.replaceChildren(build(part, act));
    const controls = /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("button, select, input"));
    if (focused) [...controls].find((node) => labelOf(node) === focused)?.focus();
  };
}
