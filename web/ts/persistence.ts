// Asks the browser not to evict the drafts when it is short of room or the site goes unvisited.

let hasAsked = false;

/** Some browsers ask the user, so this is called only once there is something to keep. */
export function requestPersistence(): void {
  if (hasAsked) return;
  hasAsked = true;
  // Only a page that is served securely has `storage`. A refusal changes nothing.
  navigator.storage?.persist().catch(() => {});
}
