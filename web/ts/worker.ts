// The Web Worker. Its first message is the compiled engine, and each later one is a request.

/** The exports of `engine.wasm`. Its pointers are unsigned, but JavaScript sees them signed. */
interface EngineExports {
  memory: WebAssembly.Memory;
  request_buffer(length: number): number;
  answer(): number;
  answer_len(): number;
}

function answer(engine: EngineExports, request: Uint8Array): Uint8Array<ArrayBuffer> {
  // Each call may grow the memory, so its buffer is read only afterwards.
  const destination = engine.request_buffer(request.length) >>> 0;
  new Uint8Array(engine.memory.buffer).set(request, destination);
  const start = engine.answer() >>> 0;
  const length = engine.answer_len() >>> 0;
  return new Uint8Array(engine.memory.buffer, start, length).slice();
}

let engine: Promise<EngineExports>;

self.onmessage = async ({ data }: MessageEvent<WebAssembly.Module | Uint8Array>) => {
  if (!(data instanceof Uint8Array)) {
    engine = WebAssembly.instantiate(data).then(
      ({ exports }) => exports as unknown as EngineExports,
    );
    return;
  }
  try {
    const response = answer(await engine, data);
    self.postMessage(response, { transfer: [response.buffer] });
  } catch (error) {
    self.postMessage(String(error));
  }
};
