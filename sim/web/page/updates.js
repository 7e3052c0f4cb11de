// Installs the site for use offline, and takes up a new edition when nothing is going on.

const LOOK_EVERY_MS = 1000;

/** `isQuiet()` says whether a reload now would interrupt nothing. */
export async function keepUpToDate(isQuiet) {
  if (!location.protocol.startsWith("http")) return;
  const link = (rel, href) => document.head.append(Object.assign(document.createElement("link"), { rel, href }));
  link("manifest", "manifest.json");
  link("apple-touch-icon", "icon-180.png");

  const workers = navigator.serviceWorker, site = await workers?.register("sw.js").catch(() => null);
  if (!site) return;
  let edition = workers.controller;
  setInterval(() => {
    edition ??= workers.controller;
    if (!isQuiet()) return;
    if (edition !== workers.controller) location.reload();
    else site.waiting?.postMessage("take over");
  }, LOOK_EVERY_MS);
  addEventListener("visibilitychange", () => document.hidden || site.update().catch(() => {}));
}
