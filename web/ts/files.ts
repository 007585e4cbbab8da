// Files that the user picks or saves.

import { MAX_VALUE_MEBIBYTES, tooLarge } from "./limits";

/** Gives none if the user cancels. */
export async function chooseFiles(accept: string, multiple = true): Promise<File[]> {
  const input = document.createElement("input");
  Object.assign(input, { type: "file", accept, multiple });
  await new Promise((resolve) => {
    input.onchange = input.oncancel = resolve;
    input.click();
  });
  return Array.from(input.files ?? []);
}

export type NamedBytes = [name: string, bytes: Uint8Array];

/** Reads files of values. It throws the reason, as a string, if they are too large. */
export function readValues(files: File[]): Promise<NamedBytes[]> {
  const size = files.reduce((sum, file) => sum + file.size, 0);
  const name = files.map((file) => file.name).join(" with ");
  const reason = tooLarge(name, size, MAX_VALUE_MEBIBYTES);
  if (reason) throw reason;
  const read = async (file: File): Promise<NamedBytes> => [
    file.name,
    new Uint8Array(await file.arrayBuffer()),
  ];
  return Promise.all(files.map(read));
}

/** Gives each file of values that the user chooses. */
export async function pickFiles(): Promise<NamedBytes[]> {
  // Text is read under any name, so the picker offers every file.
  return readValues(await chooseFiles(""));
}

/** Gives the text of a file that is not for the editor, and so may have any size. */
export async function pickText(accept: string): Promise<string | undefined> {
  return (await chooseFiles(accept, false))[0]?.text();
}

/** Throws the reason, as a string, if the file is too large for a text. */
export function readable(file: File): File {
  const reason = tooLarge(file.name, file.size);
  if (reason) throw reason;
  return file;
}

export function download(name: string, bytes: Uint8Array<ArrayBuffer>): void {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
