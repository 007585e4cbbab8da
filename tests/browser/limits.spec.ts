// Input past a limit gets a clear refusal, and costs the user nothing.

import { expect, linkTo, returning, test } from "./playground";

const main = (body: string) => `func.func @main() {\n  ${body}\n  return\n}`;
const doubling = Array.from({ length: 60 }, (_, at) => `#a${at + 1} = [#a${at}, #a${at}]\n`);

const PAST_A_LIMIT: [text: string, message: RegExp][] = [
  ["module {".repeat(10_000), /regions nest deeper than the limit of 256/],
  [`#a = ${"[".repeat(10_000)}`, /attributes nest deeper than the limit of 256/],
  [main(`%0 = tensor.empty() : tensor<${"1x".repeat(65)}f32>`), /rank is past the limit of 64/],
  [main(`%0 = arith.constant dense<1> : tensor<${"4294967296x".repeat(2)}i8>`), /2\^63/],
  [main("%0 = arith.constant sparse<[[0]], [1]> : tensor<1000000000xi32>"), /256 MiB/],
  [`#a0 = [1]\n${doubling.join("")}module attributes {a.b = #a60} {}`, /aliases expand past/],
  [main("%0 = memref.alloc() : memref<1000000000xf32>"), /3\.73 GiB.*limit of 2 GiB.*runner/],
  ["func.func @main(%x: tensor<99999x99999xf32>) { return }", /input 0.*memory limit/],
  [main("call @main() : () -> ()"), /limit of 4096 nested calls/],
];

test("a program past a limit is refused, and the draft before it stays", async ({ playground }) => {
  await playground.write(`// mine\n${returning(5)}`);
  for (const [text, message] of PAST_A_LIMIT) {
    await playground.drop({ "past.mlir": text });
    await expect(playground.answer.locator(".messages")).toContainText(message);
    await expect(playground.status).toHaveText("Past a limit");
  }
  await playground.open();
  await playground.pickDraft("mine");
  await expect(playground.results).toHaveText(["5 : i32"]);
});

test("a file, a paste or a link that is too large is not opened", async ({ playground, page }) => {
  await playground.write(returning(5));
  for (const kind of ["drop", "paste"]) {
    await playground.editor.evaluate((editor, kind) => {
      const [text, data] = ["x".repeat(2 ** 25 + 1), new DataTransfer()];
      const options = { bubbles: true, cancelable: true, composed: true };
      if (kind === "drop") data.items.add(new File([text], "huge.mlir"));
      else data.setData("text/plain", text);
      editor.dispatchEvent(
        kind === "drop"
          ? new DragEvent(kind, { ...options, dataTransfer: data })
          : new ClipboardEvent(kind, { ...options, clipboardData: data }),
      );
    }, kind);
    await expect(page.getByRole("alert")).toContainText("is over 32 MiB");
    await playground.click("Dismiss");
  }
  await playground.open(linkTo({ text: " ".repeat(2 ** 26) }));
  await expect(page.getByRole("alert")).toContainText(/past the limit of 64 MiB.*latest draft/);
  await expect(playground.results).toHaveText(["5 : i32"]);
});

test("a million lines open, and more only if asked", async ({ playground, page }) => {
  const lines = (count: number) => "\n".repeat(count - 4) + returning(6);
  await playground.open(linkTo({ text: lines(1e6) }));
  await expect(playground.results).toHaveText(["6 : i32"]);
  await playground.drop({ "long.mlir": lines(1e6 + 1) });
  await expect(page.getByRole("alert")).toContainText("long.mlir has over 1,000,000 lines");
  for (const state of [{ text: lines(1e7) }, { text: "", other: lines(1e7), view: "compare" }]) {
    await playground.open(linkTo(state));
    await expect(page.getByRole("alert")).toContainText("This link has over 1,000,000 lines");
  }
  page.once("dialog", (dialog) => dialog.accept());
  await playground.open(linkTo({ text: "\n".repeat(1e6) + returning(7) }));
  await expect(playground.results).toHaveText(["7 : i32"]);
});

test("a field's long text is used, but not laid out", async ({ playground, page }) => {
  const inputs = [{ spec: `i8=${"\n".repeat(2 ** 20 - 4)}7` }];
  await playground.open(linkTo({ text: "%0 = arith.addi %x, %x : i8", inputs }));
  await expect(playground.results).toHaveText(["14 : i8"]);
  await expect(page.getByLabel("Argument 0")).toHaveAttribute("placeholder", /^1 MiB of text/);
});

test("many arguments and results leave the answer in sight", async ({ playground, page }) => {
  const names = Array.from({ length: 300 }, (_, at) => `%x${at}`);
  const types = names.map(() => "i8").join();
  await playground.write(
    `func.func @main(${names.join(": i8, ")}: i8) -> (${types}) { return ${names} : ${types} }`,
  );
  await expect(playground.answer).toContainText("284 more results");
  await expect(playground.results.first()).toBeInViewport();
  await page.getByText("300 arguments").click();
  await page.getByLabel("Argument 0").fill("-7");
  await expect(playground.results.first()).toHaveText("-7 : i8");
});
