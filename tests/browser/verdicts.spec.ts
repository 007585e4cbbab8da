// The page says what the runner says, and is green only if everything was checked.

import { expect, type Playground, runner, test } from "./playground";

const unary = (name: string, op: string) =>
  `func.func @${name}(%x: i32) -> i32 {\n  %r = ${op} %x, %x : i32\n  return %r : i32\n}\n`;
const [DOUBLE, SQUARE, FOREIGN] = ["arith.addi", "arith.muli", "acme.add"];
const pair = (op: string) => `module {\n${unary("first", DOUBLE)}${unary("second", op)}}\n`;
const after = (pass: string, ir: string) =>
  `// -----// IR Dump After Pass (${pass}) //----- //\n${ir}\n`;

const elided = (body: string) => `func.func @main() -> tensor<2xf32> {
  %w = arith.constant dense_resource<__elided__> : tensor<2xf32>
  ${body} : tensor<2xf32>
}\n`;

/** The sentences of the runner's verdict, whatever its exit status. */
function summary(words: string[], input: string): string[] {
  try {
    return JSON.parse(runner([...words, "--json"], input)).summary;
  } catch (failure) {
    return JSON.parse((failure as { stdout: string }).stdout).summary;
  }
}

async function expectVerdict(playground: Playground, tone: string, sentences: string[]) {
  const [headline = "", ...caveats] = sentences;
  await expect(playground.status).toHaveText(headline, { ignoreCase: true });
  await expect(playground.answer.locator(".status")).toContainClass(tone);
  await expect(playground.answer.getByLabel("Caveats").getByRole("listitem")).toHaveText(
    caveats.map((caveat) => `${caveat}.`),
    { ignoreCase: true },
  );
  const report = await playground.share("Copy as Markdown report");
  for (const sentence of sentences) expect(report).toContain(sentence);
}

const harmless = after("a", pair(DOUBLE)) + after("b", pair(DOUBLE).replace("%x :", "%x {k} :"));
for (const [what, tone, words, log] of [
  ["that is whole", "passed", "no difference", pair(DOUBLE) + harmless],
  ["that lacks its input", "halted", "does not show the input of a", harmless],
  ["that is cut short", "halted", "leaves b not", pair(DOUBLE) + harmless.slice(0, -40)],
  [
    "of which nothing runs",
    "halted",
    "could not be checked",
    after("a", unary("main", FOREIGN)) + after("b", unary("main", FOREIGN)),
  ],
  [
    "that folds an elided constant",
    "halted",
    "leaves fold not cleared",
    elided("%n = arith.negf %w : tensor<2xf32>\n  return %n") + after("fold", elided("return %w")),
  ],
] as const) {
  test(`Bisect gives the runner's verdict on a log ${what}`, async ({ playground }) => {
    const sentences = summary(["bisect", "-"], log);
    expect(sentences.join()).toContain(words);
    await playground.open();
    await playground.drop({ "dump.txt": log });
    await playground.show("Bisect");
    await expectVerdict(playground, tone, sentences);
  });
}

test("the entry of Run does not narrow Bisect", async ({ playground, page }) => {
  await playground.open();
  await playground.drop({ "dump.txt": after("a", pair(DOUBLE)) + after("b", pair(SQUARE)) });
  await expect(playground.status).toHaveText(/changes the answer is b$/);
  await playground.show("Run");
  await page.getByLabel("Entry").selectOption("@second");
  await page.getByLabel("Entry").selectOption("@first");
  await page.getByLabel("Argument 0").fill("5");
  await playground.show("Bisect");
  await expect(playground.status).toHaveText(/changes the answer is b$/);
  await expect(page.locator(".guilty")).toContainText("@second differs");
  expect(summary(["bisect", await playground.share()], "")[0]).toMatch(/is b$/);
});

test("Compare covers every function, and names those that it cannot", async ({
  playground,
  page,
}) => {
  await playground.open();
  await playground.drop({ "before.mlir": pair(DOUBLE), "after.mlir": pair(SQUARE) });
  await expectVerdict(playground, "failed", [
    "the programs differ in @second, in a way that neither rounding nor a flag allows",
  ]);
  await expect(page.getByLabel("Functions")).toContainText("@first No difference");
  const other = page.getByRole("textbox", { name: "Program B" });
  await playground.drop({ "less.mlir": unary("first", DOUBLE) }, other);
  await expectVerdict(playground, "halted", [
    "no difference in 1 of 2 functions",
    "not compared: @second",
  ]);
});

/** It differs from doubling on one input, which no constant of its own gives away: 7 × 1234567. */
const RARELY_WRONG = `func.func @main(%x: i32) -> i32 {
  %seven = arith.constant 7 : i32
  %key = arith.constant 8641969 : i32
  %product = arith.muli %x, %seven : i32
  %is = arith.cmpi eq, %product, %key : i32
  %sum = arith.addi %x, %x : i32
  %r = arith.select %is, %seven, %sum : i32
  return %r : i32
}\n`;

for (const [view, files] of [
  ["Compare", { "before.mlir": unary("main", DOUBLE), "after.mlir": RARELY_WRONG }],
  ["Bisect", { "dump.txt": unary("main", DOUBLE) + after("b", RARELY_WRONG) }],
] as const) {
  test(`${view} tries the argument from Run, and has its field`, async ({ playground, page }) => {
    await playground.open();
    await playground.drop(files);
    await playground.show(view);
    await expect(playground.status).toHaveText(/^No difference/);
    await playground.show("Run");
    await page.getByLabel("Argument 0").fill("1234567");
    await playground.show(view);
    await expect(page.getByLabel("Counterexample")).toContainText("2469134");
    expect(await playground.share("Copy as Markdown report")).toContain("--input=1234567");
    await page.getByLabel("Argument 0").fill("one");
    await expect(playground.status).toHaveText("1 error");
    await page.getByLabel("Argument 0").fill("3");
    await expect(playground.answer).toContainText(/No difference.*the given input/i);
  });
}

test("either program runs on Compare's counterexample", async ({ playground, page }) => {
  await playground.open();
  await playground.drop({ "before.mlir": pair(DOUBLE), "after.mlir": pair(SQUARE) });
  // On 1, doubling gives 2 and squaring gives 1.
  await playground.click("Run A on this input");
  await expect(playground.results).toHaveText(["2 : i32"]);
  await expect(page.getByLabel("Entry").locator(":checked")).toHaveText("@second");
  await playground.show("Compare");
  await playground.click("Run B on this input");
  await expect(playground.results).toHaveText(["1 : i32"]);
  await playground.editor.press("ControlOrMeta+z");
  await expect(playground.status).toHaveText(/^The programs differ in @second, /);
});

test("a large counterexample of Bisect is saved, and run on either side", async ({
  playground,
}, info) => {
  const element = (index: number) => `func.func @main(%x: tensor<300xi32>) -> i32 {
  %i = arith.constant ${index} : index
  %r = tensor.extract %x[%i] : tensor<300xi32>
  return %r : i32
}\n`;
  await playground.open();
  await playground.drop({ "dump.txt": element(0) + after("shift", element(299)) });
  await playground.show("Bisect");
  const path = info.outputPath("input0.npy");
  await (await playground.download("Save input0.npy")).saveAs(path);
  const [before, shifted] = [0, 299].map((at) => runner(["run", `--input=@${path}`], element(at)));
  expect(before).not.toBe(shifted);
  await playground.click("Run the IR after on this input");
  await expect(playground.results).toHaveText([shifted ?? ""]);
  await playground.editor.press("ControlOrMeta+z");
  await playground.click("Run the IR before on this input");
  await expect(playground.results).toHaveText([before ?? ""]);
});

test("Canonicalize shows what the passes changed too", async ({ playground, page }) => {
  await playground.write(unary("main", "arith.xori"));
  await playground.show("Canonicalize");
  await page.getByLabel("Passes", { exact: true }).fill("--canonicalize");
  await expect(playground.status).toHaveText(/^No difference/);
  await expect(playground.answer.getByLabel("Rules")).toContainText("arith.xori");
  await expect(playground.answer.locator(".cm-deletedChunk")).toContainText("arith.xori");
});

test("Reduce keeps to the entry in a file of several parts", async ({ playground, page }) => {
  const parts = [unary("first", "arith.remui"), unary("second", "arith.divui")];
  await playground.write(parts.join("// -----\n"));
  await playground.show("Reduce");
  await page.getByLabel("Entry").selectOption("@second");
  await page.getByLabel("Argument 0").fill("0");
  await expect(playground.status).toHaveText(/^Found no program of fewer than 1 op/);
  await expect(page.getByRole("textbox", { name: "Output IR" })).toContainText("arith.divui");
});

test("a failed CHECK shows the output, and whose pass made it", async ({ playground }) => {
  const checks = "// RUN: mlir-opt %s --canonicalize | FileCheck %s\n// CHECK: arith.subi\n";
  await playground.write(checks + unary("main", "arith.xori"));
  await playground.show("Test");
  await expect(playground.status).toHaveText("0 passed, 1 failed");
  await expect(playground.answer.locator("pre")).toContainText(/\d \|.*arith.constant 0 : i32/);
  await expect(playground.answer).toContainText("written for LLVM's own pass");
  await playground.replace(checks.replace("mlir-opt", "runner opt") + unary("main", "arith.xori"));
  await expect(playground.answer).not.toContainText("LLVM's own");
});

/** Three numbers are added from the left, or from the right, or the last is subtracted. */
const sum = (first: string, second: string) => `func.func @main(%a: f32, %b: f32, %c: f32) -> f32 {
  %0 = ${first} fastmath<reassoc> : f32
  %1 = ${second} fastmath<reassoc> : f32
  return %1 : f32
}\n`;
const [LEFT, RIGHT, SUBTRACTED] = [
  sum("arith.addf %a, %b", "arith.addf %0, %c"),
  sum("arith.addf %b, %c", "arith.addf %a, %0"),
  sum("arith.subf %b, %c", "arith.addf %a, %0"),
];

test("Compare gives the class of a difference, and Bisect the passes passed over", async ({
  playground,
  page,
}) => {
  test.slow();
  const [found, patience] = [page.getByLabel("Counterexample"), { timeout: 90_000 }];
  await playground.open();
  await playground.drop({ "before.mlir": LEFT, "after.mlir": RIGHT });
  await expect(found.locator(".kind")).toHaveText(/Rounding|Allowed/, patience);
  await expect(found).toContainClass("passed");

  await playground.click("New");
  await playground.drop({ "dump.txt": LEFT + after("swap", RIGHT) + after("flip", SUBTRACTED) });
  await playground.show("Bisect");
  await expect(found.locator(".kind")).toHaveText("Wrong", patience);
  await expect(page.getByLabel("Passes in the dump")).toContainText(
    /swap on @mainPassed over.*flip/,
  );
  await expect(page.locator(".guilty")).toContainText("flip");
});
