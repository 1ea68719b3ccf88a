import { Worker } from "node:worker_threads";
import type { Engine } from "./engine.js";
import { type OpenOptions, openWith } from "./threads.js";

export * from "./public.js";

/** Starts the engine in a worker. While it has nothing to do, it lets the process end. */
export function open(options: OpenOptions = {}): Promise<Engine> {
  return openWith((listener) => {
    // The app's own flags, such as --input-type, are not for the worker.
    const worker = new Worker(new URL("node-worker.js", import.meta.url), { execArgv: [] });
    const fail = (why: string) =>
      listener({ kind: "failure", message: `Rulewright failed. ${why}` });
    worker.on("message", listener);
    worker.on("error", (error) => fail(error.message));
    worker.on("exit", () => fail("Its worker ended."));
    return {
      post: (message) => worker.postMessage(message),
      hold: (isHeld) => (isHeld ? worker.ref() : worker.unref()),
      terminate: () => worker.terminate(),
    };
  }, options);
}
