// The game is in this browser, in a worker.

import { download } from "../paper.js";
import { wantedLanguages } from "../words.js";
import { keepOffline, SITE } from "./offline.js";
import { part } from "./python.js";

const DOWNLOADING = 0.8; // of the progress bar; the rest is Python starting

/**
 * @param {import("../types.js").Ear} ear
 * @returns {import("../types.js").Transport}
 */
export function connect(ear) {
  const name = `databox ${SITE.pathname}`;
  const tabs = new BroadcastChannel(name);
  /** @type {Worker | null} */
  let worker = null;
  /** @type {Promise<import("./camera.js").Camera> | null} */
  let camera = null;
  let shown = false;

  /** @param {import("./worker.js").Order} order */
  function order(order) {
    worker?.postMessage(order);
    return worker !== null;
  }

  function useCamera() {
    camera ??= import("./camera.js").then(({ Camera }) => new Camera(order));
    return camera;
  }

  /** @param {string} word */
  function stop(word) {
    worker?.terminate();
    worker = null;
    void camera?.then((used) => used.want(null));
    ear.status("shut", word);
    addEventListener("click", () => location.reload(), { once: true }); // an installed app has no button for it
  }

  /** @param {MessageEvent<{said: string} | {stopped: string, why: string}>} event */
  function hear({ data }) {
    if ("stopped" in data) {
      if (data.stopped !== "link_other_tab") console.error(data.why);
      return stop(data.stopped);
    }
    for (const line of data.said.split("\n").filter(Boolean)) {
      const said = JSON.parse(line);
      if (said.say === "camera") void useCamera().then((used) => used.want(said.wanted));
      else if (said.say === "playing") void keepStorage(() => order({ warn: "evictable" }));
      else if (said.say === "edition") void saveEdition(() => order({ warn: "unfetched" }));
      else ear.said(said);
    }
    if (!shown) keepAwake();
    shown = true;
  }

  async function start() {
    ear.status("starting", "link_loading", 0);
    const kept = await keepOffline((share) => ear.status("starting", "link_loading", share * DOWNLOADING));
    ear.status("starting", "link_loading", DOWNLOADING);
    worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = hear;
    worker.onerror = () => stop("link_unloaded");
    order({ start: name, languages: wantedLanguages() });
    if (!kept) order({ warn: "online" });
    tabs.onmessage = () => stop("link_other_tab");
    tabs.postMessage("opened");
  }

  void start();
  return {
    post: (message) => order({ hear: JSON.stringify(message) }),
    async upload(kind, file, at) {
      if (kind === "import") order({ game: await file.arrayBuffer() });
      else await (await useCamera()).read(file, at);
    },
  };
}

/** @param {() => void} refused */
async function keepStorage(refused) {
  if (!(await navigator.storage?.persist?.().catch(() => false))) refused();
}

/** @param {() => void} failed */
async function saveEdition(failed) {
  const response = await fetch(part("later/print-and-play.pdf")).catch(() => null);
  if (response?.ok) download(await response.blob(), "print-and-play.pdf");
  else failed();
}

/** A lock ends whenever the page is hidden, and Safari gives one only in answer to a tap. */
function keepAwake() {
  /** @type {Promise<WakeLockSentinel | null>} */
  let lock = Promise.resolve(null);
  const renew = () => {
    lock = lock.then((held) =>
      held?.released === false ? held : (navigator.wakeLock?.request("screen").catch(() => null) ?? null),
    );
  };
  document.addEventListener("visibilitychange", renew);
  addEventListener("click", renew, { capture: true });
  renew();
}
