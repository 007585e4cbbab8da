// The explanation beside the result, the viewer, the bit inspector and `.npy` files.

import { writeFileSync } from "node:fs";
import { expect, linkTo, returning, runner, test } from "./playground";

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
  await expect(playground.explanation).toContainText(/Absorption.*three/);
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

test("the observed output is held against the result that is explained, or any other", async ({
  playground,
  page,
}) => {
  await playground.open();
  await page.getByLabel("Observed output").fill("2048");
  await expect(playground.explanation).toContainText("For result #0, the observed output equals");
  await page.getByLabel("Checked against").selectOption("Result #1");
  await expect(playground.explanation).toContainText("For result #1, ");
  await expect(page.getByLabel("Observed output")).toHaveValue("2048");
});

test("an observed output is read from a file", async ({ playground, page }, info) => {
  const path = info.outputPath("seen.bin");
  writeFileSync(path, Buffer.from(Float32Array.of(2).buffer));
  const text = "%one = arith.constant 1.0 : f32\n%two = arith.addf %one, %one : f32";
  await playground.open(linkTo({ text }));
  await playground.choose("From a file", [path]);
  await expect(page.getByLabel("Observed output")).toHaveValue("@seen.bin");
  await expect(playground.explanation).toContainText("equals the reference result");
});

test("keys typed just after the program is replaced are for the new program", async ({
  playground,
  page,
}) => {
  await playground.open();
  await expect(page.getByLabel("Checked against").locator(":checked")).toHaveText("Result #0");
  await playground.replace(ONE_WRONG);
  const field = page.getByLabel("Observed output");
  await field.focus();
  await page.keyboard.type("ones", { delay: 150 });
  await expect(field).toHaveValue("ones");
  await expect(page.locator(".observed .verdict")).toContainText("[0, 0]", { timeout: 60_000 });
  await expect(playground.explanation).not.toContainText("values were observed");
});

test("an output can be observed for each result, integers too", async ({
  playground,
  page,
}, info) => {
  const text = `func.func @main() -> (i32, f32, i32) {
  %seven = arith.constant 7 : i32
  %one = arith.constant 1.0 : f32
  %two = arith.addf %one, %one : f32
  %square = arith.muli %seven, %seven : i32
  return %seven, %two, %square : i32, f32, i32
}`;
  const path = info.outputPath("square.bin");
  writeFileSync(path, Buffer.from(Int32Array.of(49).buffer));
  const [fields, verdict] = [
    page.getByLabel("Observed output"),
    page.locator(".observed .verdict"),
  ];
  await playground.open(linkTo({ text }));
  await page.getByLabel("Checked against").selectOption("Result #2");
  await fields.fill("48");
  await expect(verdict).toContainClass("failed");
  await expect(verdict).toContainText(/result #2/i);
  await playground.choose("From a file", [path]);
  await expect(verdict).toContainClass("passed");
  await playground.click("Give another output");
  await fields.first().fill("8");
  await expect(verdict).toContainText(/result #0/i);
  await playground.open(await playground.share());
  await expect(fields.first()).toHaveValue("8");
  await expect(fields.last()).toHaveValue("@square.bin");
  await expect(verdict).toContainClass("failed");

  await playground.open(linkTo({ text: returning(5) }));
  await fields.fill("5");
  await expect(verdict).toContainClass("passed");
});

test("the card says which what-if run it explains", async ({ playground }) => {
  await playground.open();
  await playground.click("Run with an f32 accumulator");
  await expect(playground.explanation).toContainText("explains the run with an f32 accumulator");
  expect(await playground.share("Copy as Markdown report")).toContain("--accumulator=f32");
});

test("each what-if row is about one named result", async ({ playground, page }) => {
  // In f16, a sum of ones stalls at 2048, and 300 * 300 overflows.
  await playground.write(`%ones = tosa.const values(dense<1.0> : tensor<3000xf16>) : () -> tensor<3000xf16>
%sum = tosa.reduce_sum %ones axis(0) : (tensor<3000xf16>) -> tensor<1xf16>
%large = arith.constant 300.0 : f16
%square = arith.mulf %large, %large : f16`);
  const row = (result: string) =>
    page.locator(`.what-ifs [aria-label^="${result}"] tr`).filter({ hasText: "f32 accumulator" });
  await expect(row("Result #0")).toContainText("30000 ULPs");
  await expect(row("Result #1")).toContainText("inf∞ ULPs");
});

test("a card is not green if high precision cannot vouch for it", async ({ playground }) => {
  // The error function is only known in f64, which cannot tell erf(9) from 1.
  const lessOne = (op: string) => `%one = arith.constant 1.0 : f64
%nine = arith.constant 9.0 : f64
%value = ${op} %nine : f64
%less = arith.subf %value, %one : f64`;
  await playground.write(lessOne("math.exp"));
  await expect(playground.explanation).toContainClass("passed");
  await playground.replace(lessOne("math.erf"));
  await expect(playground.explanation).toContainText("cannot vouch");
  await expect(playground.explanation).not.toContainClass("passed");
});

test("a count of iterations says so if watching stopped", async ({ playground, page }) => {
  await playground.write(`func.func @main() {
  affine.for %i = 0 to 64 {
    affine.for %j = 0 to 30000 {
      %sum = arith.addi %i, %j : index
    }
    %twice = arith.addi %i, %i : index
  }
  return
}`);
  await expect(page.locator(".cm-preview").last()).toHaveAttribute(
    "data-text",
    /until watching stopped/,
  );
});

/** Of these 512 by 512 sums only the one at [301, 77] is inexact: in f16, 2048 + 1 is 2048. */
const ONE_WRONG = `func.func @main() -> tensor<512x512xf16> {
  %big = arith.constant dense<2048.0> : tensor<512x512xf16>
  %twos = arith.constant dense<2.0> : tensor<512x512xf16>
  %one = arith.constant 1.0 : f16
  %row = arith.constant 301 : index
  %column = arith.constant 77 : index
  %small = tensor.insert %one into %twos[%row, %column] : tensor<512x512xf16>
  %sum = arith.addf %big, %small : tensor<512x512xf16>
  %back = arith.subf %sum, %big : tensor<512x512xf16>
  return %back : tensor<512x512xf16>
}`;

test("the worst element is seen in the map, and found in the grid", async ({
  playground,
  page,
}) => {
  await playground.write(ONE_WRONG);
  await playground.click("Error map");
  await page.getByLabel("Index on axis 0").fill("5");
  await expect(playground.inspector).toContainText("Element[5, 77]");
  const canvas = page.locator("canvas");
  await expect(page.locator(".heat-map")).toContainText("1024 ULPs");
  const [pixels, drawn] = await canvas.evaluate((it: HTMLCanvasElement) => [
    it.height,
    it.clientHeight,
  ]);
  expect(drawn).toBeGreaterThanOrEqual(pixels ?? Infinity);
  await expect(page.locator(".worst circle")).toHaveAttribute("cy", "58.89%");
  await playground.click("Worst element");
  await expect(playground.inspector).toContainText("Element[301, 77]");
  await page.getByLabel("Index on axis 0").fill("5");
  await page.locator(".worst circle").click({ position: { x: 5, y: 5 } });
  await expect(playground.inspector).toContainText("Element[301, 77]");

  for (let level = 0; level < 5; level++) await playground.click("Zoom in");
  await expect(page.locator(".heat-map")).toContainText("Rows 288 to 303, columns 64 to 79");
  await expect(canvas).toHaveAttribute("width", "16");
  await canvas.click({ position: { x: 3, y: 3 } });
  await expect(playground.inspector).toContainText("Element[288, 64]");
  await playground.click("Grid");
  await page.locator(".grid").scrollIntoViewIfNeeded();
  await expect(page.locator(".grid .chosen")).toBeInViewport({ ratio: 0.9 });
});

test("slow typing goes on in the observed field of a slow program", async ({
  playground,
  page,
}) => {
  await playground.open(linkTo({ text: ONE_WRONG }));
  const field = page.getByLabel("Observed output");
  await field.focus();
  await page.keyboard.type("ones", { delay: 600 });
  await expect(field).toHaveValue("ones");
  await expect(field).toBeFocused();
});

test("the viewer keeps its place through a fix", async ({ playground, page }) => {
  await playground.write(`func.func @main() -> tensor<4x1xf16> {
  %ones = tosa.const values(dense<1.0> : tensor<4x3000xf16>) : () -> tensor<4x3000xf16>
  %sum = tosa.reduce_sum %ones axis(1) : (tensor<4x3000xf16>) -> tensor<4x1xf16>
  %size = tosa.abs %sum : (tensor<4x1xf16>) -> tensor<4x1xf16>
  return %size : tensor<4x1xf16>
}`);
  const list = page.getByLabel("Value", { exact: true });
  await list.selectOption("%size at line 4 : tensor<4x1xf16>");
  await playground.click("Heat map");
  await page.getByLabel("Index on axis 0").fill("2");
  await playground.click("Apply the fix");
  await expect(playground.inspector).toContainText("Element[2, 0]Value3000.0");
  await expect(list.locator(":checked")).toContainText("%size");
  await expect(page.locator(".heat-map")).toBeVisible();
});

test("the Value list keeps the focus under the arrow keys", async ({ playground, page }) => {
  await playground.open();
  await playground.settle();
  const list = page.getByLabel("Value", { exact: true });
  await list.focus();
  for (const value of ["1", "2", "3"]) {
    await page.keyboard.press("ArrowDown");
    await expect(list).toHaveValue(value);
    await expect(list).toBeFocused();
  }
});

test("no labels overlap on a phone", async ({ playground, page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await playground.write(`func.func @main(%x: tensor<64x6000xf16>) -> tensor<64x1xf16> {
  %sum = tosa.reduce_sum %x axis(1) : (tensor<64x6000xf16>) -> tensor<64x1xf16>
  return %sum : tensor<64x1xf16>
}`);
  await page.getByLabel("Argument 0").fill("uniform");
  await expect(page.locator(".what-ifs")).toBeVisible();
  await expect(page.locator(".grid th").first()).toBeVisible();
  const labels = page.locator(".histogram li span, .what-ifs th, .grid th");
  const overlapping = await labels.evaluateAll((labels) => {
    const boxes = labels.map((label) => {
      const range = document.createRange();
      range.selectNodeContents(label);
      return range.getBoundingClientRect();
    });
    const touch = (a: DOMRect, b: DOMRect) =>
      a.left < b.right + 2 && b.left < a.right + 2 && a.top < b.bottom && b.top < a.bottom;
    return boxes.filter((a, at) => boxes.slice(at + 1).some((b) => touch(a, b))).length;
  });
  expect(overlapping).toBe(0);
});
