// The object that `open` and `connect` give, over either way of reaching the engine.

import { RulewrightError } from "./errors.js";
import { type Fault, type Methods, ROUTES } from "./generated.js";
import { parse, stringify } from "./json.js";

export interface CallOptions {
  /** Ends the call, which then rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
  /** Hears how much is done, from 0 to 1. */
  onProgress?: ((done: number) => void) | undefined;
}

export interface Engine extends Methods<CallOptions> {
  /** Frees the worker. Calls that are not yet answered are rejected, as are later ones. */
  close(): Promise<void>;
}

export interface Call {
  route: string;
  /** JSON, or undefined for a route that takes no body. */
  body: string | undefined;
  signal: AbortSignal;
  progress(done: number): void;
}

export interface Reply {
  status: number;
  body: string;
}

export interface Transport {
  send(call: Call): Promise<Reply>;
  close(): Promise<void>;
}

/** The body of a reply, unless it is a refusal. */
export function accepted({ status, body }: Reply): unknown {
  if (status !== 200) throw new RulewrightError(status, parse(body) as Fault);
  return parse(body);
}

export function unlessAborted<T>(promise: Promise<T>, signal?: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    promise.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}

export function engineOver(transport: Transport): Engine {
  const unanswered = new Set<AbortController>();
  let closed: Error | undefined;

  async function call(route: string, body: string | undefined, options: CallOptions = {}) {
    if (closed) throw closed;
    options.signal?.throwIfAborted();
    const controller = new AbortController();
    const { signal } = controller;
    const abort = () => controller.abort(options.signal?.reason);
    const progress = (done: number) => {
      try {
        if (!signal.aborted && done < 1) options.onProgress?.(done);
      } catch (error) {
        controller.abort(error);
      }
    };
    options.signal?.addEventListener("abort", abort);
    unanswered.add(controller);
    try {
      const sent = transport.send({ route, body, signal, progress });
      const answer = accepted(await unlessAborted(sent, signal));
      options.onProgress?.(1);
      return answer;
    } finally {
      options.signal?.removeEventListener("abort", abort);
      unanswered.delete(controller);
    }
  }

  const methods = ROUTES.map(({ name, request }) => [
    name,
    request
      ? async (body: unknown, options?: CallOptions) => call(name, stringify(body), options)
      : (options?: CallOptions) => call(name, undefined, options),
  ]);
  return {
    ...Object.fromEntries(methods),
    close() {
      closed ??= new Error("This engine has been closed.");
      for (const controller of unanswered) controller.abort(closed);
      return transport.close();
    },
  };
}
