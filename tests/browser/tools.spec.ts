// Canonicalize, compare, bisect, reduce, and conversion between eras.

import { expect, test } from "./playground";

const SIGNED_ZERO = "Why x + 0.0 is not x";

test("Canonicalize shows a diff, its rules, and that the answer held", async ({ playground }) => {
  await playground.example(SIGNED_ZERO);
  const { answer } = playground;
  await expect(answer.locator(".cm-deletedChunk").filter({ hasText: "arith.muli" })).toBeVisible();
  await expect(answer.getByLabel("Rules")).toContainText("arith.addi");
  await expect(answer.getByLabel("Whether the answer held")).toContainText("Held @main");
});

test("Compare finds the input that tells two editors apart", async ({ playground, page }) => {
  const program = (op: string) =>
    `func.func @main(%x: f16) -> f16 {\n  %zero = arith.constant 0.0 : f16\n  %y = arith.${op} %x, %zero : f16\n  return %y : f16\n}`;
  await playground.write(program("addf"));
  await playground.show("Compare");
  await expect(playground.status).toHaveText("No difference found");
  await page.getByRole("textbox", { name: "Program B" }).press("ControlOrMeta+a");
  await page.keyboard.insertText(program("subf"));
  await expect(playground.status).toHaveText("The programs differ");
  expect(await playground.share("Copy as Markdown report")).toMatch(
    /subf.*sign of zero.*runner compare/s,
  );

  await playground.open(await playground.share());
  await expect(page.getByLabel("Counterexample")).toContainText("in the sign of zero");
  await playground.click("Run on this input");
  await expect(page.getByLabel("Argument 0")).toHaveValue(/-0\.0/);
  await expect(playground.results).toHaveText(["0.0 : f16"]);
});

test("a pasted dump lists its passes, with the guilty one marked", async ({ playground, page }) => {
  const dump = (pass: string, value: number) =>
    `// -----// IR Dump After Pass (${pass}) //----- //\nfunc.func @main() -> i8 {\n  %0 = arith.constant ${value} : i8\n  return %0 : i8\n}\n\n`;
  await playground.open();
  await playground.paste(dump("first", 1) + dump("second", 1) + dump("third", 2));
  await expect(page.getByLabel("Passes in the dump").getByRole("listitem")).toHaveCount(3);
  await expect(page.locator(".guilty")).toContainText("third");
});

test("Reduce keeps the NaN in a smaller program", async ({ playground }) => {
  await playground.example("A softmax that overflows to NaN");
  await playground.show("Reduce");
  await expect(playground.status).toHaveText(/^Reduced from \d+ ops to [1-3]$/);
  await playground.click("Use as the program");
  await playground.show("Run");
  await expect(playground.results.first()).toContainText("0x7E00");
  await expect(playground.editor).not.toContainText("exponential");
});

test("a program is converted to another era", async ({ playground, page }) => {
  await playground.example("A 2024 report in today's syntax");
  await page.getByLabel("Syntax").selectOption("LLVM 22");
  await expect(page.getByRole("textbox", { name: "Output IR" })).toContainText("{values = ");
  await playground.click("Use as the program");
  await expect(playground.editor).toContainText("tosa.const_shape");
  await expect(playground.editor).not.toContainText("min_fp");
});
