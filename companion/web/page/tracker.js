// The Threat Tracker. Its marker is the Cookie Monster, who wakes as the track fills.

import { classes, h } from "./dom.js";
import { icon } from "./pictures.js";
import { word } from "./state.js";
import { tappable } from "./taps.js";

const COOKIE = "M8-45A46 46 0 1 0 45-9 13 13 0 0 1 29-22 14 14 0 0 1 16-35 12 12 0 0 1 8-45z";
const CHIPS = "M-30 14h.1M-12-33h.1M32 12h.1M-34-12h.1M4 37h.1";
const EYES = "M-24-7a9 9 0 1 0 18 0 9 9 0 1 0-18 0M3-7a9 9 0 1 0 18 0 9 9 0 1 0-18 0";
const PUPILS = "M-13-6h.1M14-6h.1";
const BROWS = "M-27-22-5-12M24-21 2-12";
/** By menace. @type {Record<string, string>[]} */
const FACES = [
  { lines: "M-23-7q8 8 16 0M4-7q8 8 16 0M-6 18h9" },
  { eyes: EYES, chips: PUPILS, lines: "M-12 19h21" },
  { eyes: EYES, chips: PUPILS, lines: BROWS, mouth: "M-19 12h35q-17 22-35 0", teeth: "M-15 12l4 8 4-8M4 12l4 8 4-8" },
  {
    eyes: EYES,
    chips: PUPILS,
    lines: BROWS,
    mouth: "M-26 7h49q-2 29-24 29T-26 7",
    teeth: "M-24 7l6 13 5-13 6 11 6-11 5 11 6-11 6 13 5-13M-13 33l5-9 6 12 6-12 5 9",
  },
];

/**
 * @param {Views.Tracker} shown
 * @param {boolean} haunted whether this game has the monster; another counts its rounds here
 */
export function tracker({ label, value, length, menace, stage, intent }, haunted) {
  const monster = h(
    "svg",
    { key: value, viewBox: "-50 -50 100 100" },
    h("path", { class: "cookie", d: COOKIE }),
    h("path", { class: "chips", d: CHIPS }),
    Object.entries(FACES[menace]).map(([look, d]) => h("path", { class: look, d })),
  );
  const cells = Array.from({ length }, (_, index) =>
    h("i", { class: classes(index < value && "reached"), vars: { "--along": (index / length).toFixed(2) } }),
  );
  const props = { class: "tracker", "data-menace": menace, vars: { "--share": Math.min(1, value / length) } };
  return h(
    intent ? "button" : "div",
    intent ? { ...props, type: "button", ...tappable("tracker", intent) } : props,
    h(
      "span",
      { class: "reading" },
      h("span", { class: "name" }, label),
      h("span", { class: "stage-name" }, stage),
      h("b", {}, word("of", { number: value, total: length })),
    ),
    h(
      "span",
      { class: "track", "aria-hidden": "true" },
      h("span", { class: "cells" }, cells),
      h("span", { class: "marker" }, haunted ? monster : icon("timer-sand")),
    ),
  );
}
