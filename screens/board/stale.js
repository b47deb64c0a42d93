// What the TV says when it cannot follow the evening.

const WHY = {
  offline: "No connection. Check the Wi-Fi.",
  portal: "The Wi-Fi wants a sign-in. Open another page on this TV to sign in.",
  busy: "The server is busy. Trying again.",
  revoked: "This TV’s link no longer works. Ask the host for a new one.",
  deleted: "This night has been deleted.",
};

/**
 * @param {import("../shared/poll.js").Reach} reach
 * @param {number} secondsBehind since the last good answer
 * @returns {string} empty while all is well
 */
export function staleNotice(reach, secondsBehind) {
  if (reach === "ok") return "";
  if (reach === "deleted") return WHY.deleted;
  const minutes = Math.floor(secondsBehind / 60);
  const age = minutes < 2 ? "This board may be behind." : `This board is ${minutes} minutes old.`;
  return `${WHY[reach]} ${age}`;
}
