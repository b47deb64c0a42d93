// Lets one evening's scorer be reloaded without a connection. It keeps that page and its assets, and
// nothing else: no answer of the API, and no address with a key in it.

const worker = /** @type {any} */ (self);
const PAGE = worker.registration.scope;
const PATIENCE_MS = 4000;
const ASSET = /"(\/[^"]*assets\/[0-9a-f]{10}\/[\w./-]+)"/g;

/** The assets go in first, so that a kept page always has its own. */
async function keep(answer) {
  const cache = await caches.open(PAGE);
  const html = await answer.clone().text();
  const assets = new Set([...html.matchAll(ASSET)].map((found) => new URL(found[1], PAGE).href));
  const kept = (await cache.keys()).map((request) => request.url);
  await cache.addAll([...assets].filter((url) => !kept.includes(url)));
  await cache.put(PAGE, answer);
  await Promise.all(kept.filter((url) => url !== PAGE && !assets.has(url)).map((url) => cache.delete(url)));
}

// A Wi-Fi sign-in page or a failing gateway does not have the service's header.
const isOurs = (answer) => answer.headers.has("X-Server-Time") && answer.status < 500;

async function remember(answer) {
  if (!isOurs(answer)) return;
  if (answer.status === 200) await keep(answer);
  else if ([401, 403, 404].includes(answer.status)) await caches.delete(PAGE);
}

async function page(event, hasKey) {
  const fresh = fetch(event.request);
  if (!hasKey) event.waitUntil(fresh.then((answer) => remember(answer.clone())).catch(() => undefined));
  const kept = await caches.match(PAGE, { cacheName: PAGE, ignoreVary: true });
  if (!kept) return fresh;
  // A key is answered with a redirect and a cookie, which the browser must get.
  if (hasKey) return fresh.catch(() => kept);
  const tooSlow = new Promise((done) => setTimeout(done, PATIENCE_MS, kept));
  return Promise.race([fresh.then((answer) => (isOurs(answer) ? answer : kept)).catch(() => kept), tooSlow]);
}

async function asset(request) {
  return (await caches.match(request.url, { cacheName: PAGE, ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => {
  worker.skipWaiting();
  event.waitUntil(fetch(PAGE, { redirect: "error" }).then(remember));
});

worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  const address = new URL(url);
  if (method !== "GET") return;
  if (mode === "navigate" && address.origin + address.pathname === PAGE) {
    event.respondWith(page(event, address.searchParams.has("key")));
  } else if (/\/assets\/[0-9a-f]{10}\//.test(address.pathname)) {
    event.respondWith(asset(event.request));
  }
});
