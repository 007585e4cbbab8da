// `cargo xtask test browser` builds and serves the site, and sets the variables read here.

import { defineConfig } from "@playwright/test";

export default defineConfig({
  outputDir: "../../test-results",
  forbidOnly: true,
  workers: 1,
  // A test that passes only on its second try is listed as flaky, and should be mended.
  retries: 1,
  reporter: "list",
  timeout: 90_000,
  expect: { timeout: 20_000 },
  projects: [
    {
      name: "chromium",
      testMatch: process.env.ULPWISE_BENCH ? "*.bench.ts" : "*.spec.ts",
      use: {
        baseURL: process.env.ULPWISE_SITE,
        permissions: ["clipboard-read", "clipboard-write"],
        // A service worker would answer the requests that a test wants to hold back.
        serviceWorkers: "block",
        launchOptions: { executablePath: process.env.ULPWISE_CHROMIUM, args: ["--disable-quic"] },
      },
    },
    // These start Firefox and WebKit themselves.
    { name: "cross", testMatch: "*.cross.ts" },
  ],
});
