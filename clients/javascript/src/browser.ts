import type { Engine } from "./engine.js";
import { type OpenOptions, openWith } from "./threads.js";

export * from "./public.js";

const HINT =
  "Serve the packages `rulewright` and `pyodide` from one folder of this site. " +
  "In a bundled app, give that folder's address as `assets`.";

/** Starts the engine in a worker. */
export async function open(options: OpenOptions = {}): Promise<Engine> {
  const address = workerAddress(options.assets);
  return openWith((listener) => {
    const worker = new Worker(address, { type: "module" });
    worker.addEventListener("message", (event) => listener(event.data));
    worker.addEventListener("error", (event) => {
      const why = event.message ?? `${address} did not load. ${HINT}`;
      listener({ kind: "failure", message: `Rulewright could not start. ${why}` });
    });
    return {
      post: (message) => worker.postMessage(message),
      hold() {},
      terminate: async () => worker.terminate(),
    };
  }, options);
}

function workerAddress(assets: OpenOptions["assets"]): URL {
  // In a variable, so that no bundler takes the worker away from the files beside it.
  const here: string | undefined = import.meta.url;
  if (assets === undefined && here) return new URL("browser-worker.js", here);
  if (assets === undefined) throw new Error(`Rulewright could not start. ${HINT}`);
  const folder = String(assets).replace(/([^/])$/, "$1/");
  const page = globalThis.document?.baseURI ?? location.href;
  return new URL(`${folder}rulewright/dist/browser-worker.js`, page);
}
