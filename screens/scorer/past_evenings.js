// Each evening's scorer leaves a service worker and a cache on the phone, and browsers remove neither.
// What was tapped is in localStorage, which this leaves alone.

const KEPT_FOR_MS = 7 * 24 * 3600 * 1000;

/**
 * A cache is named after its page, and that address is also its worker's scope.
 * @param {CacheStorage} caches
 * @param {ServiceWorkerContainer} workers
 * @param {string} tonight this page's address
 * @param {number} now by the server's clock
 */
export async function forgetPastEvenings(caches, workers, tonight, now) {
  const registrations = await workers.getRegistrations();
  const pages = new Set([...(await caches.keys()), ...registrations.map((each) => each.scope)]);
  for (const page of pages) {
    if (page === tonight || !page.endsWith("/score")) continue;
    const kept = await caches.match(page, { cacheName: page, ignoreVary: true });
    if (kept && now - Number(kept.headers.get("X-Server-Time")) < KEPT_FOR_MS) continue;
    await registrations.find((each) => each.scope === page)?.unregister();
    await caches.delete(page);
  }
}
