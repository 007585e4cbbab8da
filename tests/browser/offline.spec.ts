// After one visit the site needs no server, and a new release replaces the kept one whole.

import type { Page } from "@playwright/test";
import { Host, release } from "./host";
import { test as base, expect, linkTo, Playground, returning } from "./playground";

const test = base.extend<{ host: Host }>({
  host: async ({ page }, use) => {
    const host = await Host.serve(release("one"));
    await page.goto(host.url);
    await expectKept(page, ["one"]);
    await use(host);
    host.close();
  },
});
test.use({ serviceWorkers: "allow" });

/** Waits until these releases are kept, and no service worker is on its way in. */
async function expectKept(page: Page, names: string[]): Promise<void> {
  const kept = () =>
    page.evaluate(async () => {
      const { installing, waiting, active } = await navigator.serviceWorker.ready;
      if (installing || waiting || active?.state !== "activated") return undefined;
      return (await caches.keys()).map((name) => name.split("/assets-").at(-1));
    });
  await expect.poll(kept).toEqual(names);
}

/** Opens a link, and checks its answer and that every file came from the release `name`. */
async function expectRelease(page: Page, host: Host, name: string): Promise<void> {
  const folders = new Set<string>();
  await page.goto("about:blank");
  page.on("request", (request) => folders.add(request.url().match(/assets-(\w+)/)?.[1] ?? name));
  await page.goto(host.url + linkTo({ text: returning(7) }));
  await expect(new Playground(page).results).toHaveText(["7 : i32"]);
  expect([...folders]).toEqual([name]);
}

test("one visit downloads each file once, and then no server is needed", async ({ page, host }) => {
  const modules = host.sent.filter((path) => path.endsWith(".xz"));
  expect(modules.sort()).toEqual(["assets-one/engine.wasm.xz", "assets-one/page.wasm.xz"]);
  // The browser's own cache must not be what helps.
  await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
  for (const state of ["silent", "failing", "down"] as const) {
    host.state = state;
    await expectRelease(page, host, "one");
  }
  const playground = new Playground(page);
  await playground.click("Share");
  await playground.download("Save as HTML file");
});

test("a new release shows on the next visit, and is then the one offline", async ({
  page,
  context,
  host,
}) => {
  const tab = await context.newPage();
  host.site = release("two");
  await expectRelease(tab, host, "two");
  await expectKept(tab, ["one", "two"]);

  // The first tab still runs its own release, whose files the server no longer has.
  const playground = new Playground(page);
  await playground.click("Share");
  await playground.download("Save as HTML file");

  host.site = release("three");
  await expectRelease(tab, host, "three");
  await expectKept(tab, ["two", "three"]);
  host.state = "down";
  await expectRelease(tab, host, "three");
});

test("a release that does not arrive whole leaves the kept one in place", async ({
  page,
  host,
}) => {
  host.site = release("two");
  host.site.set("assets-two/engine.wasm.xz", Buffer.from("<p>There is no such page."));
  await page.reload();
  await expect(new Playground(page).status).toContainText("engine.wasm.xz did not load");
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await expectKept(page, ["one"]);
  host.state = "down";
  await expectRelease(page, host, "one");

  [host.state, host.site] = ["up", release("two")];
  await expectRelease(page, host, "two");
  await expectKept(page, ["one", "two"]);
});
