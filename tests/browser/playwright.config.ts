// `cargo xtask test browser` builds and serves the site, and sets the variables read here.

import { defineConfig } from "@playwright/test";

export default defineConfig({
  outputDir: "../../test-results",
  testMatch: process.env.ULPWISE_BENCH ? "*.bench.ts" : "*.spec.ts",
  forbidOnly: true,
  workers: 1,
  // A test that passes only on its second try is listed as flaky, and should be mended.
  retries: 1,
  reporter: "list",
  timeout: 90_000,
  expect: { timeout: 20_000 },
  use: {
    baseURL: process.env.ULPWISE_SITE,
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions: { executablePath: process.env.ULPWISE_CHROMIUM, args: ["--disable-quic"] },
  },
});
