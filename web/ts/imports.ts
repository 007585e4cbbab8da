// What arrives whole: files that are dropped or chosen, or a paste outside any field.

import { chooseFiles, type NamedBytes, readable, readValues } from "./files";
import { MAX_MODEL_MEBIBYTES, tooLarge, tooManyLines } from "./limits";

/** With a `side`, the text is for that program of a comparison. */
let onText: (text: string, side?: number) => void;
/** The files of a model's values, with its program if that came too. */
let onModel: (text: string | undefined, files: NamedBytes[], isDetached: boolean) => void;
/** Resolves to the text of a packed or binary file, or rejects with a reason as a string. */
let unpack: (bytes: Uint8Array) => Promise<string>;
/** Splits a model's text into the program and a `.safetensors` file, if it holds weights. */
let detach: (bytes: Uint8Array) => Promise<[string, Uint8Array] | undefined>;
let onRefusal: (reason: string) => void;

/** A smaller file opens whole, so that every view has its constants. */
const MIN_DETACHED_BYTES = 4 * 2 ** 20;

const isPacked = (file: File) => /\.(gz|zip)$/i.test(file.name);
/** Bytecode and flatbuffers have a zero among their first bytes, and text has none. */
const isBinary = async (file: File) => (await file.slice(0, 256).text()).includes("\0");
const isArchive = (file: File) => /\.(npz|safetensors)$/i.test(file.name);
const holdsValues = (file: File) => isArchive(file) || /\.(npy|bin|raw)$/i.test(file.name);

/** Throws the reason, as a string, if the text is too much for the editor. */
function editable(name: string, text: string): string {
  const reason = tooLarge(`The text in ${name}`, text.length) ?? tooManyLines(name, text);
  if (reason) throw reason;
  return text;
}

async function read(file: File): Promise<string> {
  const isText = !isPacked(readable(file)) && !(await isBinary(file));
  const text = isText ? await file.text() : await unpack(new Uint8Array(await file.arrayBuffer()));
  return editable(file.name, text);
}

/** A program's text, and the file that its weights were moved to if they were. */
async function readProgram(file: File): Promise<[string, ...NamedBytes[]]> {
  if (file.size >= MIN_DETACHED_BYTES && !isPacked(file)) {
    const reason = tooLarge(file.name, file.size, MAX_MODEL_MEBIBYTES);
    if (reason) throw reason;
    const [text, weights] = (await detach(new Uint8Array(await file.arrayBuffer()))) ?? [];
    const name = `${file.name}.safetensors`;
    if (text && weights) return [editable(file.name, text), [name, weights]];
  }
  return [await read(file)];
}

async function openModel(files: File[]): Promise<void> {
  const [program, another] = files.filter((file) => !holdsValues(file));
  if (another) throw "Open one program with the files of its values.";
  const [text, ...weights] = program ? await readProgram(program) : [];
  // `2.npy` comes before `10.npy`.
  const byName = (a: File, b: File) => a.name.localeCompare(b.name, "en", { numeric: true });
  const values = [...(await readValues(files.filter(holdsValues).sort(byName))), ...weights];
  if (weights.length > 0 || files.some(isArchive)) return onModel(text, values, weights.length > 0);
  // The text may be a bug report, and the files its attachments.
  if (text !== undefined) onText(text);
  if (values.length > 0) onModel(undefined, values, false);
}

/** Two files are compared. */
async function openPrograms(files: File[], side?: number): Promise<void> {
  if (files.length > 2) throw "Open one file, or two to compare them.";
  // Files come in the order of their names, which puts "after" before "before".
  if (/after/i.test(files[0]?.name ?? "")) files.reverse();
  const [first, second] = await Promise.all(files.map(read));
  if (first !== undefined) onText(first, second === undefined ? side : undefined);
  if (second !== undefined) onText(second, 1);
}

async function open(files: File[], side?: number): Promise<void> {
  try {
    const mayBeModel = files.some(holdsValues) || (files.length === 1 && side === undefined);
    await (mayBeModel ? openModel(files) : openPrograms(files, side));
  } catch (reason) {
    onRefusal(typeof reason === "string" ? reason : "The file could not be read.");
  }
}

export function openFiles(): void {
  chooseFiles("").then(open);
}

export function watchImports(
  take: typeof onText,
  takeModel: typeof onModel,
  unpacker: typeof unpack,
  detacher: typeof detach,
  refuse: typeof onRefusal,
): void {
  [onText, onModel, unpack, detach, onRefusal] = [take, takeModel, unpacker, detacher, refuse];
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
  const highlight = (on: boolean) => document.body.classList.toggle("dropping", on);
  const pasted = (event: ClipboardEvent) => event.clipboardData?.getData("text/plain") ?? "";
  // Capturing comes before the editor, which would insert the text.
  const intercept = <Name extends "drop" | "paste">(
    name: Name,
    takes: (event: WindowEventMap[Name]) => boolean,
  ) => {
    const listener = (event: WindowEventMap[Name]) => {
      if (!takes(event)) return;
      event.preventDefault();
      event.stopPropagation();
    };
    addEventListener(name, listener, { capture: true });
  };

  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    highlight(true);
  });
  addEventListener("dragleave", () => highlight(false));
  intercept("drop", ({ dataTransfer, target }) => {
    highlight(false);
    const files = Array.from(dataTransfer?.files ?? []);
    const side = target instanceof HTMLElement ? target.dataset.side : undefined;
    open(files, side ? Number(side) : undefined);
    return files.length > 0;
  });
  intercept("paste", (event) => {
    const [name, text] = ["The pasted text", pasted(event)];
    const reason = tooLarge(name, text.length) ?? tooManyLines(name, text);
    if (reason) onRefusal(reason);
    return !!reason;
  });
  addEventListener("paste", (event) => {
    // The editor's Find and Replace are in a shadow root, where `target` does not reach.
    const [target] = event.composedPath();
    const inField = target instanceof Element && target.matches("input, textarea");
    const text = inField || event.defaultPrevented ? "" : pasted(event);
    if (text) onText(text);
  });
}
