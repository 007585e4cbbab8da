// Errors, inputs, passes and tests, as they follow the user's typing.

import { expect, returning, test } from "./playground";

test("an error and its note are marked, after text that is not ASCII", async ({ playground }) => {
  await playground.write(`// ${"𝔽 ≠ ℝ, naïvely 🙃".repeat(50)}
func.func @main() -> i32 {
  %twice = arith.constant 1 : i32 loc("ünï🙃")
  %twice = arith.constant 2 : i32
  return %twice : i32
}`);
  await expect(playground.editor.locator(".cm-lintRange-error")).toHaveText(["%twice"]);
  await expect(playground.editor.locator(".cm-lintRange-info")).toHaveText(["%twice"]);

  await playground.click("line 4");
  await playground.page.keyboard.type("// ");
  await expect(playground.results).toHaveText(["1 : i32"]);
  await expect(playground.editor.locator(".cm-lintRange")).toHaveCount(0);
});

test("each argument, the entry and the seed have a field", async ({ playground, page }) => {
  await playground.write(`${returning(7)}
func.func @add(%a: f32, %b: f32) -> (f32, f32) {
  %sum = arith.addf %a, %b : f32
  return %a, %sum : f32, f32
}`);
  await expect(playground.results).toHaveText(["7 : i32"]);
  await page.getByLabel("Entry").selectOption("@add");
  await expect(playground.results).toHaveCount(2);
  const generated = await playground.results.first().innerText();
  await page.getByLabel("Seed").fill("5");
  await expect(playground.results.first()).not.toHaveText(generated);

  await page.getByLabel("Argument 0").fill("f32=1.5");
  await expect(playground.results.first()).toHaveText("1.5 : f32");
  await page.getByLabel("Argument 1").fill("2xi8=1 2");
  await expect(playground.status).toHaveText("1 error");
  await page.getByLabel("Argument 1").fill("f32=2.25");
  await expect(playground.results.last()).toHaveText("3.75 : f32");

  await playground.replace(returning(8));
  await expect(playground.results).toHaveText(["8 : i32"]);
});

test("with no @main, the first function runs", async ({ playground, page }) => {
  await playground.write(returning(1).replace("main", "one") + returning(2).replace("main", "two"));
  await expect(playground.results).toHaveText(["1 : i32"]);
  await page.getByLabel("Entry").selectOption("@two");
  await expect(playground.results).toHaveText(["2 : i32"]);
});

test("Canonicalize folds, and Verify runs only the passes given", async ({ playground, page }) => {
  await playground.write(`func.func @main() -> i32 {
  %six = arith.constant 6 : i32
  %square = arith.muli %six, %six : i32
  return %square : i32
}`);
  const output = page.getByRole("textbox", { name: "Output IR" });
  await playground.show("Canonicalize");
  await expect(output).toContainText("arith.constant 36 : i32");
  await expect(output.locator(".cm-line", { hasText: "arith.muli" })).toHaveCount(0);
  await playground.show("Verify");
  await expect(output).toContainText("arith.muli");
  await page.getByLabel("Passes").fill("--no-such-pass");
  await expect(playground.answer.locator(".messages")).toContainText("no-such-pass");
});

test("choosing a TOSA target validates for it", async ({ playground, page }) => {
  await playground.open();
  await page.getByText("None chosen").click();
  await playground.click("1.0");
  await playground.click("pro_fp");
  await expect(playground.answer.locator(".error").first()).toContainText("pro_fp");
  await playground.click("Use the smallest target");
  await expect(page.locator(".target summary")).toHaveText("1.0 · level 8k · pro_fp");
  await expect(playground.results).toHaveCount(2);
});

test("Test lists each part as passed or failed", async ({ playground }) => {
  await playground.write(`// RUN: runner opt %s --split-input-file --verify-diagnostics
${returning(1)}
// -----
// expected-error@+1 {{this never happens}}
${returning(2)}`);
  await playground.show("Test");
  await expect(playground.answer.locator(".verdicts > li")).toHaveText([/^Failed/, /^Passed/]);
  await expect(playground.status).toHaveText("1 passed, 1 failed");

  const parts = [1, 2, 3].map((value) => `// CHECK: constant ${value}\n${returning(value % 3)}`);
  await playground.replace(
    `// RUN: mlir-opt %s -split-input-file | FileCheck %s\n${parts.join("// -----\n")}`,
  );
  await expect(playground.status).toHaveText("2 passed, 1 failed");
  await expect(playground.answer.locator(".verdicts > .failed")).toContainText("found no match");
});

const report = `Hello,\n\nthis gives the wrong answer:\n\n${returning(42).replace(/^/gm, "> ")}\nThanks!\n`;

test("a pasted report runs, and the original is one undo away", async ({ playground, page }) => {
  await playground.open();
  await playground.editor.click();
  await playground.paste(report);
  await expect(playground.results).toHaveText(["42 : i32"]);
  await expect(page.locator(".notice li")).not.toHaveCount(0);
  await expect(playground.editor).not.toContainText("Hello");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(playground.editor).toContainText("Hello");
});

test("a paste into the user's own text only inserts", async ({ playground }) => {
  await playground.write(returning(3));
  await playground.paste("// one\n// two\n");
  await expect(playground.editor).toContainText(/constant 3.*one.*two/);
});

test("a dropped file runs", async ({ playground }) => {
  await playground.open();
  await playground.drop({ "report.txt": report.replaceAll("\n", "\r\n") });
  await expect(playground.results).toHaveText(["42 : i32"]);
  await playground.click("Undo");
  await expect(playground.editor).toContainText("Hello");
});

test("a test of an error opens under its RUN line", async ({ playground }) => {
  await playground.open();
  await playground.paste(`// RUN: mlir-opt %s --verify-diagnostics
// expected-error@+1 {{%missing}}
func.func @main() -> i8 { return %missing : i8 }`);
  await expect(playground.status).toHaveText("1 passed, 0 failed");
});

test("markup in IR, names and messages stays text", async ({ playground, page }) => {
  const markup = "<img src=x><b>bold</b>```";
  await playground.write(
    `func.func @"${markup}"() {\n  func.call @"${markup}?"() : () -> ()\n  return\n}`,
  );
  await expect(playground.answer.locator(".error")).toContainText(markup);
  await playground.editor.locator(".cm-lintRange-error").first().hover();
  await expect(page.locator(".cm-tooltip")).toContainText(markup);
  await expect(page.locator("img[src=x], b")).toHaveCount(0);

  await playground.replace(`// ${markup}\n${returning(1)}func.func private @"${markup}"()`);
  await playground.show("Verify");
  await playground.open(await playground.share());
  await expect(page.getByRole("textbox", { name: "Output IR" })).toContainText(markup);
  await expect(playground.picker).toContainText(markup);
  await expect(page.locator("img[src=x], b")).toHaveCount(0);
  expect(await playground.share("Copy as Markdown report")).toMatch(/^````+mlir$/m);
});
