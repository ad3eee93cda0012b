// Says so when the site cannot be reached, and shows notifications. routes.py puts SITE in front.
//
// It keeps the offline page and that page's files, and nothing else. So no private page can be left
// behind, and no old page can pass for a present one. It never answers or queues a write.

const OFFLINE = "/offline";

async function keepOfflinePage() {
  const cache = await caches.open(SITE.version);
  await cache.addAll([OFFLINE, ...SITE.kept]);
  await skipWaiting();
}

async function takeOver() {
  for (const name of await caches.keys()) if (name !== SITE.version) await caches.delete(name);
  // The request for a page then need not wait for this worker to wake.
  await registration.navigationPreload?.enable();
  await clients.claim();
}

async function pageOrOffline(event) {
  try {
    return (await event.preloadResponse) ?? (await fetch(event.request));
  } catch {
    return (await caches.match(OFFLINE)) ?? Response.error();
  }
}

async function keptOrFetched(request) {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

// Never in a window that shows another page, which may hold a pick that is not saved yet.
async function show(path) {
  const address = location.origin + path;
  const open = (await clients.matchAll({ type: "window" })).find(({ url }) => url === address);
  await (open ? open.focus() : clients.openWindow(address));
}

addEventListener("install", (event) => event.waitUntil(keepOfflinePage()));
addEventListener("activate", (event) => event.waitUntil(takeOver()));

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(pageOrOffline(event));
  else if (SITE.kept.includes(new URL(request.url).pathname)) event.respondWith(keptOrFetched(request));
});

addEventListener("push", (event) => {
  // A message that arrives twice has one tag, and so is shown once.
  const { title, body, path, tag } = event.data.json();
  event.waitUntil(registration.showNotification(title, { body, tag, data: path, icon: SITE.icon, badge: SITE.badge }));
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data));
});
