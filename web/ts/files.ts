// Files that the user picks or saves.

import { tooLarge } from "./limits";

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

/** Gives the name and the bytes of each file of values that the user chooses. */
export async function pickFiles(): Promise<[string, Uint8Array][]> {
  const read = async (file: File): Promise<[string, Uint8Array]> => [
    file.name,
    new Uint8Array(await readable(file).arrayBuffer()),
  ];
  // Text is read under any name, so the picker offers every file.
  return Promise.all((await chooseFiles("")).map(read));
}

/** Gives the text of a file that is not for the editor, and so may have any size. */
export async function pickText(accept: string): Promise<string | undefined> {
  return (await chooseFiles(accept, false))[0]?.text();
}

/** Throws the reason, as a string, if the file is too large. */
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
