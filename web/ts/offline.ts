// Has the browser keep the site for use offline. See `service-worker/main.ts`.

import { isSavedPage } from "./assets";

export async function keepOffline(): Promise<void> {
  if (isSavedPage) return;
  try {
    await navigator.serviceWorker.register(new URL("../service-worker.js", import.meta.url));
  } catch {
    // A site that is not served securely, or whose storage is refused, works only online.
  }
}
