// How much the page opens. Each function says why something is too much, if it is.

const MAX_TEXT_MEBIBYTES = 32;
/** A WebAssembly module has at most 4 GiB of memory, and the engine holds a file twice. */
export const MAX_VALUE_MEBIBYTES = 1024;
/** The text of a model with its weights in hex. Splitting it takes about four times its size. */
export const MAX_MODEL_MEBIBYTES = 512;
/** The editor takes time for each line, however short, and a link of a few kB can hold millions. */
const MAX_LINES = 1_000_000;

const refusal = (what: string) => `${what}. The runner command can read it.`;

export function tooLarge(
  name: string,
  size: number,
  mebibytes = MAX_TEXT_MEBIBYTES,
): string | undefined {
  if (size <= mebibytes * 2 ** 20) return undefined;
  return refusal(`${name} is over ${mebibytes} MiB`);
}

export function tooManyLines(name: string, text: string): string | undefined {
  // A break that ends the text starts no line.
  const breaks = /(?:\r\n|\r(?!\n)|\n)(?!$)/g;
  for (let lines = 0; lines < MAX_LINES; lines++) {
    if (!breaks.test(text)) return undefined;
  }
  return refusal(`${name} has over ${MAX_LINES.toLocaleString("en-US")} lines`);
}
