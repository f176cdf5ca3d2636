/** @typedef {import("./types.js").Json} Json */

/**
 * Applies what `companion.web.feed` makes. Only what lies on a changed path is copied.
 * @param {Json} old
 * @param {import("./types.js").Patch} patch
 * @returns {Json}
 */
export function patched(old, patch) {
  return patch.reduce((value, [path, ...put]) => changed(value, path, put), old);
}

/**
 * With nothing to put, a key is dropped, or a list is cut short there.
 * @param {Json} old
 * @param {(string | number)[]} path
 * @param {Json[]} put
 * @returns {Json}
 */
function changed(old, [key, ...rest], put) {
  if (key === undefined) return put[0];
  const drops = !rest.length && !put.length;
  if (Array.isArray(old)) {
    const index = Number(key);
    if (drops) return old.slice(0, index);
    const list = [...old];
    list[index] = changed(old[index], rest, put);
    return list;
  }
  const record = { .../** @type {Record<string, Json>} */ (old) };
  if (drops) delete record[key];
  else record[key] = changed(record[key], rest, put);
  return record;
}
