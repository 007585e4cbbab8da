// Carries requests to `engine.wasm` in a Web Worker, one at a time, and replaces a worker that
// has crashed or is stuck. It does not know what the bytes mean.

import { startWorker } from "./assets";
import { load } from "./load";

/** How long an unwanted request may take to finish before its worker is replaced. */
const PATIENCE_MS = 150;

let compiled: Promise<WebAssembly.Module> | undefined;

/** Compiles the engine once for all workers. After a failure, the next call tries again. */
export function compileEngine(): Promise<WebAssembly.Module> {
  compiled ??= load("engine.wasm.xz").catch((reason: string) => {
    compiled = undefined;
    throw reason;
  });
  return compiled;
}

export class Engine {
  #worker: Worker | undefined;
  /** Settles when every request so far has. */
  #queue: Promise<unknown> = Promise.resolve();
  /** Counts the calls of `abandon`. A request from an earlier era is unwanted. */
  #era = 0;
  /** Fails the request that the worker is busy with. */
  #fail: ((reason: string) => void) | undefined;

  /** Resolves to the response's bytes, or rejects with a reason as a string. */
  ask(request: Uint8Array): Promise<Uint8Array> {
    const era = this.#era;
    const response = this.#queue.then(async () => {
      const module = await compileEngine();
      return era === this.#era ? this.#send(module, request) : Promise.reject("abandoned");
    });
    this.#queue = response.catch(() => {});
    return response;
  }

  /** Gives up on every request so far. */
  abandon(): void {
    this.#era += 1;
    const busy = this.#fail;
    if (busy) setTimeout(() => this.#fail === busy && busy("abandoned"), PATIENCE_MS);
  }

  /** Ends an idle worker, which is the only way to give its memory back. */
  close(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  #send(module: WebAssembly.Module, request: Uint8Array): Promise<Uint8Array> {
    if (!this.#worker) {
      this.#worker = startWorker("worker.js");
      this.#worker.postMessage(module);
    }
    const worker = this.#worker;
    return new Promise((resolve, reject) => {
      const fail = (reason: string) => {
        worker.onmessage = worker.onerror = null;
        worker.terminate();
        this.#worker = this.#fail = undefined;
        reject(reason);
      };
      this.#fail = fail;
      worker.onerror = (event) => fail(event.message ?? "its worker did not load");
      worker.onmessage = ({ data }: MessageEvent<Uint8Array | string>) => {
        if (typeof data === "string") return fail(data);
        this.#fail = undefined;
        resolve(data);
      };
      worker.postMessage(request, [request.buffer]);
    });
  }
}
