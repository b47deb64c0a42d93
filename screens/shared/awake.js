// Keeps the screen on, where the browser can: that takes HTTPS or localhost.

/** Call it once. A browser drops the lock when the page is hidden, and some grant it only after a tap. */
export function stayAwake() {
  /** @type {WakeLock | undefined} */
  const locks = Reflect.get(navigator, "wakeLock");
  let held = false;

  async function hold() {
    if (!locks || held || document.visibilityState !== "visible") return;
    held = true;
    try {
      const lock = await locks.request("screen");
      lock.addEventListener("release", () => (held = false));
    } catch (error) {
      held = false;
    }
  }

  document.addEventListener("visibilitychange", hold);
  document.addEventListener("click", hold);
  hold();
}
