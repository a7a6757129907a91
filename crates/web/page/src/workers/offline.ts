// The service worker. It serves one whole version of the site, and never a mixture of two.

import { cachePrefix } from "../cache";
import { moduleFile } from "../module";

declare const self: ServiceWorkerGlobalScope;
/** Names this version of the site. Its `index.html` holds the same text. */
declare const VERSION: string;
/** Each of this version's other files, with its hash in the form that `fetch` checks. */
declare const HASHES: Record<string, string>;

const PAGE = self.registration.scope;
const CACHE_PREFIX = cachePrefix(PAGE);
const CACHE = CACHE_PREFIX + VERSION;

/** The files beside the page. Of the module's two builds, a browser needs only one. */
const FILES = Object.keys(HASHES).filter(
  (file) => !file.endsWith(".wasm") || file === moduleFile(),
);

/** The page is known by its version, and not by a hash, since some hosts add to every page. */
async function downloadPage(): Promise<Response> {
  const response = await fetch(PAGE, { cache: "no-cache" });
  const text = await response.clone().text();
  if (!response.ok || !text.includes(VERSION)) throw new Error("the host has another version");
  return response;
}

async function downloadFile(file: string): Promise<[string, Response]> {
  return [file, await fetch(file, { cache: "no-cache", integrity: HASHES[file] })];
}

/** Stores this version. If the host lacks any part of it, this fails and stores nothing. */
async function fillCache(): Promise<void> {
  const page = await downloadPage();
  const files = await Promise.all(FILES.map(downloadFile));
  const cache = await caches.open(CACHE);
  await Promise.all(files.map(([file, response]) => cache.put(file, response)));
  await cache.put(PAGE, page);
}

/** If this fails, the older worker stays, and the browser tries again on the next visit. */
async function install(): Promise<void> {
  await fillCache();
  // An open page has loaded all that it will ever need, so it can lose its version's files.
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  const names = await caches.keys();
  const stale = names.filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE);
  await Promise.all(stale.map((name) => caches.delete(name)));
  await self.clients.claim();
}

/** A cache that cannot be read is as good as an empty one. */
function findCached(url: string): Promise<Response | undefined> {
  return caches.match(url, { cacheName: CACHE }).catch(() => undefined);
}

/** The cached page is used only if all its files are there, as the host may have them no more. */
async function respondWithPage(event: FetchEvent): Promise<Response> {
  const [page, ...files] = await Promise.all([PAGE, ...FILES].map(findCached));
  if (page && !files.includes(undefined)) return page;
  // That fails while the host has another version, whose own worker will then take over.
  event.waitUntil(fillCache().catch(() => undefined));
  return fetch(event.request);
}

async function respond(event: FetchEvent): Promise<Response> {
  const { origin, pathname } = new URL(event.request.url);
  const url = origin + pathname;
  if (url === PAGE || url === `${PAGE}index.html`) return respondWithPage(event);
  return (await findCached(url)) ?? fetch(event.request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && !url.startsWith(`${PAGE}api/`)) event.respondWith(respond(event));
});
