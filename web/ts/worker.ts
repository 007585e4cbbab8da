// The Web Worker. Its first message is the compiled engine, and each later one is a request.

/** The exports of `engine.wasm`. Its pointers are unsigned, but JavaScript sees them signed. */
interface Door {
  memory: WebAssembly.Memory;
  request_buffer(length: number): number;
  answer(): number;
  answer_len(): number;
}

function answer(door: Door, request: Uint8Array): Uint8Array<ArrayBuffer> {
  // Each call may grow the memory, so its buffer is read only afterwards.
  const destination = door.request_buffer(request.length) >>> 0;
  new Uint8Array(door.memory.buffer).set(request, destination);
  const start = door.answer() >>> 0;
  const length = door.answer_len() >>> 0;
  return new Uint8Array(door.memory.buffer, start, length).slice();
}

let door: Promise<Door>;

self.onmessage = async ({ data }: MessageEvent<WebAssembly.Module | Uint8Array>) => {
  if (!(data instanceof Uint8Array)) {
    door = WebAssembly.instantiate(data).then(({ exports }) => exports as unknown as Door);
    return;
  }
  try {
    const response = answer(await door, data);
    self.postMessage(response, { transfer: [response.buffer] });
  } catch (error) {
    self.postMessage(String(error));
  }
};
