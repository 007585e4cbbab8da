// A Web Worker that downloads, unpacks and compiles a module, off the page's thread. It is given
// the file's URL, and answers with the module or else with the reason why not.

import { XzReadableStream } from "xz-decompress";

async function compile(url: string): Promise<WebAssembly.Module> {
  const { ok, status, body } = await fetch(url);
  if (!ok || !body) throw new Error(`HTTP status ${status}`);
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(new XzReadableStream(body), { headers }));
}

self.onmessage = async ({ data }: MessageEvent<string>) => {
  self.postMessage(await compile(data).catch((error: Error) => error.message));
};
