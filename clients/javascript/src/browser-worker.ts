import { type Pyodide, startPython } from "./python.js";
import { listener } from "./worker.js";

async function load() {
  const folder = new URL("../../pyodide/", import.meta.url).href;
  const archive = fetch(new URL("engine.bin", import.meta.url));
  const pyodide: Pyodide = await import(`${folder}pyodide.mjs`);
  return Promise.race([wasmFailure(folder), startPython(pyodide, folder, archive)]);
}

/** Where its WebAssembly is missing or forbidden, Pyodide only warns, and then waits for ever. */
function wasmFailure(folder: string): Promise<never> {
  const { instantiateStreaming } = WebAssembly;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (source, imports) =>
      instantiateStreaming(source, imports).catch((error) => {
        reject(new Error(`${folder}pyodide.asm.wasm did not load: ${error.message}`));
        throw error;
      });
  });
}

const hear = listener(load, (message) => self.postMessage(message));
self.addEventListener("message", (event) => hear(event.data));
