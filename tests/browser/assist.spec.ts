// What the editor knows: ops, definitions, the value of each line, and where error enters.

import type { Route } from "@playwright/test";
import { expect, test } from "./playground";

test("each line shows its value, and the gutter blames the sum", async ({ playground, page }) => {
  await playground.open();
  const previews = page.locator(".cm-preview");
  await expect(previews.nth(0)).toHaveAttribute("data-text", "all 1.0");
  await expect(previews.nth(1)).toHaveAttribute("data-text", "[2048.0]");
  await expect(page.locator(".cm-heat-blamed")).toHaveAttribute("title", /2048/);
  await previews.nth(3).click();
  await expect(page.getByLabel("Value", { exact: true }).locator(":checked")).toHaveText(/^%sum /);
  await expect(playground.inspector).toContainText("f32 0x45A00000");
});

test("a hover gives the op's summary, the type and the value", async ({ playground, page }) => {
  await playground.open();
  await expect(page.locator(".cm-preview")).toHaveCount(5);
  await playground.editor.getByText("tosa.reduce_sum").first().hover();
  await expect(page.locator(".cm-card")).toContainText(
    /Sums along an axis.*%stalled : tensor<1xf16>= \[2048\.0\]/,
  );
});

test("an op is completed, and F12 goes to a definition", async ({ playground, page }) => {
  // The name is typed while the engine is still on its way.
  const held: Route[] = [];
  await page.route("**/engine.wasm*", (route) => void held.push(route));
  await playground.write("// 𝔽\n%a = arith.constant 6 : i32\n%b = ");
  await page.keyboard.type("arith.mul");
  await expect.poll(() => held.length).toBe(1);
  await held[0]?.continue();
  await page.getByRole("option", { name: "arith.muli", exact: true }).click();
  await page.keyboard.insertText(" %a, %a : i32");
  await expect(playground.results).toHaveText(["36 : i32"]);
  for (const _ of " : i32") await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("F12");
  await expect(playground.editor.locator(".cm-activeLine")).toHaveText(/^%a = /);
});

test("a memref's line shows what it ends as", async ({ playground, page }) => {
  await playground.write(`func.func @main() {
  %cell = memref.alloc() : memref<i8>
  %seven = arith.constant 7 : i8
  memref.store %seven, %cell[] : memref<i8>
  memref.dealloc %cell : memref<i8>
  return
}`);
  await expect(page.locator(".cm-preview").first()).toHaveAttribute("data-text", "ends as 7");
});
