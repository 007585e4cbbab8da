// Where the site's own files are: beside this script, or inside the HTML file of a saved page.

export const isSavedPage = import.meta.url.startsWith("data:");

export function assetUrl(name: string): string {
  const element = document.getElementById(name);
  const embedded = element?.getAttribute("href") ?? element?.getAttribute("src");
  return embedded ?? new URL(name, import.meta.url).href;
}

/** Rejects with a reason as a string. */
export async function readAsset(name: string): Promise<Uint8Array> {
  const response = await fetch(assetUrl(name)).catch(() => undefined);
  if (!response?.ok) throw `${name} did not load. Reload the page, and try again.`;
  return new Uint8Array(await response.arrayBuffer());
}

export function startWorker(name: string): Worker {
  const url = assetUrl(name);
  if (!url.startsWith("data:")) return new Worker(url);
  // A worker from a `data:` URL has an origin of its own, and cannot be sent a compiled module.
  const source = atob(url.slice(url.indexOf(",") + 1));
  const bytes = Uint8Array.from(source, (character) => character.charCodeAt(0));
  const blob = URL.createObjectURL(new Blob([bytes], { type: "text/javascript" }));
  const worker = new Worker(blob);
  URL.revokeObjectURL(blob);
  return worker;
}
