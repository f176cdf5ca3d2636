// Keeps one version of the site whole. The build fills in RELEASE, so this file changes whenever any other does.

/** @type {{version: string, files: Record<string, {size: number, sha256: string, later: boolean}>}} */
const RELEASE = { version: "", files: {} };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SITE = new URL(worker.registration.scope);
const OURS = `databox ${SITE.pathname} `;
const CACHE = OURS + RELEASE.version;

// It does not skip waiting: a page that is open keeps the version that it began with.
worker.addEventListener("install", (event) => event.waitUntil(install().catch(giveUp)));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) => event.waitUntil(replaceIfAlone(event.ports[0])));
worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const name = pathname.slice(SITE.pathname.length) || "index.html";
  const ours = origin === SITE.origin && pathname.startsWith(SITE.pathname) && Object.hasOwn(RELEASE.files, name);
  if (ours && event.request.method === "GET") event.respondWith(kept(name));
});

async function install() {
  const first = Object.entries(RELEASE.files).filter(([, file]) => !file.later);
  const total = first.reduce((sum, [, file]) => sum + file.size, 0);
  const news = new BroadcastChannel(`databox download ${SITE.pathname}`);
  let [arrived, told] = [0, 0];
  const count = (/** @type {number} */ bytes) => {
    arrived += bytes;
    if (arrived - told < total / 100) return;
    told = arrived;
    news.postMessage(arrived / total);
  };
  await Promise.all(first.map(([name]) => kept(name, count)));
  await Promise.all((await usedBefore()).map((name) => kept(name, () => {})));
}

/** What is fetched later, and an earlier version had fetched: the camera must not need the network after an update. */
async function usedBefore() {
  const names = (await caches.keys()).filter((name) => name.startsWith(OURS));
  const requests = await Promise.all(names.map(async (name) => (await caches.open(name)).keys()));
  const used = requests.flat().map(({ url }) => url.slice(SITE.href.length).replace(/^[^/]*/, RELEASE.version));
  return [...new Set(used)].filter((name) => RELEASE.files[name]?.later);
}

/** Half a version must not take the room that games need. @param {Error} error */
async function giveUp(error) {
  if (error.name === "QuotaExceededError") await caches.delete(CACHE);
  throw error;
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(OURS) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {MessagePort | undefined} asker a page that has opened no game yet */
async function replaceIfAlone(asker) {
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const alone = pages.filter((page) => page.url.startsWith(SITE.href)).length <= 1;
  asker?.postMessage(alone);
  if (alone) await worker.skipWaiting();
}

/**
 * From the cache, or else fetched and checked: a file of another version is an error.
 * @param {string} name
 * @param {(bytes: number) => void} [count]
 */
async function kept(name, count) {
  const [cache, address, file] = [await caches.open(CACHE), new URL(name, SITE), RELEASE.files[name]];
  const found = await cache.match(address);
  if (found) {
    count?.(file?.size ?? 0);
    return found;
  }
  // Not "no-cache": a server may vouch by its date for a file that was fetched while it was half written.
  const response = await fetch(address, { cache: "reload" });
  const reader = response.body?.getReader();
  const pieces = [];
  for (let piece = await reader?.read(); piece?.value; piece = await reader?.read()) {
    pieces.push(piece.value);
    count?.(piece.value.length);
  }
  const body = await new Blob(pieces).arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", body));
  if (btoa(String.fromCharCode(...digest)) !== file?.sha256) throw new Error(`${name} is not of this version.`);
  const whole = new Response(body, { headers: { "Content-Type": response.headers.get("Content-Type") ?? "" } });
  await cache.put(address, whole.clone()).catch((error) => {
    if (count) throw error; // with no room, what is fetched later is still used
  });
  return whole;
}
