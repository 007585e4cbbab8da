// A model opens from its files, and a long explanation can be stopped.

import { npy, npz, safetensors } from "./archives";
import { expect, runner, test } from "./playground";

const AFFINE = `func.func @main(%x: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<2xf32> {
  %w = arith.constant dense_resource<scale> : tensor<2xf32>
  %scaled = arith.mulf %x, %w : tensor<2xf32>
  %y = arith.addf %scaled, %b : tensor<2xf32>
  return %y : tensor<2xf32>
}
`;
const vector = (...elements: number[]) => Float32Array.from(elements);

test("a model opens with its arguments and weights, which stay out of the editor", async ({
  playground,
  page,
}) => {
  await playground.open();
  await playground.openFiles({
    "model.mlir": AFFINE,
    "inputs.npz": npz({ x: vector(1, 2), b: vector(10, 20) }),
    "model.safetensors": safetensors({ scale: vector(3, 4) }),
  });
  await expect(playground.results.first()).toContainText("[13.0, 28.0]");
  await expect(playground.editor).toContainText("dense_resource<scale>");
  await expect(page.getByLabel("From argument 0")).toHaveValue("@inputs.npz");
  await expect(page.getByLabel("Weights 0")).toHaveValue("@model.safetensors");

  await playground.click("Share");
  await expect(page.getByRole("dialog")).toContainText("Weights@model.safetensors, with the file");
  await playground.click("Close");
  expect(runner(["run", await playground.share()])).toContain("[13.0, 28.0]");

  await playground.openFiles({ "other.npz": npz({ x: vector(1, 1) }) });
  await expect(playground.status).toHaveText("1 error");
  await page.getByLabel("Then").fill("zeros");
  await expect(playground.results).toContainText("[3.0, 4.0]");
  await page.reload();
  await expect(playground.results).toContainText("[3.0, 4.0]");
  await playground.editor.press("ControlOrMeta+z");
  await playground.editor.press("ControlOrMeta+z");
  await expect(playground.results).toContainText("[13.0, 28.0]");
});

test("loose .npy files are the arguments, in the order of their numbers", async ({
  playground,
}) => {
  await playground.open();
  await playground.openFiles({
    "10.npy": npy(vector(10, 20)),
    "9.npy": npy(vector(1, 2)),
    "model.mlir": AFFINE.replace("dense_resource<scale>", "dense<3.0>"),
  });
  await expect(playground.results).toContainText(["[13.0, 26.0]"]);
});

test("weights of more than a link holds run, survive a reload, and are not shared", async ({
  playground,
  page,
}) => {
  const count = 20_000_000;
  const weights = new Float32Array(count);
  weights[count - 1] = 7;
  await playground.open();
  await playground.openFiles({
    "large.mlir": `func.func @main() -> f32 {
  %w = arith.constant dense_resource<w> : tensor<${count}xf32>
  %last = arith.constant ${count - 1} : index
  %r = tensor.extract %w[%last] : tensor<${count}xf32>
  return %r : f32
}`,
    "large.safetensors": safetensors({ w: weights }),
  });
  await expect(playground.results).toHaveText(["7.0 : f32"]);
  await playground.click("Share");
  await expect(page.getByRole("dialog")).toContainText(/past the limit of 64 MiB.*its files/);
  const isStored = () => Object.keys(localStorage).some((key) => key.includes("large-draft"));
  await expect.poll(() => page.evaluate(isStored)).toBe(true);
  await page.reload();
  await expect(playground.results).toHaveText(["7.0 : f32"]);
});

test("weights that a model's text holds are moved out of it, and still count", async ({
  playground,
  page,
}) => {
  // Together they are more than the editor takes.
  const count = 2_200_000;
  const hex = (last: number) => {
    const elements = new Float32Array(count);
    elements[count - 1] = last;
    return Buffer.from(elements.buffer).toString("hex");
  };
  const type = `tensor<${count}xf32>`;
  await playground.open();
  await playground.openFiles({
    "model.mlir": `func.func @main() -> f32 {
  %a = arith.constant dense<"0x${hex(3)}"> : ${type}
  %b = arith.constant dense_resource<b> : ${type}
  %last = arith.constant ${count - 1} : index
  %x = tensor.extract %a[%last] : ${type}
  %y = tensor.extract %b[%last] : ${type}
  %r = arith.addf %x, %y : f32
  return %r : f32
}
{-# dialect_resources: { builtin: { b: "0x04000000${hex(4)}" } } #-}`,
  });
  await expect(playground.results).toHaveText(["7.0 : f32"], { timeout: 60_000 });
  await expect(page.getByLabel("Program", { exact: true })).toContainText("weights were moved");
  await expect(playground.editor).not.toContainText('"0x');
  await expect(page.getByLabel("Weights 0")).toHaveValue("@model.mlir.safetensors");
});

test("a long explanation shows its progress, stops and starts again", async ({ playground }) => {
  await playground.write(`func.func @main() -> f16 {
  %one = arith.constant 1 : index
  %end = arith.constant 600000 : index
  %start = arith.constant 1.5 : f16
  %last = scf.for %i = %one to %end step %one iter_args(%x = %start) -> f16 {
    %root = math.sqrt %x : f16
    %next = arith.addf %x, %root : f16
    scf.yield %next : f16
  }
  return %last : f16
}`);
  const progress = /Explaining: [\d,]+ steps$/;
  await expect(playground.status).toHaveText(progress, { timeout: 60_000 });
  await playground.click("Stop");
  await expect(playground.status).toHaveText(/^Finished in [\d,]+ steps$/);
  await playground.click("Explain");
  await expect(playground.status).toHaveText(progress);
});
