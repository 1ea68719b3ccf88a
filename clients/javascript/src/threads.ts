// Sends calls to a worker one at a time, and replaces a worker that is stuck or has failed.
// The engine keeps no game, so a new worker answers just as the old one would have.

import { accepted, type Call, type Engine, engineOver, type Reply } from "./engine.js";
import { VERSION } from "./generated.js";
import type { FromWorker, Start, ToWorker } from "./messages.js";

export interface OpenOptions {
  /** The app's own rulesets and scenarios by their paths, as in a served folder. */
  files?: Readonly<Record<string, string | Uint8Array>> | undefined;
  /** In a browser, the address of a folder that holds the `rulewright` and `pyodide` packages. */
  assets?: string | URL | undefined;
}

/** A worker, of Node or of a browser. */
export interface Port {
  post(message: ToWorker): void;
  /** Whether it keeps the process from ending. */
  hold(isHeld: boolean): void;
  terminate(): Promise<unknown>;
}

export type Spawn = (listener: (message: FromWorker) => void) => Port;

// How long an aborted call has to end by itself, which is cheaper than a new worker.
const GRACE_MS = 1000;

class Thread {
  readonly port: Port;
  readonly ready: Promise<unknown>;
  readonly #stop =
    typeof SharedArrayBuffer === "function" && globalThis.crossOriginIsolated !== false
      ? new Int32Array(new SharedArrayBuffer(4))
      : undefined;
  #listener: ((message: FromWorker) => void) | undefined;
  #ended: Promise<unknown> | undefined;

  constructor(spawn: Spawn, files: Start["files"]) {
    this.port = spawn((message) => this.#listener?.(message));
    this.ready = this.ask({ kind: "start", version: VERSION, files, stop: this.#stop }).then(
      accepted,
    );
    this.ready.catch(() => this.end());
  }

  get hasEnded(): boolean {
    return this.#ended !== undefined;
  }

  ask(request: ToWorker, progress?: Call["progress"]): Promise<Reply> {
    if (this.#stop) Atomics.store(this.#stop, 0, 0);
    return new Promise((resolve, reject) => {
      this.#listener = (message) => {
        if (message.kind === "progress") progress?.(message.done);
        else if (message.kind === "reply") resolve(message);
        else {
          if (message.refusal) resolve(message.refusal);
          else reject(new Error(message.message));
          this.#ended ??= this.port.terminate();
        }
      };
      this.port.post(request);
    });
  }

  interrupt(): void {
    if (this.#stop) Atomics.store(this.#stop, 0, 1);
  }

  async end(): Promise<void> {
    this.#listener?.({ kind: "failure", message: "The worker was ended." });
    await this.#ended;
  }
}

export async function openWith(spawn: Spawn, options: OpenOptions): Promise<Engine> {
  const files = encoded(options.files ?? {});
  let thread = new Thread(spawn, files);
  let last: Promise<unknown> = Promise.resolve();
  let isClosed = false;

  function replace() {
    void thread.end();
    if (isClosed) return;
    thread = new Thread(spawn, files);
    thread.port.hold(false);
  }

  async function run({ route, body, signal, progress }: Call): Promise<Reply> {
    signal.throwIfAborted();
    if (thread.hasEnded) replace();
    const current = thread;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const abort = () => {
      current.interrupt();
      timer = setTimeout(replace, GRACE_MS);
    };
    current.port.hold(true);
    try {
      await current.ready;
      signal.throwIfAborted();
      signal.addEventListener("abort", abort);
      return await current.ask({ kind: "call", route, body }, progress);
    } finally {
      signal.removeEventListener("abort", abort);
      clearTimeout(timer);
      if (!current.hasEnded) current.port.hold(false);
    }
  }

  await thread.ready;
  thread.port.hold(false);
  return engineOver({
    send(call) {
      const turn = last.then(() => run(call));
      last = turn.catch(() => {});
      return turn;
    },
    close() {
      isClosed = true;
      return thread.end();
    },
  });
}

function encoded(files: NonNullable<OpenOptions["files"]>): Start["files"] {
  if (Symbol.iterator in Object(files)) {
    throw new TypeError("`files` must be a plain object, with a text under each path.");
  }
  return Object.entries(files).map(([name, data]) => {
    if (typeof data === "string") return [name, new TextEncoder().encode(data)];
    if (ArrayBuffer.isView(data)) return [name, new Uint8Array(data)];
    throw new TypeError(`The file \`${name}\` must be a string or a Uint8Array.`);
  });
}
