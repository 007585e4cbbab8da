// Measures the page's delays against their goals. It runs only with ULPWISE_BENCH set.

import { Host } from "./host";
import { expect, returning, test } from "./playground";

test("a link's answer comes soon, on a slow line and from the cache", async ({
  playground,
  browser,
}) => {
  await playground.open();
  const host = await Host.serve();
  host.line = { bitsPerSecond: 10e6, roundTripMs: 20 };
  const link = host.url + new URL(await playground.share()).hash;
  const [first, cached] = [[], []] as [number[], number[]];
  for (let round = 0; round < 5; round++) {
    const context = await browser.newContext({ serviceWorkers: "allow" });
    for (const times of [first, cached]) {
      const page = await context.newPage();
      await page.goto(link, { waitUntil: "commit" });
      const shown = await page.waitForFunction(
        () => document.querySelector(".result") && performance.now(),
      );
      times.push(Number(await shown.jsonValue()));
      await page.evaluate(async () => void (await navigator.serviceWorker.ready));
      await page.close();
    }
    await context.close();
  }
  host.close();
  console.log("first visit at 10 Mbit/s to answer, in ms:", first.map(Math.round).join(" "));
  console.log("later visit to answer, in ms:", cached.map(Math.round).join(" "));
  expect(Math.min(...first)).toBeLessThan(4000);
  expect(Math.min(...cached)).toBeLessThan(1000);
});

test("errors follow a keystroke in a 1,000-line file", async ({ playground, page }) => {
  const lines = Array.from(
    { length: 996 },
    (_, at) => `  %${at + 1} = arith.addi %${at}, %0 : i32\n`,
  );
  await playground.write(returning(1).replace("  return %0", `${lines.join("")}  return %996`));
  await expect(playground.results).toHaveText(["997 : i32"]);
  // A digit after the returned name makes an error whose mark only the engine can take away.
  for (const _ of " : i32\n}\n") await page.keyboard.press("ArrowLeft");
  const timeOf = async (key: string, isMarked: boolean) => {
    const watch = await playground.editor.evaluateHandle((editor, isMarked) => {
      const elapsed = new Promise<number>((resolve) => {
        let pressed = 0;
        addEventListener("keydown", ({ timeStamp }) => (pressed = timeStamp), { capture: true });
        new MutationObserver(() => {
          const marked = editor.querySelector(".cm-lintRange-error, .cm-lintPoint-error") !== null;
          if (marked === isMarked) resolve(performance.now() - pressed);
        }).observe(editor, { childList: true, subtree: true });
      });
      return { elapsed };
    }, isMarked);
    await page.keyboard.press(key);
    const time = await watch.evaluate(({ elapsed }) => elapsed);
    await expect(playground.status).toHaveText(isMarked ? /error/ : /steps$/);
    return time;
  };
  const [appears, goes] = [[], []] as [number[], number[]];
  for (let round = 0; round < 8; round++) {
    appears.push(await timeOf("0", true));
    goes.push(await timeOf("Backspace", false));
  }
  console.log("keystroke to error, in ms:", appears.map(Math.round).join(" "));
  console.log("keystroke to no error, in ms:", goes.map(Math.round).join(" "));
  expect(Math.max(Math.min(...appears), Math.min(...goes))).toBeLessThan(50);
});
