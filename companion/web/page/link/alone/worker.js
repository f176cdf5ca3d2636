// Holds the game. Nothing that Python says reaches the page until what it wrote is stored.

import { Disk, Displaced, openDatabase } from "./disk.js";
import { DATA, startPython } from "./python.js";

/**
 * @typedef {object} Alone `companion.web.alone.Alone`
 * @property {(message: string) => void} hear
 * @property {(path: string) => void} take_game
 * @property {(seen: string, at: string) => void} take_photograph
 * @property {(trouble: string) => void} warn
 * @property {() => void} tick
 * @property {() => number} seconds_to_wait
 * @property {() => string} said
 * @property {() => void} close
 */

/**
 * @typedef {{start: string, languages: string[]} | {hear: string} | {game: ArrayBuffer}
 *   | {seen: string, at: string} | {warn: string}} Order
 */

/** @type {Alone} */
let alone;
/** @type {Disk} */
let disk;
/** @type {() => Alone} */
let open;
/** @type {import("./disk.js").Files} */
let files;
let timer = 0;
let stopped = false;
let turn = Promise.resolve();

self.onmessage = (/** @type {MessageEvent<Order>} */ { data: order }) => {
  if ("start" in order) inTurn(() => start(order.start, order.languages));
  else if ("hear" in order) inTurn(() => alone.hear(order.hear));
  else if ("seen" in order) inTurn(() => alone.take_photograph(order.seen, order.at));
  else if ("warn" in order) inTurn(() => alone.warn(order.warn));
  else inTurn(() => takeGame(order.game));
};

/** @param {() => void | Promise<void>} work */
function inTurn(work) {
  turn = turn.then(async () => {
    if (stopped) return;
    try {
      await work();
      await store();
      self.postMessage({ said: alone.said() });
      clearTimeout(timer);
      const seconds = alone.seconds_to_wait();
      if (seconds >= 0) timer = setTimeout(() => inTurn(() => alone.tick()), seconds * 1000);
    } catch (error) {
      stopped = true;
      self.postMessage({ stopped: error instanceof Displaced ? "link_other_tab" : "link_unloaded", why: `${error}` });
    }
  });
}

/**
 * @param {string} name of the database
 * @param {string[]} languages
 */
async function start(name, languages) {
  const [database, python] = await Promise.all([openDatabase(name), startPython(["companion.zip"])]);
  const module = /** @type {{Alone: (languages: string) => Alone}} */ (python.pyimport("companion.web.alone"));
  open = () => module.Alone(languages.join(","));
  files = python.FS;
  disk = new Disk(database, files, DATA);
  await disk.claim();
  await reopen();
}

async function reopen() {
  await disk.load();
  alone = open();
  disk.look(); // opening rearranges files and adds nothing, so it must not fail for want of room
}

async function store() {
  if (!disk.look()) return;
  try {
    await disk.write();
  } catch (error) {
    if (error instanceof Displaced) throw error;
    alone.close();
    await reopen();
    alone.warn("full");
  }
}

/** @param {ArrayBuffer} game */
function takeGame(game) {
  const path = "/tmp/game.databox";
  files.writeFile(path, new Uint8Array(game));
  alone.take_game(path);
  files.unlink(path);
}
