// A pasted bug report gets the runner's verdict first, and each piece of its reading can be corrected.

import { gzipSync } from "node:zlib";
import { npy, zip } from "./archives";
import { expect, linkTo, type Playground, returning, runner, test } from "./playground";

const FENCE = "```";
const NEGATE = `func.func @unused(%x: tensor<2xi32>) -> tensor<2xi32> {
  return %x : tensor<2xi32>
}
func.func @negate(%x: tensor<2xi32>) -> tensor<2xi32> {
  %zero = arith.constant dense<0> : tensor<2xi32>
  %r = arith.subi %zero, %x : tensor<2xi32>
  return %r : tensor<2xi32>
}`;
const REPORT = `Negation loses a sign.

${FENCE}mlir
${NEGATE}
${FENCE}

${FENCE}
$ iree-compile negate.mlir -o negate.vmfb
$ iree-run-module --module=negate.vmfb --function=negate --input="2xi32=1 2"
EXEC @negate
result[0]: hal.buffer_view
2xi32=-1 2
${FENCE}
`;

/** What the runner says of a report or a link, whatever its exit status. */
function triage(file: string, input = ""): { verdict: string; reply: string } {
  try {
    return JSON.parse(runner(["triage", file, "--json"], input));
  } catch (failure) {
    return JSON.parse((failure as { stdout: string }).stdout);
  }
}

const piece = ({ page }: Playground, name: string) =>
  page.getByRole("group", { name: `${name} in the report` });
const clipboard = ({ page }: Playground) => page.evaluate(() => navigator.clipboard.readText());

test("a pasted report opens with its verdict, and the reply is the runner's", async ({
  playground,
  page,
}) => {
  await playground.open();
  await playground.paste(REPORT);
  await expect(playground.status).toHaveText(/^Miscompile/);
  await expect(page.getByRole("tab", { selected: true })).toHaveText("Triage");
  await expect(playground.editor).toContainText("Negation loses a sign");
  await expect(page.getByLabel("The right answer")).toContainText("[-1, -2]");
  await expect(piece(playground, "Entry")).toContainText("@negate");
  await expect(piece(playground, "Inputs")).toContainText("2xi32=1 2");
  await expect(piece(playground, "Observed")).toContainText("-1 2");
  await playground.click("Copy the reply");
  await expect(page.getByLabel("Reply")).toContainText("Copied.");
  expect(await clipboard(playground)).toBe(triage("-", REPORT).reply);

  await playground.show("Run");
  await expect(playground.results).toHaveText(["dense<[-1, -2]> : tensor<2xi32>"]);
  await playground.show("Triage");
  await playground.click("Keep only the IR");
  await expect(playground.editor).not.toContainText("Negation");
  await expect(playground.results).toHaveText(["dense<[-1, -2]> : tensor<2xi32>"]);
});

test("a correction changes the verdict, is undone, and goes into links and reports", async ({
  playground,
  page,
}) => {
  await playground.open();
  await playground.drop({ "issue.md": REPORT });
  await expect(playground.status).toHaveText(/^Miscompile/);
  await piece(playground, "Inputs").getByRole("button", { name: "Change" }).click();
  await expect(page.getByLabel("Argument 0")).toHaveValue("2xi32=1 2");
  await page.getByLabel("Argument 0").fill("2xi32=1 -2");
  await piece(playground, "Expected").getByRole("button", { name: "Change" }).click();
  await page.getByLabel("Expected output 0").pressSequentially("1 2", { delay: 250 });
  await expect(page.getByLabel("Expected output 0")).toHaveValue("1 2");
  await expect(playground.status).toHaveText(/^Correct/);

  await playground.click("Share");
  await expect(page.getByRole("dialog")).toContainText(/2xi32=1 -2.*Expected output1 2.*Triage/);
  await playground.click("Close");
  const [link, markdown] = [
    await playground.share(),
    await playground.share("Copy as Markdown report"),
  ];
  expect(triage(link).verdict).toBe("correct");
  expect(triage("-", markdown).verdict).toBe("correct");

  await piece(playground, "Inputs").getByRole("button", { name: "Use the report's" }).click();
  await expect(playground.status).toHaveText(/^Miscompile/);
  await page.keyboard.press("ControlOrMeta+z");
  await expect(playground.status).toHaveText(/^Correct/);

  await playground.open(link);
  await expect(playground.status).toHaveText(/^Correct/);
  await expect(page.getByLabel("Expected output 0")).toHaveValue("1 2");
  await expect(playground.editor).toContainText("Negation loses a sign");
});

test("the command to run is given, and its pasted output names the pass", async ({
  playground,
  page,
}) => {
  const program = (op: string) => `func.func @main() {
  %a = arith.constant 7 : i32
  %b = arith.constant 2 : i32
  %r = ${op} %a, %b : i32
  vector.print %r : i32
  return
}`;
  const report = `This prints the wrong sum.
${FENCE}mlir
${program("arith.addi")}
${FENCE}
${FENCE}
$ mlir-opt sum.mlir --arith-expand --convert-to-llvm | mlir-runner -e main
5
${FENCE}
`;
  await playground.open();
  await playground.drop({ "issue.md": report });
  await playground.click("Copy the command");
  await expect(page.getByLabel("To find the pass")).toContainText("Copied.");
  expect(await clipboard(playground)).toMatch(/^mlir-opt program\.mlir.*--arith-expand/);
  expect((await playground.download("Save program.mlir")).suggestedFilename()).toBe("program.mlir");

  const dump = (when: string, op: string) =>
    `// -----// IR Dump ${when} ArithExpandOpsPass (arith-expand) //----- //\n${program(op)}\n\n`;
  await playground.editor.press("ControlOrMeta+End");
  await playground.paste(dump("Before", "arith.addi") + dump("After", "arith.subi"));
  await expect(page.getByLabel("Evidence")).toContainText(/at fault: .*arith-expand/);
});

test("a file's RUN line gives the function and its inputs", async ({ playground, page }) => {
  const run = '// RUN: iree-run-module --function=negate --input="2xi32=3 4"';
  await playground.open();
  await playground.drop({ "negate.mlir": `${run}\n${NEGATE}\n` });
  await expect(playground.results).toHaveText(["dense<[-3, -4]> : tensor<2xi32>"]);
  await expect(page.getByLabel("Argument 0")).toHaveValue("2xi32=3 4");
});

test("an attachment goes to the input that the report names it for", async ({
  playground,
  page,
}) => {
  const report = `The difference is wrong.
${FENCE}mlir
func.func @minus(%a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<2xf32> {
  %r = arith.subf %a, %b : tensor<2xf32>
  return %r : tensor<2xf32>
}
${FENCE}
${FENCE}
$ iree-run-module --module=m.vmfb --function=minus --input="2xf32=5 7" --input=@data/b.npy
EXEC @minus
result[0]: hal.buffer_view
2xf32=4 9
${FENCE}
`;
  const attachment = { "b.npy": npy(Float32Array.of(1, 2)) };
  await playground.open();
  await playground.paste(report);
  await expect(playground.status).toHaveText(/^Unknown/);
  await playground.openFiles(attachment);
  await expect(playground.status).toHaveText(/^Miscompile/);
  await expect(page.getByLabel("The right answer")).toContainText("[4.0, 5.0]");

  await playground.openFiles({ "issue.md": report.replace("4 9", "4 5"), ...attachment });
  await expect(playground.status).toHaveText(/^Correct/);
});

test("a report opens from a .gz or a .zip file", async ({ playground, page }) => {
  await playground.open();
  await playground.openFiles({ "issue.md.gz": gzipSync(REPORT) });
  await expect(playground.status).toHaveText(/^Miscompile/);
  await playground.openFiles({ "bug.zip": zip({ "seven.mlir": Buffer.from(returning(7)) }) });
  await expect(playground.results).toHaveText(["7 : i32"]);
  await playground.openFiles({ "cut.gz": gzipSync(REPORT).subarray(0, 40) });
  await expect(page.getByRole("alert")).toContainText("Not opened.");
  await expect(playground.results).toHaveText(["7 : i32"]);
});

test("an unknown op offers its definition to fill in", async ({ playground, page }) => {
  const text = `module {
  func.func @main(%x: i32) -> i32 {
    %y = "acme.twice"(%x) : (i32) -> i32
    return %y : i32
  }
}
`;
  await playground.open(linkTo({ text, inputs: [{ spec: "21" }] }));
  await playground.click("Add it to the program");
  await expect(playground.editor).toContainText(/func\.func private @"?acme\.twice/);
  await playground.editor.getByText("...").click();
  await page.keyboard.press("End");
  for (const _dot of "...") await page.keyboard.press("Backspace");
  await page.keyboard.insertText("arith.addi %arg0, %arg0 : i32");
  await expect(playground.results).toHaveText(["42 : i32"]);
});

test("a run that only writes a buffer shows it", async ({ playground }) => {
  await playground.write(`func.func @main(%out: memref<i32>) {
  %five = arith.constant 5 : i32
  memref.store %five, %out[] : memref<i32>
  return
}`);
  await expect(playground.answer).toContainText(/Argument 0, after the run.*dense<5>/);
});
