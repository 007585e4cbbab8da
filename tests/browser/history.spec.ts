// One history takes back every kind of change, and no paste or button loses what was filled in.

import { writeFileSync } from "node:fs";
import { expect, linkTo, type Playground, returning, test } from "./playground";

const DOUBLE = `// Doubles
func.func @main(%x: i8) -> i8 {
  %0 = arith.addi %x, %x : i8
  return %0 : i8
}
`;

const undo = ({ page }: Playground) => page.keyboard.press("ControlOrMeta+z");
const redo = ({ page }: Playground) => page.keyboard.press("ControlOrMeta+Shift+z");

/** Gives the argument a file that holds 21, and fills in the passes. */
async function fillIn(playground: Playground): Promise<void> {
  const path = test.info().outputPath("x.bin");
  writeFileSync(path, Buffer.from([21]));
  await playground.choose(".npy file", [path]);
  await expect(playground.results).toHaveText(["42 : i8"]);
  await playground.page.getByLabel("Passes").fill("--cse");
}

async function expectFilledIn({ page, results }: Playground): Promise<void> {
  await expect(page.getByLabel("Argument 0")).toHaveValue("@x.bin");
  await expect(page.getByLabel("Passes")).toHaveValue("--cse");
  await expect(results).toHaveText(["42 : i8"]);
}

test("text, files and passes are undone and redone in turn", async ({ playground, page }) => {
  await playground.write(DOUBLE);
  await fillIn(playground);
  await page.getByLabel("Argument 0").fill("3");
  await playground.replace(DOUBLE.replace("addi", "muli"));
  await expect(playground.results).toHaveText(["9 : i8"]);

  await undo(playground);
  await expect(playground.results).toHaveText(["6 : i8"]);
  // The history is the same wherever the focus is, and a reload keeps it.
  await page.reload();
  await page.getByLabel("Seed").focus();
  await undo(playground);
  await expectFilledIn(playground);
  await undo(playground);
  await expect(page.getByLabel("Passes")).toHaveValue("");
  await undo(playground);
  await expect(page.getByLabel("Argument 0")).toHaveValue("");

  for (let step = 0; step < 4; step++) await redo(playground);
  await expect(playground.editor).toContainText("arith.muli");
  await expect(playground.results).toHaveText(["9 : i8"]);
});

test("a typed word is one step, and the cursor returns to it", async ({ playground, page }) => {
  await page.clock.setFixedTime(Date.now());
  await playground.write(`// é𝔽\n${returning(1)}`);
  await playground.editor.press("ControlOrMeta+Home");
  await page.keyboard.press("End");
  await page.keyboard.type(" word");
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type("// end");
  await undo(playground);
  await expect(playground.editor).toContainText(/^\/\/ é𝔽 word.*\}$/);
  await undo(playground);
  await page.keyboard.type("!");
  await expect(playground.editor).toContainText("// é𝔽!func.func");
});

test("an edit of program B is undone in its view", async ({ playground, page }) => {
  const other = page.getByRole("textbox", { name: "Program B" });
  await playground.write(returning(1));
  await playground.show("Compare");
  await other.press("ControlOrMeta+a");
  await page.keyboard.insertText(returning(2));
  await playground.show("Run");
  await undo(playground);
  await expect(other).toContainText("constant 1");
  await redo(playground);
  await playground.show("Compare");
  await expect(other).toContainText("constant 2");
});

test("cutting the program and pasting it back changes nothing", async ({ playground, page }) => {
  await playground.write(DOUBLE);
  await fillIn(playground);
  for (const [key, reloads] of [
    ["x", false],
    ["c", false],
    ["x", true],
  ] as const) {
    await playground.editor.press("ControlOrMeta+a");
    await page.keyboard.press(`ControlOrMeta+${key}`);
    if (reloads) await page.reload();
    await playground.editor.press("ControlOrMeta+v");
    await expect(playground.editor).toContainText("Doubles");
    await expectFilledIn(playground);
    await expect(playground.picker.getByText("Draft:")).toHaveCount(1);
  }
});

test("pasting a link's own program over it keeps its inputs", async ({ playground, page }) => {
  await playground.open(linkTo({ text: DOUBLE, inputs: [{ spec: "4" }] }));
  await playground.editor.press("ControlOrMeta+a");
  await playground.paste(DOUBLE);
  await page.getByLabel("Passes").fill("--cse");
  await expect(page.getByLabel("Argument 0")).toHaveValue("4");
});

test("any series of texts is undone and redone exactly", async ({ playground, page }) => {
  // These share their first or last bytes in UTF-8 or UTF-16, so a change may seem to start within one.
  const letters = ["a", "\n", "é", "è", "ĩ", "𝔽", "𝔾", "🔽"];
  let seed = 1;
  const random = (count: number) => {
    seed = (seed * 48271) % 2147483647;
    return seed % count;
  };
  const word = () => Array.from({ length: 1 + random(3) }, () => letters[random(letters.length)]);
  const texts = Array.from({ length: 25 }, (_, at) => `//${word().join("")}${at % 2 ? "é" : "ĩ"}`);
  const expectText = async (text: string) => {
    const lines = await playground.editor.locator(".cm-line").allTextContents();
    expect(lines.join("\n")).toBe(text);
  };
  await playground.open();
  for (const text of texts) await playground.replace(text);
  for (const text of texts.toReversed()) {
    await expect(() => expectText(text)).toPass();
    await undo(playground);
  }
  await expect(playground.editor).toContainText("An f16 sum");
  await page.reload();
  await playground.settle();
  for (const text of texts) {
    await redo(playground);
    await expect(() => expectText(text)).toPass();
  }
});

test("each entry keeps its own arguments", async ({ playground, page }) => {
  await playground.write(DOUBLE + DOUBLE.replace("main", "square").replace("addi", "muli"));
  await fillIn(playground);
  await page.getByLabel("Entry").selectOption("@square");
  await expect(page.getByLabel("Argument 0")).toHaveValue("");
  await page.getByLabel("Argument 0").fill("5");
  await expect(playground.results).toHaveText(["25 : i8"]);
  await page.getByLabel("Entry").selectOption("@main");
  await expectFilledIn(playground);
  await page.reload();
  await page.getByLabel("Entry").selectOption("@square");
  await expect(playground.results).toHaveText(["25 : i8"]);
});

test("Undo on the paste notice keeps what was filled in since", async ({ playground }) => {
  await playground.open();
  await playground.paste(`Hello, is this right?\n\n${DOUBLE}\nThanks!\n`);
  await fillIn(playground);
  await playground.click("Undo");
  await expect(playground.editor).toContainText("Hello");
  await expectFilledIn(playground);
});

test("a paste into Find or Replace stays there, as its undo does", async ({ playground, page }) => {
  await playground.write(DOUBLE);
  await page.keyboard.press("ControlOrMeta+f");
  for (const name of ["Find", "Replace"]) {
    const field = page.getByRole("textbox", { name, exact: true });
    await field.click();
    await playground.paste("%x");
    await expect(field).toHaveValue("%x");
    await undo(playground);
    await expect(field).toHaveValue("");
    await expect(playground.editor).toContainText("Doubles");
  }
});

test("a file stays while its shape is typed before it", async ({ playground, page }, info) => {
  const [path, argument] = [info.outputPath("four.bin"), page.getByLabel("Argument 0")];
  writeFileSync(path, Buffer.from(Float32Array.of(1, 2, 3, 4).buffer));
  await playground.write(
    "func.func @main(%x: tensor<?x?xf32>) -> tensor<?x?xf32> { return %x : tensor<?x?xf32> }",
  );
  await playground.choose(".npy file", [path]);
  await expect(argument).toHaveValue("@four.bin");
  await argument.press("Home");
  await page.keyboard.type("2x2xf32=");
  await expect(playground.results).toContainText(["[[1.0, 2.0], [3.0, 4.0]]"]);
  await argument.press("End");
  await page.keyboard.type("x");
  await expect(playground.results).toHaveCount(0);
  await page.keyboard.press("Backspace");
  await expect(playground.results).toContainText(["[[1.0, 2.0], [3.0, 4.0]]"]);
});

test("undoing a paste over a draft returns to that draft", async ({ playground }) => {
  await playground.write(DOUBLE);
  await fillIn(playground);
  await playground.editor.press("ControlOrMeta+a");
  await playground.paste(`// Pasted\n${returning(7)}`);
  await expect(playground.results).toHaveText(["7 : i32"]);
  await undo(playground);
  await expectFilledIn(playground);
  await expect(playground.picker.locator(":checked")).toContainText("Doubles");
  await playground.pickDraft("Pasted");
  await expect(playground.results).toHaveText(["7 : i32"]);
});

test("a double click on Apply the fix is one Undo away", async ({ playground, page }) => {
  await playground.open();
  await playground.settle();
  await page
    .getByRole("button", { name: "Apply the fix" })
    .evaluate(async (button: HTMLElement) => {
      // Both clicks come before the engine answers the first.
      button.click();
      await Promise.resolve();
      button.click();
    });
  await expect(playground.results.first()).toContainText("5120.0");
  await playground.click("Undo");
  await expect(playground.results.first()).toContainText("2048.0");
});
