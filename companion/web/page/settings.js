// How this browser looks and sounds. The host knows nothing of it.

import { recall, remember } from "./link/memory.js";
import { state, word } from "./state.js";

export const SETTINGS = "settings";
const THEMES = /** @type {const} */ (["theme_device", "theme_dark", "theme_light"]);
const SIZES = /** @type {const} */ (["text_normal", "text_large", "text_largest"]);
const LOUDEST = 10;
const lightDevice = matchMedia("(prefers-color-scheme: light)");
const stillDevice = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {string} name
 * @param {number} highest
 * @param {number} usual
 */
function stored(name, highest, usual) {
  const value = Number.parseInt(recall(`setting.${name}`));
  return value >= 0 && value <= highest ? value : usual;
}

/** @type {Record<string, number>} */
const settings = {
  theme: stored("theme", THEMES.length - 1, 0),
  text: stored("text", SIZES.length - 1, 0),
  volume: stored("volume", LOUDEST, 6),
  still: stored("still", 1, -1),
};

export const loudness = () => (settings.volume / LOUDEST) ** 2;
export const still = () => (settings.still < 0 ? stillDevice.matches : settings.still === 1);

export function applySettings() {
  const theme = [lightDevice.matches ? "light" : "dark", "dark", "light"][settings.theme];
  Object.assign(document.documentElement.dataset, { theme, text: settings.text, motion: still() ? "less" : "full" });
}
for (const device of [lightDevice, stillDevice]) device.addEventListener("change", applySettings);

/**
 * @param {string} field
 * @param {boolean | number | string} value
 */
export function changeSetting(field, value) {
  settings[field] = Number(value);
  remember(`setting.${field}`, String(settings[field]));
  applySettings();
}

export function openSettings() {
  state.ownSheet = settingsSheet;
  state.draw();
}

/**
 * The table's menu, with the way to these settings.
 * @param {Views.Sheet} menu
 * @returns {Views.Sheet}
 */
export function withSettings(menu) {
  /** @type {Views.Control} */
  const entry = { is: "Control", id: SETTINGS, label: word("settings"), icon: "cog-outline", intent: null };
  const parts = menu.parts?.map((part) =>
    part.is === "Controls" ? { ...part, controls: [...part.controls, entry] } : part,
  );
  return { ...menu, parts };
}

/** @returns {Views.Sheet} */
function settingsSheet() {
  /** @type {Views.Control} */
  const language = {
    is: "Control",
    id: "language",
    label: word("language"),
    icon: "translate",
    intent: { intent: "Languages" },
  };
  return {
    is: "Sheet",
    id: "settings",
    title: word("settings"),
    parts: [
      { is: "Pick", id: "theme", label: word("theme"), options: THEMES.map((key) => word(key)), value: settings.theme },
      {
        is: "Pick",
        id: "text",
        label: word("text_size"),
        options: SIZES.map((key) => word(key)),
        value: settings.text,
      },
      {
        is: "Stepper",
        id: "volume",
        label: word("volume"),
        value: settings.volume,
        low: 0,
        high: LOUDEST,
        slides: true,
      },
      { is: "Switch", id: "still", label: word("less_motion"), value: still() },
      { is: "Controls", controls: [language], layout: "list" },
    ],
  };
}
