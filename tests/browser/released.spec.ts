// What releases of the page wrote must open whole for ever. Never change `released/`:
// a release that adds a field adds a folder of its own. The files at its top are from 0.1.0.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, type Playground, runner, test } from "./playground";

const path = (name: string) => join(import.meta.dirname, "released", name);
const read = (name: string) => readFileSync(path(name), "utf8");

/** The link and the draft hold the same document, with every field set. */
async function expectWhole(playground: Playground): Promise<void> {
  const { page } = playground;
  await expect(playground.editor).toContainText("Kept for good: naïve 𝔽.");
  await expect(page.getByLabel("Entry").locator(":checked")).toHaveText("@shift");
  const fields = {
    Passes: "--cse --sum-order=pairwise",
    "Argument 0": "2xf16=1.5 -4",
    "Argument 1": "@y.bin",
    "Argument 2": "uniform",
    "Argument 3": "@w.bin",
    Seed: "11",
    "Observed output": "2.5 -2",
  };
  for (const [label, value] of Object.entries(fields)) {
    await expect(page.getByLabel(label)).toHaveValue(value);
  }
  // y.bin holds 1 and 2, and w.bin holds 1.5 under a scale of 4.
  await expect(playground.results.nth(1)).toHaveText(/^dense<\[?6\.0\b/);
  await expect(playground.results.nth(2)).toHaveText("dense<[2.5, -2.0]> : tensor<2xf16>");
  // Both releases recorded this digest, which also covers the generated argument.
  await expect(page.getByTestId("digest")).toHaveText("96642daff89ca3c5");
  await playground.show("Compare");
  await expect(page.getByRole("textbox", { name: "Program B" })).toContainText("arith.subf");
}

test("a released link opens whole, with the bits that it recorded", async ({ playground }) => {
  await playground.open(`./${new URL(read("ulpwise-link.txt")).hash}`);
  await expect(playground.answer).toContainText("the same bits that the link recorded");
  await expectWhole(playground);
});

test("released files open in the page and in the runner", async ({ playground }) => {
  await playground.open();
  await playground.choose("Open", [path("ulpwise-link.txt")]);
  await expectWhole(playground);
  expect(runner(["diff", path("ulpwise-link.txt")])).toContain("the link give the same bits");

  // The same program as the open one would leave that document as it is.
  await playground.click("New");
  await playground.choose("Open", [path("program.mlir.txt")]);
  await expect(playground.answer).toContainText("printed nothing and returned nothing");
  await expect(playground.editor).toContainText("arith.addf");
});

test("a released draft opens whole, in its view", async ({ playground, page }) => {
  await playground.open();
  await page.evaluate((json) => {
    Object.assign(localStorage, JSON.parse(json));
  }, read("storage.txt"));
  await page.reload();
  await expect(playground.status).toHaveText(/^The programs differ in @shift, /);
  await playground.show("Run");
  await expectWhole(playground);
});

/** Release 0.2.0 added the tolerance and the goal to that document. */
async function expectWholeWithTolerance(playground: Playground): Promise<void> {
  const { page } = playground;
  await expectWhole(playground);
  await playground.show("Reduce");
  await expect(page.getByLabel("Keep").locator(":checked")).toContainText("A difference");
  await expect(page.getByLabel("Tolerance in ULPs")).toHaveValue("3");
  await expect(page.getByLabel("Relative tolerance")).toHaveValue("1e-3");
}

test("a link and a report of 0.2.0 open whole", async ({ playground }) => {
  await playground.open();
  for (const name of ["0.2.0/link.txt", "0.2.0/report.txt"]) {
    await playground.choose("Open", [path(name)]);
    await expect(playground.answer).toContainText("the same bits that the link recorded");
    await expectWholeWithTolerance(playground);
    expect(runner(["run", path(name)])).toContain("dense<[2.5, -2.0]>");
  }
});

test("a draft of 0.2.0 opens whole, also once it is saved again", async ({ playground, page }) => {
  await playground.open();
  await page.evaluate((json) => {
    Object.assign(localStorage, JSON.parse(json));
  }, read("0.2.0/storage.txt"));
  await page.reload();
  await expectWholeWithTolerance(playground);
  await playground.show("Run");
  await playground.editor.press("Enter");
  await playground.click("New");
  await playground.pickDraft("Kept for good");
  await expectWholeWithTolerance(playground);
});

test("a large draft of 0.2.0 opens whole, in its view", async ({ playground, page }) => {
  await playground.open();
  const stored = gunzipSync(readFileSync(path("0.2.0/large-storage.txt.gz"))).toString();
  await page.evaluate(async (stored) => {
    const { key, stub, json, files } = JSON.parse(stored);
    const request = indexedDB.open("ulpwise.v1");
    request.onupgradeneeded = () => {
      const body = [json, ...files.map((bytes: number[]) => Uint8Array.from(bytes))];
      request.result.createObjectStore("drafts").put(body, key);
    };
    await new Promise((resolve) => request.addEventListener("success", resolve));
    localStorage.setItem(key, stub);
  }, stored);
  await page.reload();
  await expect(page.getByRole("tab", { selected: true })).toHaveText("Compare");
  await playground.show("Run");
  await expectWholeWithTolerance(playground);
});
