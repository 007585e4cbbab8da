// Files that the user picks or saves.

/** Gives none if the user cancels. */
export async function chooseFiles(accept: string): Promise<File[]> {
  const input = document.createElement("input");
  Object.assign(input, { type: "file", accept, multiple: true });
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
  return Promise.all((await chooseFiles(".npy,.bin")).map(read));
}

/** The largest file or paste that the page opens. */
const MAX_MEGABYTES = 32;

/** Why something of this size is not opened, if it is not. */
export function tooLarge(name: string, size: number): string | undefined {
  if (size <= MAX_MEGABYTES * 2 ** 20) return undefined;
  return `${name} is over ${MAX_MEGABYTES} MB. The runner command can read it.`;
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
