// Text within a drawing, where the browser does no layout.

import { h } from "./dom.js";

const ruler = document.createElement("canvas").getContext("2d");
/** @type {Map<string, number>} */
const widths = new Map();

/** Of bold text, at a size of 1. @param {string} text */
export function widthOf(text) {
  let width = widths.get(text);
  if (width === undefined && ruler) {
    ruler.font = `700 100px ${getComputedStyle(document.body).fontFamily}`;
    widths.set(text, (width = ruler.measureText(text).width / 100));
  }
  return width ?? text.length * 0.6;
}

/**
 * Centred on the point. Too wide for its room, it is made smaller, then narrower, and at last cut short.
 * @param {string} text
 * @param {{x?: number, y: number, size: number, room?: number, look?: string}} how
 */
export function lettered(text, { x = 0, y, size, room = Infinity, look }) {
  const least = size * 0.72;
  let letters = [...text];
  while (letters.length > 2 && widthOf(letters.join("")) * least > room * 1.3) letters = [...letters.slice(0, -2), "…"];
  const shown = letters.join("");
  const fitted = Math.max(least, Math.min(size, room / widthOf(shown)));
  const squeeze = widthOf(shown) * fitted > room + 1 && { textLength: room, lengthAdjust: "spacingAndGlyphs" };
  return h(
    "text",
    { class: look, x, y: (y + fitted * 0.35).toFixed(1), "font-size": fitted.toFixed(1), ...squeeze },
    shown,
  );
}
