// Loads one of the site's xz-compressed WebAssembly modules, using a worker.

import { assetUrl, startWorker } from "./assets";

/** Resolves to the compiled module in `file`, or rejects with a reason as a string. */
export function load(file: string): Promise<WebAssembly.Module> {
  const loader = startWorker("loader.js");
  loader.postMessage(assetUrl(file));
  return new Promise<WebAssembly.Module>((resolve, reject) => {
    const fail = (reason = "no worker started") => reject(`${file} did not load: ${reason}`);
    loader.onmessage = ({ data }) => (typeof data === "string" ? fail(data) : resolve(data));
    loader.onerror = (event) => fail(event.message);
  }).finally(() => loader.terminate());
}
