// Bytecode and flatbuffers open as text.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./playground";

const written = (name: string) =>
  readFileSync(join(import.meta.dirname, "../binary/written", name));

test("a binary file opens as text and runs, and a cut one is refused", async ({
  playground,
  page,
}) => {
  await playground.open();
  const artifact = written("stablehlo.vhlo-1.13.0.mlirbc");
  await playground.openFiles({ "model.mlirbc": artifact });
  await expect(playground.editor).toContainText("stablehlo.dot_general");
  await expect(playground.results.first()).toContainText("104.125");

  await playground.openFiles({ "model.tosa": written("tosa.tosa") });
  await expect(playground.editor).toContainText("tosa.variable @total");
  await expect(playground.results.first()).toContainText("[4.0, -9.5]");

  await playground.openFiles({ "cut.mlirbc": artifact.subarray(0, 500) });
  await expect(page.getByText("MLIR bytecode is cut off or damaged")).toBeVisible();
  await expect(playground.editor).toContainText("tosa.variable @total");
});
