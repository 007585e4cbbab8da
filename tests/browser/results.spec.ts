// The explanation beside the result, the viewer, the bit inspector and `.npy` files.

import { expect, runner, test } from "./playground";

test("the finding stands beside the result, with its plot", async ({ playground }) => {
  await playground.open();
  await expect(playground.explanation).toContainText("Absorption in tosa.reduce_sum");
  await expect(playground.explanation.getByRole("img")).toBeInViewport();
  expect(await playground.share("Copy as Markdown report")).toMatch(/### Finding.*reduce_sum: /s);
});

test("a what-if runs, survives in a link and can be undone", async ({ playground }) => {
  await playground.open();
  await playground.click("Run with an f32 accumulator");
  await expect(playground.results.first()).toContainText("5120.0");
  await playground.open(await playground.share());
  await expect(playground.answer).toContainText("This run is a what-if");
  await playground.click("Run as written");
  await expect(playground.results.first()).toContainText("2048.0");
});

test("the fix is applied, and is one undo away", async ({ playground }) => {
  await playground.open();
  await playground.settle();
  const lines = playground.editor.locator(".cm-line");
  const comments = await lines.filter({ hasText: /^\s*\/\// }).allTextContents();
  await playground.click("Apply the fix");
  await expect(playground.results.first()).toContainText("5120.0");
  await expect(lines.filter({ hasText: /^\s*\/\// })).toHaveText(comments);
  await expect(playground.editor).toContainText("%stalled_f16 = tosa.cast %stalled");
  await expect(playground.explanation).not.toContainText("Absorption");
  await playground.page.keyboard.press("ControlOrMeta+z");
  await expect(playground.results.first()).toContainText("2048.0");
});

test("an observed output is accounted for, also from a link", async ({ playground, page }) => {
  await playground.write(`%ones = tosa.const values(dense<1.0> : tensor<3000xf16>) : () -> tensor<3000xf16>
%sum = tosa.reduce_sum %ones axis(0) : (tensor<3000xf16>) -> tensor<1xf16>`);
  await page.getByLabel("Observed output").fill("three");
  await expect(playground.explanation).toContainText(/Absorption.*`three`/);
  await page.getByLabel("Observed output").fill("3000");
  await expect(playground.explanation).toContainText("what this program gives with an f32");
  await playground.open(await playground.share());
  await expect(playground.explanation).toContainText("what this program gives with an f32");
});

test("a million elements scroll, and a cell opens its bits", async ({ playground, page }) => {
  await playground.example("A million bf16 products, as a picture");
  const grid = page.locator(".grid");
  await grid.getByRole("cell", { name: "6.0", exact: true }).first().click();
  await expect(playground.inspector).toContainText(/bf16 0x40C0.*sign0.*10000001.*1000000/);
  await expect(playground.inspector).toContainText("Next below5.96875Next above6.03125");
  await grid.press("End");
  await expect(grid.locator(".chosen")).toHaveText("1048576.0");
  await expect(playground.inspector).toContainText("[1023, 1023]");
  expect(await grid.getByRole("cell").count()).toBeLessThan(100);
  await playground.click("Heat map");
  await expect(page.locator(".heat-map")).toContainText("01.0e6");
  await page.locator("canvas").click({ position: { x: 2, y: 2 } });
  await expect(playground.inspector).toContainText(/Element\[\d\d?, \d\]/);
});

test("a higher rank is seen by slices", async ({ playground, page }) => {
  await playground.write(
    "func.func @main(%x: tensor<2x2x3xi8>) -> tensor<2x2x3xi8> { return %x : tensor<2x2x3xi8> }",
  );
  await page.getByLabel("Argument 0").fill("iota");
  await page.getByLabel("Index on axis 0").fill("1");
  await expect(page.locator(".grid tbody td")).toHaveText(["6", "7", "8", "9", "10", "11"]);
});

test("an MX element shows its block's scale and its shadow", async ({ playground, page }) => {
  await playground.example("One outlier that flushes its MX block");
  await page.locator(".cm-preview").nth(4).click();
  await expect(playground.inspector).toContainText(/Stored value.*Exactly6.*scale.*Exactly64/);
  await page.locator(".grid").press("ArrowRight");
  await expect(playground.inspector).toContainText(/\[1\]Value0\.0In high precision3\.0/);
});

test("a saved .npy file is an input to the page and to the runner", async ({
  playground,
  page,
}, info) => {
  const same = "func.func @main(%x: tensor<2xf16>) -> tensor<2xf16> { return %x : tensor<2xf16> }";
  const [literal, path] = ["dense<[1.5, -4.0]> : tensor<2xf16>", info.outputPath("kept.npy")];
  await playground.write(same);
  await page.getByLabel("Argument 0").fill("1.5 -4");
  await expect(playground.results).toHaveText([literal]);
  await (await playground.download("Save .npy")).saveAs(path);
  expect(runner(["run", "-", `--input=@${path}`], same)).toBe(literal);

  await page.getByLabel("Argument 0").fill("ones");
  await expect(playground.results).not.toHaveText([literal]);
  await playground.choose(".npy file", [path]);
  await expect(playground.results).toHaveText([literal]);
  await playground.open(await playground.share());
  await expect(playground.results).toHaveText([literal]);
});

test("the histogram counts the elements by their error", async ({ playground, page }) => {
  // In f16, 2048 + 1 is 2048, so the 1 is lost: that is 1024 ULPs at 1. The 2s are kept.
  await playground.write(`%big = arith.constant dense<2048.0> : tensor<3xf16>
%small = arith.constant dense<[2.0, 2.0, 1.0]> : tensor<3xf16>
%sum = arith.addf %big, %small : tensor<3xf16>
%back = arith.subf %sum, %big : tensor<3xf16>`);
  const bars = page.locator(".histogram li");
  await expect(bars.first()).toHaveText("2½");
  await expect(bars.last()).toHaveText("11k");
  await expect(playground.inspector).toContainText("Element[2]Value0.0In high precision1.0");
});
