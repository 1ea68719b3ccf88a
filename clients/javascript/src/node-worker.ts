import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { parentPort } from "node:worker_threads";
import * as pyodide from "pyodide";
import { startPython } from "./python.js";
import { listener } from "./worker.js";

function load() {
  const folder = dirname(createRequire(import.meta.url).resolve("pyodide/package.json"));
  const archive = readFile(new URL("engine.bin", import.meta.url));
  return startPython(
    pyodide,
    folder,
    archive.then((bytes) => new Response(new Uint8Array(bytes))),
  );
}

parentPort?.on(
  "message",
  listener(load, (message) => parentPort?.postMessage(message)),
);
