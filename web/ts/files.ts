// Files that the user picks or saves.

/** Gives each chosen file's name and bytes. It gives none if the user cancels. */
export async function pickFiles(): Promise<[string, Uint8Array][]> {
  const input = document.createElement("input");
  Object.assign(input, { type: "file", accept: ".npy,.bin", multiple: true });
  await new Promise((resolve) => {
    input.onchange = input.oncancel = resolve;
    input.click();
  });
  const read = async (file: File): Promise<[string, Uint8Array]> => [
    file.name,
    new Uint8Array(await readable(file).arrayBuffer()),
  ];
  return Promise.all(Array.from(input.files ?? [], read));
}

/** The largest file that the page opens. */
const MAX_MEGABYTES = 32;

/** Throws the reason, as a string, if the file is too large. */
export function readable(file: File): File {
  if (file.size <= MAX_MEGABYTES * 2 ** 20) return file;
  throw `${file.name} is over ${MAX_MEGABYTES} MB. The runner command can read it.`;
}

export function download(name: string, bytes: Uint8Array<ArrayBuffer>): void {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
