// The Web Worker. Its first message is the compiled engine, and each later one is a request.

/** The exports of `engine.wasm`. Its pointers are unsigned, but JavaScript sees them signed. */
interface EngineExports {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
  set_linker(position: number): void;
  call_back(number: number): void;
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

/**
 * A table holds only wasm functions, so a JavaScript one must first pass through this module:
 * `(module (func (export "f") (import "m" "f") (param i32 i32 i32) (result i32)))`.
 */
const WRAPPER = Uint8Array.from(
  "\0asm\x01\0\0\0" +
    "\x01\x08\x01\x60\x03\x7f\x7f\x7f\x01\x7f" +
    "\x02\x07\x01\x01m\x01f\0\0" +
    "\x07\x05\x01\x01f\0\0",
  (character) => character.charCodeAt(0),
);

function instantiate(wasm: BufferSource, imports: WebAssembly.Imports): WebAssembly.Exports {
  return new WebAssembly.Instance(new WebAssembly.Module(wasm), imports).exports;
}

/** Lets the engine have its hot loops compiled. See `core/engine/src/compiler.rs`. */
function offerLinker(engine: EngineExports): EngineExports {
  const { memory, call_back, __indirect_function_table: table } = engine;
  const place = (wasmFunction: unknown, wanted: number) => {
    const position = wanted || table.grow(1);
    table.set(position, wasmFunction);
    return position;
  };
  const link = (address: number, length: number, position: number) => {
    try {
      const wasm = new Uint8Array(memory.buffer, address >>> 0, length);
      return place(instantiate(wasm, { engine: { memory, call_back } }).run, position);
    } catch {
      // The loop is then interpreted.
      return 0;
    }
  };
  engine.set_linker(place(instantiate(WRAPPER, { m: { f: link } }).f, 0));
  return engine;
}

let engine: Promise<EngineExports>;

self.onmessage = async ({ data }: MessageEvent<WebAssembly.Module | Uint8Array>) => {
  if (!(data instanceof Uint8Array)) {
    engine = WebAssembly.instantiate(data).then(({ exports }) =>
      offerLinker(exports as unknown as EngineExports),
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
