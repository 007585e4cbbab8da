// A browser that cannot run the page is told why, and which ones can.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./playground";

const VERSIONS = "Chrome or Edge 123, Firefox 125, Safari 17.5";

const LACKS = {
  "WebAssembly is turned off": () => Reflect.deleteProperty(window, "WebAssembly"),
  "too old: it lacks WebAssembly's SIMD": () =>
    Object.assign(WebAssembly, { validate: () => false }),
  "too old: it lacks popovers": () => Reflect.deleteProperty(HTMLElement.prototype, "popover"),
  "too old: it lacks CSS's light-dark()": () => Object.assign(CSS, { supports: () => false }),
};

for (const [message, takeAway] of Object.entries(LACKS)) {
  test(`a browser is told: ${message}`, async ({ page }) => {
    await page.addInitScript(takeAway);
    await page.goto("./");
    await expect(page.locator("body")).toContainText(message);
    await expect(page.locator("body")).toContainText(VERSIONS);
    expect(page.workers()).toEqual([]);
  });
}

test("a browser that cannot parse the script still sees the versions", async ({ page }) => {
  await page.route("**/main.js", (route) =>
    route.fulfill({ contentType: "text/javascript", body: "?" }),
  );
  await page.goto("./");
  await expect(page.locator("body")).toContainText(VERSIONS);
  const manual = readFileSync(join(import.meta.dirname, "../../docs/playground.md"), "utf8");
  expect(manual).toContain(VERSIONS);
});
