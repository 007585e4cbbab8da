// Themes, narrow screens and the keyboard.

import { AxeBuilder } from "@axe-core/playwright";
import { expect, test } from "./playground";

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing in the ${colorScheme} theme`, async ({ playground, page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    const check = async () => {
      await playground.settle();
      const { violations } = await new AxeBuilder({ page }).options({ preload: false }).analyze();
      expect(violations).toEqual([]);
    };
    await playground.open();
    await page.getByText("None chosen").click();
    await check();
    await playground.click("Help");
    await check();
    await playground.example("Which pass changed the answer");
    await check();
    await playground.example("A softmax that overflows to NaN");
    await check();
    await playground.click("Heat map");
    await check();
    for (const view of ["Compare", "Reduce", "Test"]) {
      await playground.show(view);
      await check();
    }
    await playground.example("Why x + 0.0 is not x");
    await check();
    await playground.example("Which layer of a model loses the accuracy");
    await page.getByLabel("Error budget").fill("1e-4");
    await expect(playground.answer).toContainText("keep in f32");
    await check();
  });
}

test("the chosen theme survives a reload", async ({ playground, page }) => {
  await playground.open();
  await playground.click("Switch between light and dark");
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});

test("a phone shows the program and its answer at once", async ({ playground, page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await playground.open();
  await expect(playground.editor).toBeInViewport();
  await expect(playground.results.first()).toBeInViewport({ ratio: 1 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  // A long preview must not make the editor wider than the screen.
  await playground.example("A softmax that overflows to NaN");
  await expect(page.locator(".cm-preview")).not.toHaveCount(0);
  expect(await page.locator(".cm-scroller").evaluate((it) => it.scrollWidth)).toBe(360);
});

test("every view's tab is in sight at any usual width", async ({ playground, page }) => {
  await playground.open();
  for (const width of [360, 700, 1024, 1100, 1400]) {
    await page.setViewportSize({ width, height: 740 });
    const hidden = () =>
      page.getByRole("tablist").evaluate((it) => it.scrollWidth - it.clientWidth);
    await expect.poll(hidden).toBe(0);
  }
});

test("the keyboard leaves the editor, changes the view and shares", async ({
  playground,
  page,
}) => {
  await playground.open();
  await playground.editor.press("Tab");
  await page.keyboard.press("ArrowRight");
  await expect(playground.status).toHaveText("Valid");
  await page.keyboard.press("ControlOrMeta+s");
  await expect(page.getByRole("dialog")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(page.getByRole("tab", { name: "Verify" })).toBeFocused();
});

test("the shortcuts work before anything has the focus", async ({ playground, page }) => {
  await playground.open();
  await page.keyboard.press("ControlOrMeta+s");
  await expect(page.getByRole("dialog")).toBeVisible();
});

test("the pointer and the keyboard resize the panes", async ({ playground, page }) => {
  await page.setViewportSize({ width: 1000, height: 700 });
  await playground.open();
  const [splitter, source] = [page.getByRole("separator"), page.locator(".source")];
  await splitter.hover();
  await page.mouse.down();
  await page.mouse.move(300, 400);
  await page.mouse.up();
  await expect(source).toHaveCSS("width", "300px");
  await splitter.press("ArrowRight");
  await expect(source).toHaveCSS("width", "350px");
});
