// Writes what tsc cannot: dist/engine.bin, dist/NOTICES.txt and src/generated.ts.

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { loadPyodide, version as pyodideVersion } from "pyodide";
import { declarations } from "./types.js";

const SITE = "/engine";
const here = fileURLToPath(new URL("..", import.meta.url));
const checkout = join(here, "../..");
const dist = join(here, "dist");

function download(wheels, { python, abi_version }) {
  const program = process.env.PYTHON ?? (process.platform === "win32" ? "py" : "python3");
  const flags = [
    "--quiet",
    "--disable-pip-version-check",
    "--no-deps",
    "--only-binary=:all:",
    `--python-version=${python}`,
    `--platform=pyemscripten_${abi_version}_wasm32`,
    `--requirement=${join(here, "python/requirements.txt")}`,
    `--dest=${wheels}`,
  ];
  try {
    execFileSync(program, ["-m", "pip", "download", ...flags], { stdio: ["ignore", 2, 2] });
  } catch (cause) {
    const hint = "Set PYTHON to a Python that has pip.";
    throw new Error(`\`${program} -m pip\` could not fetch the libraries. ${hint}`, { cause });
  }
}

const wheels = mkdtempSync(join(tmpdir(), "rulewright-"));
try {
  rmSync(dist, { recursive: true, force: true });
  mkdirSync(dist);
  // Bytecode is much smaller without columns, and a traceback still has its lines.
  const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
  download(wheels, pyodide.lockfile.info);
  pyodide.mountNodeFS("/checkout", checkout);
  pyodide.mountNodeFS("/wheels", wheels);
  pyodide.mountNodeFS("/dist", dist);
  pyodide.runPython(readFileSync(join(here, "python/packing.py"), "utf8"));
  const routes = JSON.parse(pyodide.globals.get("pack")("/checkout", "/wheels", SITE, "/dist"));

  const { version } = JSON.parse(readFileSync(join(here, "package.json"), "utf8"));
  const engineVersion = pyodide.pyimport("rulewright").__version__;
  if (version !== engineVersion) {
    throw new Error(`package.json has version ${version}, and the engine ${engineVersion}.`);
  }
  const constants = { VERSION: version, PYODIDE_VERSION: pyodideVersion, SITE, ROUTES: routes };
  const lines = [
    "// Written by scripts/build.js, from schemas/ and the engine's routes.",
    ...Object.entries(constants).map(
      ([name, is]) => `export const ${name} = ${JSON.stringify(is)};`,
    ),
    declarations(routes, join(checkout, "schemas")),
  ];
  writeFileSync(join(here, "src/generated.ts"), lines.join("\n"));
} catch (error) {
  // Left uncaught, Node would print the whole of Pyodide's one line of code.
  console.error(error.message);
  process.exitCode = 1;
} finally {
  rmSync(wheels, { recursive: true });
}
