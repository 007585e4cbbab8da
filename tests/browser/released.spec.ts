// What release 0.1.0 of the page wrote must open whole for ever. Never change `released/`:
// a release that adds a field adds files of its own.

import { readFileSync } from "node:fs";
import { join } from "node:path";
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
  await expect(playground.status).toHaveText("The programs differ");
  await playground.show("Run");
  await expectWhole(playground);
});
