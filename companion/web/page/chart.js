import { classes, h } from "./dom.js";
import { seated } from "./state.js";

const [WIDTH, HEIGHT, LEFT, TOP] = [320, 110, 28, 18];

/** @param {Views.Chart} shown */
export function chart({ title, across, series, top, top_label, marks = [] }) {
  const steps = Math.max(1, ...series.map(({ values }) => values.length - 1));
  const highest = Math.max(1, top, ...series.flatMap(({ values }) => values));
  const x = (/** @type {number} */ index) => (LEFT + (WIDTH * index) / steps).toFixed(1);
  const y = (/** @type {number} */ value) => (TOP + HEIGHT * (1 - value / highest)).toFixed(1);
  const lines = series.map(({ values, seat }) => {
    const points = values.map((value, index) => `${x(index)},${y(value)}`).join(" ");
    const floor = `${x(values.length - 1)},${y(0)} ${x(0)},${y(0)}`;
    return h(
      "g",
      { class: classes("series", seated(seat)) },
      series.length === 1 && h("polygon", { points: `${points} ${floor}` }),
      h("polyline", { points, pathLength: 1 }),
      marks.map((index) => index in values && h("circle", { cx: x(index), cy: y(values[index]), r: 4 })),
    );
  });
  const spoken = series.map(({ name, values }) => `${name}: ${values.join(", ")}`).join(". ");
  return h(
    "figure",
    { class: "chart" },
    h("figcaption", {}, title),
    h(
      "svg",
      { viewBox: `0 0 ${LEFT + WIDTH + 8} ${TOP + HEIGHT + 20}`, role: "img", "aria-label": spoken },
      h("path", { class: "axis", d: `M${LEFT} ${TOP}v${HEIGHT}h${WIDTH}` }),
      h("path", { class: "limit", d: `M${LEFT} ${y(top)}h${WIDTH}` }),
      h("text", { x: LEFT - 5, y: Number(y(top)) + 4, "text-anchor": "end" }, top),
      h("text", { x: LEFT - 5, y: TOP + HEIGHT + 4, "text-anchor": "end" }, 0),
      h("text", { x: LEFT + 4, y: Number(y(top)) - 5 }, top_label),
      h("text", { x: LEFT + WIDTH / 2, y: TOP + HEIGHT + 16, "text-anchor": "middle" }, across),
      lines,
    ),
    series.length > 1 &&
      h(
        "p",
        { class: "legend" },
        series.map(({ name, seat }) => h("span", { class: seated(seat) }, name)),
      ),
  );
}
