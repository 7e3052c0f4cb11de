// Keeps one whole edition of the site for use offline. The build fills in the two blanks.

const FAMILY = `tallyho ${registration.scope} `, EDITION = FAMILY + "{{edition}}";
const FILES = "{{files}}".split(" ");

async function keepEdition() {
  const cache = await caches.open(EDITION);
  await cache.addAll(FILES.map(name => new Request(name, { cache: "reload" })));
}

async function dropOthers() {
  const others = (await caches.keys()).filter(name => name.startsWith(FAMILY) && name !== EDITION);
  await Promise.all(others.map(name => caches.delete(name)));
  await clients.claim();
}

async function answer(request) {
  const address = new URL(request.url);
  if (address.pathname.endsWith("/")) address.pathname += "index.html";
  return await caches.match(address, { cacheName: EDITION, ignoreSearch: true }) ?? fetch(request);
}

addEventListener("install", event => event.waitUntil(keepEdition()));
addEventListener("activate", event => event.waitUntil(dropOthers()));
addEventListener("fetch", event => event.respondWith(answer(event.request)));
addEventListener("message", () => skipWaiting());  // the page says when it is between matches
