// What arrives whole: files that are dropped or chosen, or a paste outside any field.

import { chooseFiles, type NamedBytes, readable, readValues } from "./files";
import { tooLarge, tooManyLines } from "./limits";

/** With a `side`, the text is for that program of a comparison. */
let onText: (text: string, side?: number) => void;
/** The `.npz` and `.safetensors` files of a model, with its program if that came too. */
let onModel: (text: string | undefined, files: NamedBytes[]) => void;
/** Resolves to the text in a `.gz` or `.zip` file, or rejects with a reason as a string. */
let unpack: (bytes: Uint8Array) => Promise<string>;
let onRefusal: (reason: string) => void;

async function read(file: File): Promise<string> {
  if (/\.(npy|bin|raw)$/.test(file.name)) {
    throw `${file.name} holds a value. Choose it with the “.npy file” button beside its argument.`;
  }
  const text = /\.(gz|zip)$/i.test(readable(file).name)
    ? await unpack(new Uint8Array(await file.arrayBuffer()))
    : await file.text();
  const reason = tooLarge(`The text in ${file.name}`, text.length) ?? tooManyLines(file.name, text);
  if (reason) throw reason;
  return text;
}

const isArchive = (file: File) => /\.(npz|safetensors)$/i.test(file.name);

async function openModel(files: File[]): Promise<void> {
  const [program, another] = files.filter((file) => !isArchive(file));
  if (another) throw "Open one program with its .npz and .safetensors files.";
  onModel(program && (await read(program)), await readValues(files.filter(isArchive)));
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
    await (files.some(isArchive) ? openModel(files) : openPrograms(files, side));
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
  refuse: typeof onRefusal,
): void {
  [onText, onModel, unpack, onRefusal] = [take, takeModel, unpacker, refuse];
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
