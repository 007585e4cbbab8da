// Links between the runner and the page, and the drafts that they must not harm.

import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, linkTo, returning, runner, test } from "./playground";

const stalledSum = `Why is this not 3000?

\`\`\`mlir
func.func private @printMemrefF16(memref<*xf16>)
func.func @main() {
  %first = arith.constant 0 : index
  %step = arith.constant 1 : index
  %count = arith.constant 3000 : index
  %zero = arith.constant 0.0 : f16
  %one = arith.constant 1.0 : f16
  %sum = scf.for %i = %first to %count step %step iter_args(%total = %zero) -> f16 {
    %next = arith.addf %total, %one : f16
    scf.yield %next : f16
  }
  %cell = memref.alloc() : memref<1xf16>
  memref.store %sum, %cell[%first] : memref<1xf16>
  %any = memref.cast %cell : memref<1xf16> to memref<*xf16>
  call @printMemrefF16(%any) : (memref<*xf16>) -> ()
  return
}
\`\`\`
`;

const share = (text: string, site = "") => runner(["share", "-", `--base-url=${site}`], text);

test("a link from the runner shows its answer with no click", async ({ playground, baseURL }) => {
  await playground.open(share(stalledSum, baseURL));
  await expect(playground.answer.getByLabel("Printed output")).toContainText("[2048]");
  await expect(playground.answer).toContainText("the same bits that the link recorded");
});

test("a pasted link opens", async ({ playground }) => {
  await playground.open();
  await playground.paste(share(returning(9), "https://example.org/elsewhere/"));
  await expect(playground.results).toHaveText(["9 : i32"]);
});

test("the page says when its bits are not the link's", async ({ playground, page }) => {
  const state = { text: returning(1), version: "0.0.1", digest: "0123456789abcdef" };
  await playground.open(linkTo(state));
  await expect(page.getByRole("alert")).toContainText(/differs.*0\.0\.1.*0123456789abcdef/);
  await playground.replace(returning(2));
  await expect(page.getByRole("alert")).toBeHidden();
});

test("the runner confirms the bits of a link from the page", async ({ playground, page }) => {
  await playground.write(`func.func @main(%x: tensor<9x999xf16>) -> tensor<9x1xf16> {
  %sum = tosa.reduce_sum %x axis(1) : (tensor<9x999xf16>) -> tensor<9x1xf16>
  return %sum : tensor<9x1xf16>
}`);
  await expect(playground.results).toHaveText([/tensor<9x1xf16>$/]);
  const digest = await page.getByTestId("digest").innerText();
  const verdict = runner(["diff", await playground.share()]);
  expect(verdict).toContain(`wasm and the link give the same bits (${digest})`);
});

test("a link restores the text, entry, inputs, seed, passes and view", async ({
  playground,
  page,
}) => {
  await playground.write(`${returning(1)}func.func @same(%x: i8) -> i8 { return %x : i8 }`);
  const fields = {
    Passes: "--cse --tosa-attach-target='profiles=pro_int,pro_fp level=none'",
    "Argument 0": "i8=-3",
    Seed: "11",
  };
  await page.getByLabel("Entry").selectOption("@same");
  for (const [label, value] of Object.entries(fields)) await page.getByLabel(label).fill(value);
  await playground.show("Reduce");
  const link = await playground.share();

  await page.evaluate(() => localStorage.clear());
  await playground.open(link);
  await expect(page.getByRole("tab", { selected: true })).toHaveText("Reduce");
  await playground.show("Run");
  await expect(playground.results).toHaveText(["-3 : i8"]);
  for (const [label, value] of Object.entries(fields)) {
    await expect(page.getByLabel(label)).toHaveValue(value);
  }
});

test("the Markdown report holds the IR, the result and the link", async ({ playground }) => {
  await playground.write(returning(42).replace("42", "0x2a"));
  await expect(playground.results).toHaveText(["42 : i32"]);
  const report = await playground.share("Copy as Markdown report");
  for (const part of ["0x2a", "42 : i32", await playground.share()]) expect(report).toContain(part);
});

test("a report on another view gives that view's answer", async ({ playground }) => {
  await playground.write(returning(42).replace("42", "0x2a"));
  await playground.show("Canonicalize");
  await expect(playground.status).toHaveText(/^No difference/);
  const report = await playground.share("Copy as Markdown report");
  expect(report).toContain("arith.constant 42 : i32");
  expect(report).toMatch(/runner opt .*--canonicalize/);
});

test("a link that was cut off gets a clear message", async ({ playground, page, baseURL }) => {
  await playground.write(returning(5));
  await expect(playground.results).toHaveText(["5 : i32"]);
  await playground.open(share(stalledSum, baseURL).slice(0, -40));
  await expect(page.getByRole("alert")).toContainText(/This link is cut off.*Your latest draft/);
  await expect(playground.results).toHaveText(["5 : i32"]);
});

test("a draft survives a reload, a link and edits to it", async ({ playground, page, baseURL }) => {
  await playground.write(`// mine\n${returning(5)}`);
  await expect(playground.results).toHaveText(["5 : i32"]);
  await page.reload();
  await expect(playground.results).toHaveText(["5 : i32"]);

  const link = share(returning(6), baseURL);
  await page.goto(link);
  await expect(playground.results).toHaveText(["6 : i32"]);
  await playground.open();
  await expect(playground.results).toHaveText(["5 : i32"]);

  await playground.open(link);
  await playground.replace(returning(7));
  await expect(playground.results).toHaveText(["7 : i32"]);
  await page.reload();
  await expect(playground.results).toHaveText(["7 : i32"]);
  await playground.pickDraft("mine");
  await expect(playground.results).toHaveText(["5 : i32"]);
});

test("a long link is offered as a file that both open", async ({ playground, page }, info) => {
  await playground.write(`// ${randomBytes(8000).toString("base64")}\n${returning(8)}`);
  await expect(playground.results).toHaveText(["8 : i32"]);
  await playground.click("Share");
  const path = info.outputPath("link.txt");
  await (await playground.download("Download link file")).saveAs(path);
  expect(runner(["run", path])).toBe("8 : i32");
  expect(runner(["run", await (await playground.download("Download .mlir")).path()])).toBe(
    "8 : i32",
  );

  await page.evaluate(() => localStorage.clear());
  await playground.open();
  await playground.paste(readFileSync(path, "utf8"));
  await expect(playground.results).toHaveText(["8 : i32"]);
});
