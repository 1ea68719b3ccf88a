// Starts Pyodide with the engine in its files. python/packing.py writes the archive.

import type { PyodideAPI } from "pyodide";
import { PYODIDE_VERSION, SITE } from "./generated.js";

export type Pyodide = Pick<typeof import("pyodide"), "loadPyodide" | "version">;

export async function startPython(
  { loadPyodide, version }: Pyodide,
  indexURL: string,
  archive: Promise<Response>,
): Promise<PyodideAPI> {
  if (version !== PYODIDE_VERSION) {
    throw new Error(`It needs Pyodide ${PYODIDE_VERSION}, and ${indexURL} has ${version}.`);
  }
  const [pyodide, bytes] = await Promise.all([loadPyodide({ indexURL }), archive.then(unzipped)]);
  let start = bytes.indexOf(10) + 1;
  const sizes: Record<string, number> = JSON.parse(
    new TextDecoder().decode(bytes.subarray(0, start)),
  );
  for (const [path, size] of Object.entries(sizes)) {
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, bytes.subarray(start, start + size));
    start += size;
  }
  pyodide.runPython(`import sys; sys.path.insert(0, "${SITE}")`);
  return pyodide;
}

async function unzipped(response: Response): Promise<Uint8Array> {
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}.`);
  const stream = response.body?.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
