// Each tab owns its document: a reload restores it, and no other tab takes it away.

import type { BrowserContext } from "@playwright/test";
import { expect, linkTo, Playground, returning, test } from "./playground";

async function newTab(context: BrowserContext): Promise<Playground> {
  const tab = new Playground(await context.newPage());
  await tab.open();
  return tab;
}

async function expectAfterReload(tab: Playground, value: number): Promise<void> {
  await expect(tab.results).toHaveText([`${value} : i32`]);
  await tab.page.reload();
  await expect(tab.results).toHaveText([`${value} : i32`]);
}

async function deleteDraft(tab: Playground): Promise<void> {
  tab.page.once("dialog", (dialog) => dialog.accept());
  await tab.picker.selectOption({ label: "Delete this draft…" });
}

test("a reload shows the tab's own draft, example or link", async ({ playground, context }) => {
  await playground.write(`// First\n${returning(1)}`);
  const other = await newTab(context);
  await other.click("New");
  await other.replace(`// Second\n${returning(2)}`);
  await expectAfterReload(playground, 1);
  await expectAfterReload(other, 2);

  await other.pickDraft("First");
  await expectAfterReload(other, 1);

  await playground.paste(linkTo({ text: returning(3), version: "0.0.1", digest: "0" }));
  await expectAfterReload(playground, 3);
  await expect(playground.page.getByRole("alert")).toContainText("Ulpwise 0.0.1 recorded");

  await playground.picker.selectOption({ label: "A softmax that overflows to NaN" });
  await playground.show("Verify");
  await playground.page.reload();
  await expect(playground.picker.locator(":checked")).toContainText("A softmax");
  await expect(playground.status).toHaveText("Valid");
});

test("a reload restores what is too large for the tab's own copy", async ({ playground }) => {
  const large = (value: number) => `// Large ${value}\n${returning(value)}// ${"x".repeat(3e6)}`;
  await playground.open();
  const reloadOnceStored = async (value: number, drafts: number) => {
    await expect(playground.results).toHaveText([`${value} : i32`]);
    await expect.poll(() => playground.page.evaluate(() => localStorage.length)).toBe(drafts);
    await expectAfterReload(playground, value);
  };
  await playground.drop({ "a.mlir": large(1) });
  await reloadOnceStored(1, 1);
  await playground.drop({ "link.txt": linkTo({ text: large(2) }) });
  await reloadOnceStored(2, 2);
  await playground.pickDraft("Large 1");
  await reloadOnceStored(1, 2);
});

test("a reload keeps the tab's version of a draft", async ({ playground, context, page }) => {
  await playground.write(returning(1));
  const other = await newTab(context);
  await other.replace(returning(2));
  await expectAfterReload(playground, 1);
  await playground.replace(returning(3));
  await expect(page.getByRole("alert")).toContainText("Another tab has changed this draft");
  await expectAfterReload(await newTab(context), 3);
  await expectAfterReload(other, 2);
});

test("deleting a draft spares what another tab has typed", async ({
  playground,
  context,
  page,
}) => {
  await playground.write(returning(1));
  const other = await newTab(context);
  await other.replace(returning(2));
  await expect(other.results).toHaveText(["2 : i32"]);
  await deleteDraft(playground);
  await expect(page.getByRole("alert")).toContainText("It was not deleted");
  await expect(playground.results).toHaveText(["2 : i32"]);
  await expectAfterReload(other, 2);

  // Now the user has seen that version. The other tab still keeps what it shows.
  await deleteDraft(playground);
  await expect(playground.picker.getByText("Draft:")).toHaveCount(0);
  await expectAfterReload(other, 2);
  await expect(other.picker.locator(":checked")).toContainText("Deleted in another tab");
});

test("undoing into a draft never writes over another tab's", async ({ playground, context }) => {
  await playground.write(`// Shared\n${returning(1)}`);
  const other = await newTab(context);
  await playground.drop({ "a.mlir": returning(5) });
  await other.replace(`// Theirs\n${returning(2)}`);
  await expect(other.results).toHaveText(["2 : i32"]);
  await playground.editor.press("ControlOrMeta+z");
  await expect(playground.results).toHaveText(["1 : i32"]);
  await playground.replace(`// Ours\n${returning(3)}`);
  await playground.pickDraft("Theirs");
  await expect(playground.results).toHaveText(["2 : i32"]);
});

test("a change of view forks nothing, and the draft keeps it", async ({ playground, context }) => {
  await playground.write(returning(1));
  const other = await newTab(context);
  await other.show("Compare");
  await playground.replace(returning(2));
  await expect(playground.results).toHaveText(["2 : i32"]);
  await expect(playground.page.getByRole("alert")).toBeHidden();
  await playground.show("Verify");
  const third = await newTab(context);
  await expect(third.status).toHaveText("Valid");
  await expect(third.picker.getByText("Draft:")).toHaveCount(1);
});
