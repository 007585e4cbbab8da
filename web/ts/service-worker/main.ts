// The service worker, which keeps one whole release of the site for use offline.
//
// A release is a shell, `index.html`, and a folder that is named after a hash of its files. A shell
// names only its own folder, so no page can get files of two releases. The server's shell always
// comes first, so a new release shows on the next visit. That release then installs its own service
// worker, which takes over from this one only once it has every file.

import release from "ulpwise-release";

declare const self: ServiceWorkerGlobalScope;

/** How long a server may stay silent before the kept release is shown. */
const PATIENCE_MS = 3000;

/** It starts the name of each of our caches, since other sites may share the origin. */
const SITE = self.registration.scope;
const CACHE = SITE + release.folder;

/** Checks the size, since some servers answer for a missing file with a page of their own. */
async function download(url: string, size: number): Promise<Response> {
  // The page has just loaded most files, so the browser's own cache is asked first.
  for (const cache of ["force-cache", "reload"] as const) {
    const response = await fetch(url, { cache });
    if (response.ok && (await response.clone().blob()).size === size) return response;
  }
  throw new Error(`${url} is missing or damaged`);
}

async function install(): Promise<void> {
  const files = await Promise.all(
    Object.entries(release.sizes).map(async ([name, size]) => {
      const url = `${SITE}${release.folder}/${name}`;
      return [url, await download(url, size)] as const;
    }),
  );
  const cache = await caches.open(CACHE);
  await Promise.all(files.map(([url, response]) => cache.put(url, response)));
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  const isEarlier = (name: string) => name.startsWith(`${SITE}assets-`) && name !== CACHE;
  // The last release stays, since a tab that still shows it may have to start another worker.
  const unused = (await caches.keys()).filter(isEarlier).slice(0, -1);
  await Promise.all(unused.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function shell(request: Request): Promise<Response> {
  const silence = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  const fresh = fetch(request, { cache: "no-cache" }).catch(() => undefined);
  const response = await Promise.race([fresh, silence]);
  if (response && response.status < 500) return response;
  return new Response(release.shell, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

async function asset(request: Request): Promise<Response> {
  return (await caches.match(request.url, { ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const url = origin + pathname;
  if (url === SITE || url === `${SITE}index.html`) event.respondWith(shell(event.request));
  else if (url.startsWith(`${SITE}assets-`)) event.respondWith(asset(event.request));
});
