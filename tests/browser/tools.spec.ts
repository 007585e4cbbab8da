// Canonicalize, compare, bisect, reduce, and conversion between eras.

import { expect, test } from "./playground";

const SIGNED_ZERO = "Why x + 0.0 is not x";

test("Canonicalize shows a diff, its rules, and that the answer held", async ({ playground }) => {
  await playground.example(SIGNED_ZERO);
  const { answer } = playground;
  await expect(answer.locator(".cm-deletedChunk").filter({ hasText: "arith.muli" })).toBeVisible();
  await expect(answer.getByLabel("Rules")).toContainText("arith.addi");
  await expect(answer.getByLabel("Whether the answer held")).toContainText("@main No difference");
});

test("Compare finds the input that tells two editors apart", async ({ playground, page }) => {
  const program = (op: string) =>
    `func.func @main(%x: f16) -> f16 {\n  %zero = arith.constant 0.0 : f16\n  %y = arith.${op} %x, %zero : f16\n  return %y : f16\n}`;
  await playground.write(program("addf"));
  await playground.show("Compare");
  await expect(playground.status).toHaveText(/^No difference on 65536 inputs/);
  await page.getByRole("textbox", { name: "Program B" }).press("ControlOrMeta+a");
  await page.keyboard.insertText(program("subf"));
  await expect(playground.status).toHaveText(/^The programs differ, /);
  expect(await playground.share("Copy as Markdown report")).toMatch(
    /subf.*sign of zero.*runner compare/s,
  );

  await playground.open(await playground.share());
  await expect(page.getByLabel("Counterexample")).toContainText("in the sign of zero");
  await playground.click("Run A on this input");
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
  await expect(playground.status).toHaveText(/^Reduced \d+ ops to [1-3] in/);
  await playground.click("Use as the program");
  await playground.show("Run");
  await expect(playground.results.first()).toContainText("0x7E00");
  await expect(playground.editor).not.toContainText("exponential");
});

test("Reduce keeps the fault that is chosen, and Undo restores the inputs", async ({
  playground,
  page,
}) => {
  await playground.example("A loop that reads past its buffer");
  await playground.show("Reduce");
  await page.getByLabel("Keep").selectOption("A NaN");
  await expect(playground.status).toHaveText("1 error");
  await page.getByLabel("Keep").selectOption("A difference that the passes make");
  await expect(page.getByLabel("Tolerance in ULPs")).toBeVisible();
  await page.getByLabel("Keep").selectOption("An error");
  await page.getByLabel("Detail of the fault").fill("by zero");
  await expect(playground.status).toHaveText("Nothing to reduce");
  await page.getByLabel("Detail of the fault").fill("bounds");
  await expect(playground.status).toHaveText(/^Reduced/);
  expect(await playground.share("Copy as Markdown report")).toContain("--error=bounds");

  await playground.open(await playground.share());
  await expect(playground.answer).toContainText("it still gives an error with bounds in it");
  await playground.click("Use as the program");
  await playground.click("Undo");
  await expect(playground.editor).toContainText("Change the 5 to 4");
  await expect(page.getByLabel("Argument 0")).toHaveValue("4xi32=10 20 30 40");
});

/** Neighbours in f16 are 2 apart here. */
const giving = (value: number) =>
  `func.func @main() -> f16 {\n  %0 = arith.constant ${value}.0 : f16\n  return %0 : f16\n}\n`;

test("two files are compared, within a tolerance that a link keeps", async ({
  playground,
  page,
}) => {
  const [ulps, other] = [
    page.getByLabel("Tolerance in ULPs"),
    page.getByRole("textbox", { name: "Program B" }),
  ];
  await playground.open();
  await playground.drop({ "after.mlir": giving(2052), "before.mlir": giving(2048) });
  await expect(page.getByLabel("Counterexample")).toContainText("A gives2048.0B gives2052.0");
  await ulps.fill("two");
  await expect(playground.answer).toContainText("a whole number of ULPs");
  await ulps.fill("1");
  await expect(playground.status).toHaveText(/^The programs differ, /);
  await ulps.fill("2");
  await expect(playground.status).toHaveText(/^No difference/);
  await expect(page.getByLabel("Caveats")).toHaveText("Floats count as equal within 2 ULPs.");
  await playground.open(await playground.share());
  await expect(ulps).toHaveValue("2");

  await playground.drop({ "worse.mlir": giving(2054) }, other);
  await expect(page.getByLabel("Counterexample")).toContainText("A gives2048.0B gives2054.0");
  await playground.click("Copy A here");
  await expect(other).toContainText("2048.0");
});

test("Bisect says what it needs, and takes a tolerance", async ({ playground, page }) => {
  await playground.open();
  await playground.show("Bisect");
  await expect(playground.status).toHaveText("No IR dumps in this text");
  const dump = (value: number) =>
    `// -----// IR Dump After Pass (to-${value}) //----- //\n${giving(value)}`;
  await playground.drop({ "dump.txt": [2048, 2050, 3000].map(dump).join("") });
  await expect(playground.status).toHaveText(/changes the answer is to-2050$/);
  await page.getByLabel("Relative tolerance").fill("1e-2");
  await expect(playground.status).toHaveText(/changes the answer is to-3000$/);
});

test("a program is converted to another era", async ({ playground, page }) => {
  await playground.example("A 2024 report in today's syntax");
  await page.getByLabel("Syntax").selectOption("LLVM 22");
  await expect(page.getByRole("textbox", { name: "Output IR" })).toContainText("{values = ");
  await playground.click("Use as the program");
  await expect(playground.editor).toContainText("tosa.const_shape");
  await expect(playground.editor).not.toContainText("min_fp");
});
