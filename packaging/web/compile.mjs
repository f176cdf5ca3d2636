// Runs compile.py in the site's own Python, since byte code belongs to one version.
// node compile.mjs PARTS WORK

import { readFileSync } from "node:fs";
import { sep } from "node:path";
import { pathToFileURL } from "node:url";

const [parts, work] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${parts}/pyodide.mjs`).href);
const python = await loadPyodide({ indexURL: parts + sep, env: { COMPANION_DATA_DIR: "/data", PYTHONHASHSEED: "0" } });
python.mountNodeFS("/work", work);
try {
  python.runPython(readFileSync(new URL("compile.py", import.meta.url), "utf8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
