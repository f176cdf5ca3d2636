import { recall, remember } from "./memory.js";

/** The device's languages, after the one last used here. */
export function wantedLanguages() {
  return [recall("language"), ...navigator.languages].filter(Boolean).slice(0, 8);
}

/**
 * Null if they cannot be had just now.
 * @param {string} language "" for the device's
 * @returns {Promise<{language: string, words: Record<string, string>} | null>}
 */
export async function loadWords(language) {
  try {
    if (language) remember("language", language);
    const chosen = language || (await bestLanguage());
    return { language: chosen, words: await read(chosen) };
  } catch {
    return null;
  }
}

async function bestLanguage() {
  const known = await read("languages");
  const codes = wantedLanguages().map((tag) => tag.toLowerCase().split("-")[0] ?? "");
  return codes.find((code) => code in known) ?? "en";
}

/**
 * @param {string} name
 * @returns {Promise<Record<string, string>>}
 */
async function read(name) {
  return (await fetch(new URL(`../words/${name}.json`, import.meta.url))).json();
}
