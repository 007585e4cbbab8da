// Whose arithmetic a program runs with can be chosen, and links and drafts keep the choice.

import { expect, linkTo, runner, test } from "./playground";

/** In bf16 a running sum of ones stalls at 256. XLA sums in f32, and rounds once. */
const FROM_JAX = `module @jit_f {
  func.func @main() -> tensor<bf16> {
    %x = stablehlo.constant dense<1.0> : tensor<512xbf16>
    %y = stablehlo.dot_general %x, %x, contracting_dims = [0] x [0] : (tensor<512xbf16>, tensor<512xbf16>) -> tensor<bf16>
    return %y : tensor<bf16>
  }
}`;

test("the arithmetic is shown, chosen, undone and shared", async ({ playground, page }) => {
  const list = page.getByLabel("Arithmetic");
  await playground.write(FROM_JAX);
  await expect(playground.results).toContainText("512.0");
  await expect(list.locator(":checked")).toHaveText("XLA's");
  const byDefault = await playground.share();

  await list.selectOption("The reference's");
  await expect(playground.results).toContainText("256.0");
  await playground.click("Share");
  await expect(page.getByRole("dialog")).toContainText("ArithmeticThe reference's");
  await playground.click("Close");
  const chosen = await playground.share();
  await playground.editor.press("ControlOrMeta+z");
  await expect(playground.results).toContainText("512.0");

  for (const [link, sum] of [
    [chosen, "256.0"],
    [byDefault, "512.0"],
  ] as const) {
    await playground.open(link);
    await expect(playground.results).toContainText(sum);
    expect(runner(["run", link])).toContain(sum);
  }
});

test("a link and a draft of 0.2.0 keep the reference's arithmetic", async ({
  playground,
  page,
}) => {
  await playground.open(linkTo({ text: FROM_JAX, version: "0.2.0" }));
  await expect(playground.results).toContainText("256.0");
  await page.evaluate((text) => {
    const draft = { id: 1, saved: 1, document: { text } };
    localStorage.setItem("ulpwise.v1.draft.1", JSON.stringify(draft));
    dispatchEvent(new Event("focus"));
  }, FROM_JAX);
  const draft = playground.picker.locator("optgroup[label='Your drafts'] option");
  await playground.picker.selectOption(await draft.getAttribute("value"));
  await expect(page).not.toHaveURL(/#/);
  await expect(playground.results).toContainText("256.0");
  await expect(page.getByLabel("Arithmetic").locator(":checked")).toHaveText("The reference's");
});
