// A link holds what its sender sees, and nothing else.

import { writeFileSync } from "node:fs";
import { inflateSync } from "node:zlib";
import { expect, linkTo, type Playground, returning, test } from "./playground";

/** What a link from the Share dialog holds, read apart from the product. */
async function shared(playground: Playground): Promise<Record<string, unknown>> {
  const packed = (await playground.share()).split("#v1.")[1] ?? "";
  const json = inflateSync(Buffer.from(packed, "base64url")).toString();
  const { version: _version, digest: _digest, ...state } = JSON.parse(json);
  return state;
}

const SUM = `func.func @main(%a: f32, %b: f32) -> f32 {
  %sum = arith.addf %a, %b : f32
  return %sum : f32
}
`;

test("a look at Compare leaves no old text behind", async ({ playground, page }) => {
  await playground.write(`// secret\n${returning(1)}`);
  await playground.show("Compare");
  await playground.show("Run");
  await playground.replace(returning(2));
  expect(await shared(playground)).toEqual({ text: returning(2), view: "run" });
  await playground.show("Compare");
  await expect(page.getByRole("textbox", { name: "Program B" })).toContainText("constant 2");
});

test("each view's link has only that view's fields", async ({ playground, page }) => {
  const fields = {
    call: { entry: "main", inputs: [{ spec: "1" }, { spec: "2" }], seed: 5 },
    flags: { flags: ["--cse"] },
    tolerance: { ulps: "1", rtol: "1e-3" },
  };
  const [other, observed, goal] = [`// B\n${SUM}`, "3", "differ"];
  const { call, flags, tolerance } = fields;
  await playground.open(
    linkTo({ text: SUM, ...call, ...flags, ...tolerance, other, observed, goal }),
  );
  for (const [view, expected] of Object.entries({
    Run: { ...call, ...flags, observed },
    Verify: flags,
    Canonicalize: { ...flags, seed: 5 },
    Compare: { ...call, ...tolerance, other },
    Bisect: { ...call, ...tolerance },
    Reduce: { ...call, ...flags, ...tolerance, goal },
    Test: {},
  })) {
    await playground.show(view);
    expect(await shared(playground)).toEqual({ text: SUM, view: view.toLowerCase(), ...expected });
    await expect(page.getByLabel("Seed")).toHaveCount("seed" in expected ? 1 : 0);
    await expect(page.getByLabel("Argument 0")).toHaveCount("inputs" in expected ? 1 : 0);
  }
});

test("what the program no longer has is not in the link", async ({ playground, page }) => {
  const text = SUM.replace("main", "secret") + returning(0).replace("main", "other");
  await playground.open(
    linkTo({ text, entry: "secret", inputs: [{ spec: "1" }, { spec: "777" }] }),
  );
  await page.getByLabel("Observed output").fill("778");
  const kept = "func.func @main(%a: i8) { return }";
  // The fields of the last sound text stay while a line is half typed.
  for (const text of [kept, `${kept} {`]) {
    await playground.replace(text);
    await expect(page.getByLabel("Argument 1")).toBeHidden();
    for (const view of ["Reduce", "Run"]) {
      await playground.show(view);
      const expected = { text, inputs: [{ spec: "1" }], view: view.toLowerCase() };
      expect(await shared(playground)).toEqual(expected);
    }
  }
});

test("the inputs of a program with an error are in sight", async ({ playground, page }) => {
  await playground.open(linkTo({ text: SUM.replace("addf", "adf"), inputs: [{ spec: "777" }] }));
  await expect(page.getByLabel("Argument 0")).toHaveValue("777");
});

test("the dialog lists the contents, and a file goes with its name", async ({
  playground,
  page,
}, info) => {
  const path = info.outputPath("weights.bin");
  writeFileSync(path, Buffer.from(Float32Array.of(1).buffer));
  await playground.open(linkTo({ text: SUM, other: "// B", seed: 9, flags: ["--cse"] }));
  await page.getByLabel("Argument 1").fill("2");
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByRole("button", { name: ".npy file" }).first().click(),
  ]);
  await chooser.setFiles(path);
  await expect(playground.results).toHaveText(["3.0 : f32"]);
  await playground.click("Share");
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("definition")).toContainText([
    "4 lines",
    /@weights\.bin, with the file's 4 (B|bytes)/,
    "2",
    "9",
    "--cse",
    "Run",
  ]);
  await expect(dialog).toContainText(/Left out.*program B/);
  await playground.click("Close");

  await page.getByLabel("Argument 0").fill("ones");
  expect((await shared(playground)).inputs).toEqual([{ spec: "ones" }, { spec: "2" }]);
});

test("the dialog stays closed if an edit follows within the same frame", async ({
  playground,
  page,
}) => {
  await playground.open(linkTo({ text: SUM, inputs: [{ spec: "1" }, { spec: "2" }] }));
  await playground.click("Share");
  await page.getByRole("button", { name: "Close" }).evaluate((close: HTMLElement) => {
    close.click();
    const field = document.querySelector("[aria-label='Argument 0']") as HTMLTextAreaElement;
    field.value = "5";
    field.dispatchEvent(new InputEvent("input", { bubbles: true }));
  });
  await expect(playground.results).toHaveText(["7.0 : f32"]);
  await expect(page.getByRole("dialog")).toHaveCount(0, { timeout: 3000 });
});

test("a button that cannot be used yet looks so", async ({ playground, page }) => {
  await playground.open();
  await playground.click("New");
  await playground.click("Share");
  const button = page.getByRole("button", { name: "Copy as Markdown report" });
  await expect(button).toBeDisabled();
  await expect(button).toHaveCSS("cursor", "not-allowed");
  await expect(button).not.toHaveCSS("opacity", "1");
});

test("our own report opens with its inputs, unless it was edited", async ({ playground, page }) => {
  await playground.open(linkTo({ text: SUM, inputs: [{ spec: "3" }, { spec: "4" }] }));
  const report = await playground.share("Copy as Markdown report");
  await playground.click("New");
  await playground.paste(`Is this right?\n\n${report}`);
  await expect(playground.results).toHaveText(["7.0 : f32"]);
  await expect(playground.answer).toContainText("the same bits that the link recorded");

  await playground.click("New");
  await playground.paste(report.replace("arith.addf", "arith.mulf"));
  await expect(page.getByRole("alert")).toContainText("is not the one in its link");
  await expect(playground.editor).toContainText("arith.mulf");
  // The report's result is that of the program before the edit, and so proves no miscompile.
  await expect(playground.status).toContainText(/unknown/i);
});
