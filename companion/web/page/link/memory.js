// A browser that blocks storage throws at any use of it. It then remembers until the page closes.

/** @type {Map<string, string>} */
const unstored = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(`databox.${key}`) ?? unstored.get(key) ?? "";
  } catch {
    return unstored.get(key) ?? "";
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`databox.${key}`, value);
  } catch {
    unstored.set(key, value);
  }
}
