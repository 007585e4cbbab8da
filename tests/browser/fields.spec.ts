// The seed, the passes and the TOSA target do what they show, and messages fit the page.

import { writeFileSync } from "node:fs";
import { expect, linkTo, returning, test } from "./playground";

const tosa = (op: string, element: string) => {
  const type = `tensor<2x${element}>`;
  return `func.func @main(%x: ${type}) -> ${type} {
  %0 = tosa.${op} %x, %x : (${type}, ${type}) -> ${type}
  return %0 : ${type}
}
`;
};

test("the file picker offers text files, and reads them", async ({ playground, page }, info) => {
  const path = info.outputPath("values.csv");
  writeFileSync(path, "1.5,2\n");
  await playground.write(tosa("add", "f32"));
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    playground.click(".npy file"),
  ]);
  expect(await chooser.element().getAttribute("accept")).toBe("");
  await chooser.setFiles(path);
  await expect(playground.results).toHaveText(["dense<[3.0, 4.0]> : tensor<2xf32>"]);
});

test("a seed that is no whole number is an error, and is not shared", async ({
  playground,
  page,
}) => {
  await playground.write(tosa("add", "f32"));
  for (const seed of ["-1", "1e3", "", "1.5", "18446744073709551616"]) {
    await page.getByLabel("Seed").fill("18446744073709551615");
    await expect(playground.results).toHaveCount(1);
    await page.getByLabel("Seed").fill(seed);
    await expect(playground.answer.locator(".error")).toContainText("seed must be a whole number");
    await expect(playground.results).toHaveCount(0);
  }
  await playground.click("Share");
  await expect(page.getByRole("dialog")).toContainText("seed must be a whole number");
  await expect(page.getByRole("button", { name: "Copy link" })).toBeHidden();
});

test("the first click on a profile chooses it", async ({ playground, page }) => {
  await playground.write(tosa("add", "f32"));
  await page.getByText("None chosen").click();
  await playground.click("pro_fp");
  await expect(page.locator(".target summary")).toHaveText("1.0 · level 8k · pro_fp");
  await expect(playground.results).toHaveCount(1);
});

test("the smallest target serves every part", async ({ playground, page }) => {
  const text = `${tosa("bitwise_or", "i32")}// -----\n${tosa("add", "bf16")}`;
  await playground.open(linkTo({ text, view: "verify" }));
  await page.getByText("None chosen").click();
  await playground.click("Use the smallest target");
  await expect(page.locator(".target summary")).toContainText("pro_int, pro_fp · bf16");
  await playground.show("Canonicalize");
  await expect(page.getByRole("textbox", { name: "Output IR" })).toContainText(/i32.*bf16/);
  await expect(playground.answer.locator(".error")).toHaveCount(0);
});

test("a target in a pipeline is shown, and changed in its place", async ({ playground, page }) => {
  const [passes, summary] = [page.getByLabel("Passes"), page.locator(".target summary")];
  await playground.write(tosa("add", "f32"));
  for (const flag of ["--pass-pipeline=", "-p "]) {
    await passes.fill(
      `${flag}'builtin.module(tosa-attach-target{profiles=pro_int level=none}, cse, tosa-validate)'`,
    );
    await expect(summary).toHaveText("1.0 · level none · pro_int");
  }
  await summary.click();
  await playground.click("pro_fp");
  await expect(passes).toHaveValue(
    /^-p='builtin\.module\(tosa-attach-target\{[^}]*=pro_int,pro_fp\}, cse,tosa-validate\)'$/,
  );
  await expect(playground.results).toHaveCount(1);
  await playground.click("Remove");
  await expect(passes).toHaveValue("-p='builtin.module( cse)'");
  await expect(summary).toHaveText("None chosen");
});

test("passes may be joined by backslashes", async ({ playground, page }) => {
  const text = returning(1).replace("return %0", "%1 = arith.addi %0, %0 : i32\n  return %1");
  await playground.open(linkTo({ text, view: "verify" }));
  const output = page.getByRole("textbox", { name: "Output IR" });
  for (const joint of [" \\\n  ", " \\ \n", " \\ ", "\\ "]) {
    await page.getByLabel("Passes").fill("");
    await expect(output).toContainText("arith.addi");
    await page.getByLabel("Passes").fill(`--cse${joint}--canonicalize \\`);
    await expect(output).toContainText("arith.constant 2");
  }
});

test("operands of unequal rank name the way out", async ({ playground, page }) => {
  const text = `func.func @main(%a: tensor<2x2xf32>, %b: tensor<2xf32>) {
  %0 = tosa.add %a, %b : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  return
}`;
  await playground.open(linkTo({ text, view: "verify" }));
  await expect(playground.answer.locator(".error")).toContainText(/--read-syntax=llvm19.*Passes/);
  await page.getByLabel("Passes").fill("--read-syntax=llvm19");
  await expect(playground.status).toHaveText("Valid");
});

test("a message sets its quotes as code, and names no command", async ({ playground, page }) => {
  const error = playground.answer.locator(".error");
  await playground.write(returning(1));
  await page.getByLabel("Passes").fill("--nonsense");
  await expect(error.locator("code")).toHaveText(["--nonsense"]);
  await expect(error).toContainText("--canonicalize");
  await expect(error).not.toContainText(/`|runner|--help/);

  await playground.replace(`// RUN: nonsense %s\n${returning(1)}`);
  await playground.show("Test");
  await playground.editor.locator(".cm-lintRange").first().hover();
  await expect(page.locator(".cm-diagnostic code").first()).toHaveText("nonsense");
  await expect(page.locator(".cm-diagnostic")).not.toContainText("`");
});

test("source code in another language is called no MLIR", async ({ playground }) => {
  await playground.open();
  for (const text of [
    "import numpy as np\nx = np.ones(4)\n",
    "#include <cstdio>\nint main() {\n  return 0;\n}\n",
    "define i32 @f(i32 %x) {\n  %y = add i32 %x, 1\n  ret i32 %y\n}\n",
  ]) {
    await playground.click("New");
    await expect(playground.answer.locator(".error")).toBeHidden();
    await playground.paste(text);
    await expect(playground.answer.locator(".error")).toContainText("found no MLIR");
  }
});

test("Compare shows the arithmetic that was chosen in Run", async ({ playground, page }) => {
  await playground.write(`func.func @main() -> tensor<bf16> {
  %a = stablehlo.constant dense<1.0> : tensor<512xbf16>
  %r = stablehlo.dot %a, %a : (tensor<512xbf16>, tensor<512xbf16>) -> tensor<bf16>
  return %r : tensor<bf16>
}`);
  await page.getByLabel("Passes").fill("--like=xla");
  await expect(playground.results).toHaveText(["dense<512.0> : tensor<bf16>"]);
  await playground.show("Compare");
  await page.getByLabel("Arithmetic").selectOption({ label: "The reference's" });
  await playground.show("Run");
  await expect(playground.results).toHaveText(["dense<256.0> : tensor<bf16>"]);
});
