// Keeps one whole release. A new one installs beside it, each file checked against its hash, and
// answers only once it is complete. Open pages are never reloaded: the files of their release stay
// until no page is left that could ask for them.
import { setCacheNameDetails } from "workbox-core";
import { PrecacheController, PrecacheRoute } from "workbox-precaching";
import { registerRoute, setCatchHandler } from "workbox-routing";

const release = OLSLAB_RELEASE;
const { scope } = self.registration;

// Workbox adds the scope to the name, which keeps copies on one origin apart.
setCacheNameDetails({ prefix: "olslab" });
const precache = new PrecacheController();
precache.addToCacheList(release.files);
const { cacheName } = precache.strategy;

addEventListener("install", (event) => {
  event.waitUntil(precache.install(event).then(() => self.skipWaiting()));
});
addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

const isAsset = ({ url }) => url.href.startsWith(`${scope}assets/`);
const asset = async ({ request }) => (await caches.match(request, { cacheName })) ?? fetch(request);

// Chromium keeps the machine code of WebAssembly only with the copy in its HTTP cache, so that copy
// serves while it lasts, however old: its name says what it holds.
registerRoute(
  (route) => isAsset(route) && route.url.pathname.endsWith(".wasm"),
  async (route) => {
    const kept = await fetch(route.url, { cache: "only-if-cached", mode: "same-origin" }).catch(() => {});
    return kept?.ok ? kept : asset(route);
  },
);
registerRoute(new PrecacheRoute(precache, { ignoreURLParametersMatching: [/.*/] }));
registerRoute(isAsset, asset);
// Reached if the cached page was lost and the server's belongs to a newer release.
setCatchHandler(({ request }) => fetch(request));

/** Fetch whatever is missing: any other application on this origin can empty our cache. */
async function repair() {
  const cache = await caches.open(cacheName);
  const held = new Set((await cache.keys()).map(({ url }) => url));
  for (const key of precache.getURLsToCacheKeys().values()) {
    const integrity = precache.getIntegrityForCacheKey(key);
    if (!held.has(key)) await cache.add(new Request(key, { integrity }));
  }
}

async function removeOldReleases(event) {
  const pages = await self.clients.matchAll({ includeUncontrolled: true });
  const isAlone = pages.filter(({ url }) => url.startsWith(scope)).length === 1;
  const { installing, waiting } = self.registration;
  if (isAlone && event.data.release === release.id && !installing && !waiting) {
    await precache.activate(event);
  }
}

// A live page names its release and asks whether everything is here.
addEventListener("message", (event) => {
  const answer = (isComplete) => () => event.ports[0].postMessage(isComplete);
  const tidied = repair().then(() => removeOldReleases(event));
  event.waitUntil(tidied.then(answer(true), answer(false)));
});
