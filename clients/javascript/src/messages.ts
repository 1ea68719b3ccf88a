// What passes between an app's thread and the worker. Each request gets one reply or one failure.
// After a failure, the worker is of no more use.

import type { Reply } from "./engine.js";

export interface Start {
  kind: "start";
  version: string;
  files: [name: string, data: Uint8Array][];
  /** Set to 1 to end the current call. Missing on a page that cannot share memory. */
  stop: Int32Array | undefined;
}

export type ToWorker = Start | { kind: "call"; route: string; body: string | undefined };

export type FromWorker =
  | { kind: "progress"; done: number }
  | { kind: "reply"; status: number; body: string }
  | { kind: "failure"; message: string; refusal?: Reply | undefined };
