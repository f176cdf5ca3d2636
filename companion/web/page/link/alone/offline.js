// Has the service worker keep this version whole, and takes up a newer one only before a game is opened.

export const SITE = new URL("../../../", import.meta.url);
const PATIENCE_MS = 3000;

/**
 * Whether the page will open with no network.
 * @param {(share: number) => void} progress
 */
export async function keepOffline(progress) {
  const workers = navigator.serviceWorker;
  if (!workers) return false;
  const news = new BroadcastChannel(`databox download ${SITE.pathname}`);
  try {
    const known = await workers.getRegistration(SITE);
    if (known?.active && known.scope === SITE.href) {
      if (known.waiting && (await replaces(known.waiting))) {
        location.reload();
        await new Promise(() => {});
      }
      known.update().catch(() => {}); // no network
      return true;
    }
    news.onmessage = ({ data }) => progress(data);
    const { installing, waiting, active } = await workers.register(new URL("service-worker.js", SITE));
    const worker = installing ?? waiting ?? active;
    return worker !== null && (await settled(worker));
  } catch {
    return false;
  } finally {
    news.close();
  }
}

/**
 * The new version declines while another tab is open.
 * @param {ServiceWorker} waiting
 */
async function replaces(waiting) {
  const { port1, port2 } = new MessageChannel();
  waiting.postMessage("replace", [port2]);
  /** @type {boolean} */
  const agreed = await new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
    setTimeout(resolve, PATIENCE_MS, false);
  });
  return agreed && settled(waiting);
}

/**
 * @param {ServiceWorker} worker
 * @returns {Promise<boolean>}
 */
function settled(worker) {
  return new Promise((resolve) => {
    const look = () => ["activated", "redundant"].includes(worker.state) && resolve(worker.state === "activated");
    worker.addEventListener("statechange", look);
    look();
  });
}
