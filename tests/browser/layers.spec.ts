// A model's error is seen by layer, leads to its ops and their values, and is planned away.

import { expect, linkTo, type Playground, runner, test } from "./playground";

// Two layers call one function, which rounds to f8E5M2. That turns 1.125 into 1, and 2.25 into 2.
// With a factor of 6, `a` makes 6 * 0.125 of the error and `b` makes 0.25, out of 9 in all.
// The second element is twice the first.
const TWO_LAYERS = `!v = tensor<2xf32>
func.func @main(%x: !v, %y: !v, %factor: !v) -> !v {
  %a = call @squeeze(%x) : (!v) -> !v loc("jit(f)/a/jit(squeeze)"(#call))
  %scaled = stablehlo.multiply %a, %factor : !v loc("jit(f)/a/mul"(#product))
  %b = call @squeeze(%y) : (!v) -> !v loc("jit(f)/b/jit(squeeze)"(#call))
  %sum = stablehlo.add %scaled, %b : !v loc("jit(f)/b/add"(#sum))
  return %sum : !v
}
func.func private @squeeze(%x: !v) -> !v {
  %narrow = stablehlo.convert %x : (!v) -> tensor<2xf8E5M2> loc("convert_element_type")
  %wide = stablehlo.convert %narrow : (tensor<2xf8E5M2>) -> !v loc("convert_element_type")
  return %wide : !v
}
#call = loc(callsite("layer"("src/model.py":7:4) at "f"("src/model.py":20:4)))
#product = loc("f"("src/model.py":21:4))
#sum = loc("f"("src/model.py":22:4))
`;
const inputs = ["1.125 2.25", "2.25 4.5", "6 6"].map((spec) => ({ spec }));
const MODEL = { text: TWO_LAYERS, inputs };
const ROWS = [/^a75%11(\.1)?%$/, /^b25%11(\.1)?%$/];

const region = ({ page }: Playground, name: string) =>
  page.getByRole("region", { name, exact: true });
const rows = (playground: Playground) => region(playground, "Layers").locator("tbody tr");

test("layers have their shares and errors, and lead to an op, its source and its values", async ({
  playground,
  page,
}) => {
  await playground.open(linkTo(MODEL));
  await expect(playground.explanation).toContainText(/relative error of 11(\.1)?%/);
  await expect(playground.explanation).toContainText("model.py:7");
  await expect(rows(playground)).toHaveText(ROWS);
  const [chosen, viewer] = [region(playground, "The chosen layer"), region(playground, "Viewer")];
  await expect(chosen).toContainText(/stablehlo\.convert.*75% of the error.*src\/model\.py:7:4/);

  await playground.click("b");
  await expect(chosen).toContainText("25% of the error");
  await chosen.getByRole("button", { name: "line 10" }).click();
  await expect(page.locator(".cm-activeLine")).toContainText("%narrow = stablehlo.convert");
  await playground.click("Its output");
  await expect(viewer).toContainText("model.py:22:4");
  await expect(playground.inspector).toContainText(/8.*9/);

  // The function's values are those of its call from `a`, and must not pass for those of `b`.
  await playground.click("Values of its first run");
  await expect(viewer).toContainText("these values are from the first time");
  await expect(playground.inspector).toContainText("1.125");

  await playground.click("By source line");
  await expect(rows(playground).first()).toHaveText("model.py:7100%");
});

test("a budget gives a plan, which a link keeps and Undo takes back", async ({
  playground,
  page,
}) => {
  const [budget, plan] = [page.getByLabel("Error budget"), region(playground, "Precision plan")];
  await playground.open(linkTo(MODEL));
  // On the way, "5e" and "5e-" are no numbers, and the field must keep the focus.
  await budget.pressSequentially("5e-2", { delay: 250 });
  // Only the 0.25 of `b` is left, out of 9.
  await expect(plan).toContainText("Keep a in f32: a run confirms an error of 2.8%");
  await expect(rows(playground)).toHaveText([/^akeep in f32/, /^b25%/]);
  await playground.click("Copy the names");
  await expect(plan).toContainText("Copied.");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("a");

  const link = await playground.share();
  expect(runner(["explain", link])).toContain("plan: keep a in f32");
  await playground.open(link);
  await expect(plan).toContainText("Keep a in f32");

  await budget.fill("0");
  await expect(plan).toContainText("must be a relative error above 0");
  await expect(rows(playground)).toHaveText(ROWS);
  await page.keyboard.press("ControlOrMeta+z");
  await expect(plan).toContainText("Keep a in f32");
});

test("after an overflow, the layer where it enters is chosen", async ({ playground }) => {
  // 300 squared is past 65504, the largest f16.
  const text = `!v = tensor<2xf16>
func.func @main(%x: !v) -> !v {
  %a = stablehlo.negate %x : !v loc("jit(f)/first/neg"("m.py":1:0))
  %b = stablehlo.multiply %a, %a : !v loc("jit(f)/second/mul"("m.py":2:0))
  %c = stablehlo.sqrt %b : !v loc("jit(f)/third/sqrt"("m.py":3:0))
  return %c : !v
}`;
  await playground.open(linkTo({ text, inputs: [{ spec: "300" }] }));
  await expect(rows(playground)).toHaveText([
    /^first.*0$/,
    /^second.*infinity/,
    /^third.*infinity/,
  ]);
  await expect(region(playground, "The chosen layer")).toContainText(/^second.*multiply.*m\.py:2/);
});

test("the example's f8 layer has the error, also on a phone", async ({ playground, page }) => {
  await page.setViewportSize({ width: 375, height: 700 });
  await playground.example("Which layer of a model loses the accuracy");
  await playground.click("By share");
  await expect(rows(playground).first()).toContainText("block2100%");
  await region(playground, "Layers").locator("g").first().click();
  await expect(region(playground, "The chosen layer")).toContainText(/^block0/);
  expect(await playground.answer.evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
});
