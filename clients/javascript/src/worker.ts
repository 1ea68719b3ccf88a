// What a worker does with each message, in Node and in browsers alike.

import type { PyodideAPI } from "pyodide";
import type { Reply } from "./engine.js";
import { VERSION } from "./generated.js";
import type { FromWorker, Start, ToWorker } from "./messages.js";

/** In python/bridge.py. */
interface Bridge {
  start(files: Start["files"]): string;
  too_deep(): string;
  call(route: string, body: string, isWanted: (done: number) => boolean): string;
}

const MS_BETWEEN_REPORTS = 50;
const STACK_OVERFLOW = /^(Maximum call stack size exceeded|too much recursion)/;

function replyIn(text: string): Reply {
  return { status: Number(text.slice(0, 3)), body: text.slice(4) };
}

export function listener(load: () => Promise<PyodideAPI>, post: (message: FromWorker) => void) {
  let bridge: Bridge;
  let stop: Start["stop"];
  // Asked for beforehand, since Python does not outlive an overflow of JavaScript's stack.
  let tooDeep: Reply | undefined;

  async function start(message: Start): Promise<string> {
    if (message.version !== VERSION) {
      throw new Error(`Its files are of version ${VERSION}, and the app has ${message.version}.`);
    }
    stop = message.stop;
    bridge = (await load()).pyimport("bridge").Bridge();
    tooDeep = replyIn(bridge.too_deep());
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
      post({ kind: "reply", ...replyIn(text) });
    } catch (error) {
      const what = isStart ? "Rulewright could not start." : "Rulewright failed.";
      const why = (error as Error).message ?? String(error);
      const refusal = STACK_OVERFLOW.test(why) ? tooDeep : undefined;
      post({ kind: "failure", message: `${what} ${why}`, refusal });
    }
  };
}
