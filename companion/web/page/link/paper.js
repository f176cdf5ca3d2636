// Files to keep, and pages to read or print.

/** @param {{name: string, base64: string}} file */
export function save({ name, base64 }) {
  download(new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]), name);
}

/**
 * @param {Blob} blob
 * @param {string} name
 */
export function download(blob, name) {
  const href = URL.createObjectURL(new Blob([blob], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * In a frame of its own, whose policy lets it have styles and no script.
 * @param {string} html
 * @param {string} name for saving it
 * @param {Record<string, string>} words
 */
export function showPaper(html, name, words) {
  const href = new URL("paper.css", import.meta.url).href;
  const styles = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  const dialog = Object.assign(document.createElement("dialog"), { className: "link-paper" });
  const frame = document.createElement("iframe");
  const bar = document.createElement("div");
  frame.title = words.link_paper ?? "";
  dialog.setAttribute("aria-label", frame.title);
  frame.src = new URL("paper.html", import.meta.url).href;
  frame.addEventListener("load", () => {
    const root = frame.contentDocument?.documentElement;
    if (!root) return;
    // eslint-disable-next-line no-restricted-properties -- it is our own page, parsed under the frame's policy
    root.innerHTML = html;
    root.lang = document.documentElement.lang;
  });
  /** @type {[string, () => void][]} */
  const buttons = [
    ["link_print", () => frame.contentWindow?.print()],
    ["link_save", () => download(new Blob([html]), name)],
    ["link_close", () => dialog.close()],
  ];
  for (const [word, onclick] of buttons) {
    bar.append(Object.assign(document.createElement("button"), { id: word, textContent: words[word], onclick }));
  }
  dialog.append(styles, bar, frame);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}
