// A Web Worker that downloads, unpacks and compiles the engine, off the page's thread. It posts
// the module, or else the reason why not.

import { XzReadableStream } from "xz-decompress";

const FILE = "engine.wasm.xz";

async function load(): Promise<WebAssembly.Module> {
  const { ok, status, body } = await fetch(new URL(FILE, location.href));
  if (!ok || !body) throw new Error(`HTTP status ${status}`);
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(new XzReadableStream(body), { headers }));
}

load()
  .catch((error: Error) => `${FILE} did not load (${error.message})`)
  .then((outcome) => self.postMessage(outcome));
