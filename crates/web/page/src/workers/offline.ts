// The service worker. It serves one whole version of the site, and never a mixture of two.

import { moduleFile } from "../module";

declare const self: ServiceWorkerGlobalScope;
declare const VERSION: string;
declare const FILES: string[];

/** Other copies of the site may share the origin, and so its caches. */
const FAMILY = `quoridor ${self.registration.scope} `;
const CACHE = FAMILY + VERSION;

async function install(): Promise<void> {
  const request = (file: string) => new Request(file, { cache: "no-cache" });
  const cache = await caches.open(CACHE);
  await cache.addAll(["./", ...FILES, moduleFile()].map(request));
  // An open page has loaded all that it will ever need, so it can lose its version's files.
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  const stale = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(stale.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function respond(request: Request): Promise<Response> {
  const url = new URL(request.url);
  const file = url.origin + url.pathname.replace(/\/index\.html$/, "/");
  return (await caches.match(file, { cacheName: CACHE })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(respond(event.request));
});
