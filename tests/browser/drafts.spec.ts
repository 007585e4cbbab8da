// No text that the user typed is lost without their say.

import { readFileSync, writeFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expect, Playground, returning, test } from "./playground";

const named = (name: string, value: number, padding = 0) =>
  `// ${name}\n${returning(value)}// ${"x".repeat(padding)}`;

const keys = (page: Page) => page.evaluate(() => Object.keys(localStorage).join());

/** Whether the browser would ask before it left the page. */
const holdsOn = (page: Page) =>
  page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

test("drafts are kept, even more than localStorage holds", async ({ playground, page }) => {
  await playground.open();
  for (let value = 0; value < 60; value++) {
    await playground.drop({ "a.mlir": named(`number ${value}!`, value, 95_000) });
    await expect(playground.picker.getByText("Draft:")).toHaveCount(value + 1);
  }
  await expect.poll(() => holdsOn(page)).toBe(false);
  await page.reload();
  await expect(playground.picker.getByText("Draft:")).toHaveCount(60);
  for (const value of [0, 58]) {
    await playground.pickDraft(`number ${value}!`);
    await expect(playground.results).toHaveText([`${value} : i32`]);
  }
});

test("a draft is deleted only once the user confirms it", async ({ playground, page }) => {
  await playground.write(named("mine", 5));
  for (const confirms of [false, true]) {
    page.once("dialog", (dialog) => (confirms ? dialog.accept() : dialog.dismiss()));
    await playground.picker.selectOption({ label: "Delete this draft…" });
    await playground.open();
    await expect(playground.picker.getByText("mine")).toHaveCount(confirms ? 0 : 1);
  }
});

for (const [size, padding] of Object.entries({ small: 0, large: 200_000 })) {
  test(`two tabs that edit one ${size} draft keep both`, async ({ playground, page, context }) => {
    await playground.open();
    await playground.drop({ "a.mlir": named("shared", 1, padding) });
    await expect(playground.results).toHaveText(["1 : i32"]);
    await expect.poll(() => holdsOn(page)).toBe(false);
    const other = new Playground(await context.newPage());
    await other.open();
    const retitle = async (tab: Playground, title: string) => {
      await tab.editor.press("ControlOrMeta+Home");
      await tab.page.keyboard.insertText(`// ${title}\n`);
      await expect(tab.picker.getByText(title)).toHaveCount(1);
      await expect.poll(() => holdsOn(tab.page)).toBe(false);
    };
    await retitle(other, "theirs");
    await playground.show("Verify");
    await retitle(playground, "ours");
    await expect(page.getByRole("alert")).toContainText("Another tab has changed this draft");
    await page.reload();
    await expect(playground.picker.getByText("Draft:")).toHaveText([/ours/, /theirs/]);
    await playground.pickDraft("theirs");
    await expect(playground.editor).toContainText("// theirs// shared");
  });
}

test("an example, a file and New leave the draft be", async ({ playground }) => {
  await playground.write(named("mine", 5));
  for (const leave of [
    () => playground.picker.selectOption("0"),
    () => playground.drop({ "a.mlir": returning(6), "b.mlir": returning(7) }),
    () => playground.click("New"),
  ]) {
    await leave();
    await expect(playground.editor).not.toContainText("mine");
    await playground.replace(returning(8));
    await playground.open();
    await playground.pickDraft("mine");
    await expect(playground.results).toHaveText(["5 : i32"]);
  }
});

test("a file is kept before the engine has loaded", async ({ playground, page }) => {
  await page.route("**/engine.wasm.xz", () => {});
  await page.goto("./");
  await playground.drop({ "a.mlir": named("early", 4) });
  await expect.poll(() => keys(page)).toContain("draft");
});

for (const fault of ["full", "denied"]) {
  test(`with storage ${fault}, a draft lasts and the page holds on`, async ({
    playground,
    page,
  }) => {
    await page.addInitScript((fault) => {
      const refuse = () => {
        throw new DOMException("refused");
      };
      if (fault === "full") Storage.prototype.setItem = refuse;
      else Object.defineProperty(window, "localStorage", { get: refuse });
    }, fault);
    await playground.open();
    expect(await holdsOn(page)).toBe(false);
    await playground.replace(named("mine", 3));
    await expect(page.getByRole("alert")).toContainText("will not survive a reload");
    await playground.click("New");
    expect(await holdsOn(page)).toBe(true);
    await playground.pickDraft("mine");
    await expect(playground.results).toHaveText(["3 : i32"]);
  });
}

test("without IndexedDB, a large draft goes to localStorage", async ({ playground, page }) => {
  await page.addInitScript(() => Object.defineProperty(window, "indexedDB", { value: undefined }));
  await playground.open();
  await playground.drop({ "a.mlir": named("large", 9, 200_000) });
  await expect.poll(() => keys(page)).toContain("v1.draft");
  await page.reload();
  await expect(playground.results).toHaveText(["9 : i32"]);
});

test("a model too large for localStorage is folded, and survives a reload", async ({
  playground,
  page,
}) => {
  const stored = () => keys(page);
  await playground.open();
  await playground.drop({
    "model.mlir": `%at = arith.constant 1999999 : index
%weights = arith.constant dense<"0x${"07".repeat(1_999_999)}2A"> : tensor<2000000xi8>
%last = tensor.extract %weights[%at] : tensor<2000000xi8>`,
  });
  await expect(playground.results).toHaveText(["42 : i8"]);
  await expect.poll(stored).toContain("large-draft");
  await page.reload();
  await expect(playground.results).toHaveText(["42 : i8"]);
  await expect(playground.editor).toContainText(/dense<"0x(07)+0?2A"> : tensor.*%last/);
  await page.locator(".cm-fold").click();
  await expect(page.locator(".cm-fold")).toHaveCount(0);

  await playground.replace(returning(1));
  await expect.poll(stored).toMatch(/^ulpwise\.v1\.draft\.\d+$/);
  await playground.editor.press("ControlOrMeta+a");
  await page.keyboard.press("Delete");
  await expect.poll(stored).toBe("");
});

test("a large input file survives a reload", async ({ playground, page }, info) => {
  const path = info.outputPath("large.bin");
  writeFileSync(path, Buffer.alloc(6_000_000, 7).fill(42, 5_999_999));
  await playground.write(`%at = arith.constant 5999999 : index
%last = tensor.extract %bytes[%at] : tensor<6000000xi8>`);
  await playground.choose(".npy file", [path]);
  await expect(playground.results).toHaveText(["42 : i8"]);
  await expect.poll(() => keys(page)).toContain("large");
  await page.reload();
  await expect(playground.results).toHaveText(["42 : i8"]);
});

test("the browser is asked to keep drafts, once there is one", async ({ playground, page }) => {
  let requests = 0;
  await page.exposeFunction("persist", () => ++requests > 0);
  await page.addInitScript(
    "if (navigator.storage) navigator.storage.persist = () => window.persist()",
  );
  await playground.open();
  await playground.settle();
  expect(requests).toBe(0);
  await playground.replace(returning(1));
  await playground.replace(returning(2));
  await expect(playground.results).toHaveText(["2 : i32"]);
  expect(requests).toBe(1);
});

test("all drafts go to another browser, with their files", async ({
  playground,
  page,
  browser,
}, info) => {
  const [input, archive] = [info.outputPath("x.bin"), info.outputPath("drafts.json")];
  writeFileSync(input, Buffer.from([21]));
  await playground.write("// small\n%0 = arith.addi %x, %x : i8");
  await playground.choose(".npy file", [input]);
  await expect(playground.results).toHaveText(["42 : i8"]);
  await playground.drop({ "a.mlir": named("large", 9, 200_000) });
  await expect.poll(() => keys(page)).toContain("large-draft");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    playground.picker.selectOption({ label: "Export all drafts" }),
  ]);
  await download.saveAs(archive);

  const other = new Playground(await browser.newPage());
  await other.open();
  const [chooser] = await Promise.all([
    other.page.waitForEvent("filechooser"),
    other.picker.selectOption({ label: "Import drafts…" }),
  ]);
  await chooser.setFiles(archive);
  await expect(other.page.locator(".notice")).toContainText("Imported 2 drafts.");
  await expect.poll(() => holdsOn(other.page)).toBe(false);
  await other.page.reload();
  await other.pickDraft("large");
  await expect(other.results).toHaveText(["9 : i32"]);
  await other.pickDraft("small");
  await expect(other.results).toHaveText(["42 : i8"]);

  // An import adds only what is not there, and never replaces a draft that has changed since.
  await other.replace(named("changed", 1));
  const json = readFileSync(archive, "utf8");
  for (const said of ["1 draft. The list already had 1", "0 drafts. The list already had 2"]) {
    await other.drop({ "drafts.json": json });
    await expect(other.page.locator(".notice")).toContainText(said);
  }
  await expect(other.picker.getByText("Draft:")).toHaveText([/changed/, /large/, /small/]);
  await other.drop({ "drafts.json": json.slice(0, -9) });
  await expect(other.page.getByRole("alert")).toContainText("cut off or damaged");
  await other.page.close();
});

test("a patch is titled by its function, and no two titles are alike", async ({
  playground,
  page,
}) => {
  await page.clock.setFixedTime(Date.now());
  await playground.open();
  for (const value of [1, 2]) {
    const patch = returning(value).replace(/^(?=.)/gm, "+");
    await playground.drop({ "a.patch": `diff --git a/a.mlir b/a.mlir\n@@ -0,0 +1,4 @@\n${patch}` });
    await expect(playground.results).toHaveText([`${value} : i32`]);
    await playground.click("Undo");
  }
  const titles = await playground.picker.getByText("Draft:").allTextContents();
  expect(titles.sort()).toEqual([expect.stringMatching(/^Draft: @main · /), `${titles[0]} (2)`]);
});
