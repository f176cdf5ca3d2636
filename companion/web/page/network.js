// The map of nodes.

import { classes, h } from "./dom.js";
import { lettered, widthOf } from "./lettering.js";
import { iconAt } from "./pictures.js";
import { seated, toned } from "./state.js";
import { tappable } from "./taps.js";

/** @typedef {import("./board.js").Lens} Lens */

const RADIUS = 29;

/**
 * @param {Views.Network} network
 * @param {Lens} lens
 * @returns {import("./board.js").Drawn}
 */
export function drawNetwork({ nodes, links, packets = [], between }, lens) {
  const wires = links.map(({ points, seat }) =>
    h("polyline", { class: classes("link", seated(seat)), points: route(points, lens) }),
  );
  const ground = { ...tappable("between", between), class: "between", x: -1e4, y: -1e4, width: 2e4, height: 2e4 };
  const streams = packets.map(({ points, seat }) =>
    h("polyline", { class: classes("stream", seated(seat)), points: route(points, lens) }),
  );
  return {
    layers: [
      between && h("rect", { ...ground, "aria-hidden": "true" }),
      h("g", { key: "links", class: "inert" }, wires, streams),
      h(
        "g",
        { key: "nodes" },
        nodes.map((each) => lens.once(each, () => node(each, lens))),
      ),
      h(
        "g",
        { key: "packets", class: "inert", "aria-hidden": "true" },
        packets.map((each) => packet(each, lens)),
      ),
    ],
    places: new Map(nodes.map(({ index, x, y }) => [index, lens.place(x, y)])),
    flash: h("circle", { r: RADIUS + 4 }),
    trophy: null,
  };
}

/**
 * @param {[number, number][]} points
 * @param {Lens} lens
 */
function route(points, lens) {
  return points
    .map(([x, y]) => lens.place(x, y))
    .map(({ x, y }) => `${x},${y}`)
    .join(" ");
}

/**
 * @param {Views.MapNode} shown
 * @param {Lens} lens
 */
function node(shown, lens) {
  const { bits, ring = 0, shield, halo, chosen, badge } = shown;
  const look = classes("node", seated(shown.seat), shown.weak && "weak", chosen && "chosen");
  const badgeWidth = Math.min(84, 12 * widthOf(badge?.text ?? "") + 10);
  const reach = Math.round(Math.min(48, Math.max(RADIUS + 8, 22 * lens.pixel + 1)));
  return lens.spot(
    shown,
    lens.place(shown.x, shown.y),
    look,
    h("circle", { key: "reach", class: "reach", r: reach }),
    (halo || chosen) && h("circle", { key: "halo", class: classes("halo", toned(halo)), r: RADIUS + 6 }),
    h("circle", { key: "core", class: "core", r: RADIUS - 2 }),
    h("circle", {
      key: "ring",
      class: "ring",
      r: RADIUS - 2,
      pathLength: 1,
      vars: { "--ring": ring },
      transform: "rotate(-90)",
    }),
    iconAt(shown.icon, 0, -12, 15, "emblem"),
    lettered(String(bits), { y: 7, size: 21, room: 42, look: "bits" }),
    lettered(shown.name, { y: RADIUS + 10, size: Math.min(15, Math.max(11, 10 * lens.pixel)), room: 92, look: "name" }),
    !!shield &&
      h(
        "g",
        { key: "shield", class: "shield" },
        iconAt("shield", 26, 15, 24),
        lettered(String(shield), { x: 26, y: 14, size: 11, room: 15 }),
      ),
    badge &&
      h(
        "g",
        { key: "badge", class: classes("badge", toned(badge.tone), seated(badge.seat)) },
        h("rect", { x: -badgeWidth / 2, y: -RADIUS - 11, width: badgeWidth, height: 17, rx: 8.5 }),
        lettered(badge.text, { y: -RADIUS - 2.5, size: 12, room: 76 }),
      ),
    h("circle", { key: "rim", class: "rim", r: RADIUS + 6 }),
  );
}

/**
 * @param {Views.Packet} shown
 * @param {Lens} lens
 */
function packet({ points, bits, seat }, lens) {
  const half = (points.length - 1) / 2;
  const [from, to] = [lens.place(...points[Math.ceil(half) - 1]), lens.place(...points[Math.floor(half) + 1])];
  const middle = Number.isInteger(half)
    ? lens.place(...points[half])
    : { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
  const angle = Math.round((Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI);
  return h(
    "g",
    { class: classes("packet", seated(seat)), transform: `translate(${middle.x} ${middle.y})` },
    h("path", { d: "M7-10 21 0 7 10a12.2 12.2 0 1 1 0-20z", transform: `rotate(${angle})` }),
    lettered(String(bits), { y: 0, size: 13, room: 20 }),
  );
}
