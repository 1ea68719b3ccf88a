// What a worker does with each message, in Node and in browsers alike.

import type { PyodideAPI } from "pyodide";
import { VERSION } from "./generated.js";
import type { FromWorker, Start, ToWorker } from "./messages.js";

/** In python/bridge.py. */
interface Bridge {
  start(files: Start["files"]): string;
  call(route: string, body: string, isWanted: (done: number) => boolean): string;
}

const MS_BETWEEN_REPORTS = 50;

export function listener(load: () => Promise<PyodideAPI>, post: (message: FromWorker) => void) {
  let bridge: Bridge;
  let stop: Start["stop"];

  async function start(message: Start): Promise<string> {
    if (message.version !== VERSION) {
      throw new Error(`Its files are of version ${VERSION}, and the app has ${message.version}.`);
    }
    stop = message.stop;
    bridge = (await load()).pyimport("bridge").Bridge();
    return bridge.start(message.files);
  }

  function call(route: string, body = "null"): string {
    let nextReport = 0;
    return bridge.call(route, body, (done) => {
      if (performance.now() >= nextReport) {
        nextReport = performance.now() + MS_BETWEEN_REPORTS;
        post({ kind: "progress", done });
      }
      return !stop || Atomics.load(stop, 0) === 0;
    });
  }

  return async (message: ToWorker) => {
    const isStart = message.kind === "start";
    try {
      const text = isStart ? await start(message) : call(message.route, message.body);
      post({ kind: "reply", status: Number(text.slice(0, 3)), body: text.slice(4) });
    } catch (error) {
      const what = isStart ? "Rulewright could not start." : "Rulewright failed.";
      post({ kind: "failure", message: `${what} ${(error as Error).message ?? error}` });
    }
  };
}
