// Each example checks itself, and gives the same answer in the browser as natively.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, runner, test } from "./playground";

const folder = join(import.meta.dirname, "../../examples");

for (const name of readdirSync(folder).filter((name) => name.endsWith(".mlir"))) {
  const path = join(folder, name);
  const text = readFileSync(path, "utf8");
  const captures = (pattern: RegExp) => Array.from(text.matchAll(pattern), (hit) => hit[1] ?? "");

  test(`${name} opens on its point`, async ({ playground }) => {
    expect(runner(["test", path])).toMatch(/[1-9]\d* passed, 0 failed$/);
    await playground.example(captures(/^\/\/ (.*)\.$/gm)[0] ?? "");

    const errors = captures(/expected-error.*\{\{(.*)\}\}/g);
    await expect(playground.answer.locator(".error")).toHaveCount(
      errors.length + captures(/RUN: not/g).length,
    );
    for (const wanted of [...errors, ...captures(/\/\/ CHECK: (.*)/g)]) {
      await expect(playground.answer.locator(".outcome")).toContainText(wanted);
    }
    // The link records a digest of the browser's bits, and the runner fails unless its own agree.
    await playground.show("Run");
    await playground.settle();
    const digest = playground.page.getByTestId("digest");
    if (text.includes("// RUN: runner run") || (await digest.isVisible())) {
      const verdict = runner(["diff", await playground.share()]);
      expect(verdict).toContain(`the link give the same bits (${await digest.innerText()})`);
    }

    await playground.show("Test");
    await expect(playground.status).toHaveText(/^[1-9]\d* passed, 0 failed$/);
  });
}

test("a first visit shows an example with its answer", async ({ playground }) => {
  await playground.open();
  await expect(playground.results.first()).toHaveText("dense<[2048.0]> : tensor<1xf16>");
});

test("the example of a report opens on its verdict, which follows an edit", async ({
  playground,
  page,
}) => {
  await playground.example("Is this report a bug?");
  await expect(playground.status).toHaveText(/^Miscompile/);
  await playground.replace(
    readFileSync(join(folder, "bug-report.md"), "utf8").replace("\n-3\n", "\n-4\n"),
  );
  await expect(playground.status).toHaveText(/^Correct/);
  await expect(playground.picker.locator(":checked")).toHaveText(/^Draft: Is this report a bug/);
  await page.reload();
  await expect(playground.status).toHaveText(/^Correct/);
});
