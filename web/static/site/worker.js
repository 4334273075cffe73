// The service worker. It shows the offline page when the server can't be reached, and stores nothing of any game.

/**
 * The DOM's types, which the other scripts need, lack the worker's events.
 * @typedef {Event & {
 *   request: Request,
 *   waitUntil(work: Promise<unknown>): void,
 *   respondWith(response: Promise<Response | undefined>): void,
 * }} WorkerEvent
 */

const OFFLINE_PAGE = "/offline/";

async function keepOfflinePage() {
  const page = await fetch(OFFLINE_PAGE);
  if (!page.ok) throw new Error(`The offline page answered ${page.status}`);
  const files = new Set((await page.clone().text()).match(/[^"]+\?offline/g));
  await caches.delete("offline");
  const cache = await caches.open("offline");
  await cache.addAll([...files]);
  await cache.put(OFFLINE_PAGE, page);
}

addEventListener("install", (event) => /** @type {WorkerEvent} */ (event).waitUntil(keepOfflinePage()));

addEventListener("fetch", (untyped) => {
  const event = /** @type {WorkerEvent} */ (untyped);
  const { request } = event;
  if (request.mode === "navigate" && request.method === "GET") {
    event.respondWith(fetch(request).catch(() => caches.match(OFFLINE_PAGE)));
  } else if (request.url.endsWith("?offline")) {
    event.respondWith(caches.match(request).then((kept) => kept ?? fetch(request)));
  }
});
