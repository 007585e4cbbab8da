// The page stays in the user's hands, whatever the engine is doing.

import type { Page } from "@playwright/test";
import { expect, linkTo, returning, test } from "./playground";

const endless = `func.func @main() -> f32 {
  %one = arith.constant 1 : index
  %end = arith.constant 4000000000000 : index
  %start = arith.constant 1.5 : f32
  %last = scf.for %i = %one to %end step %one iter_args(%x = %start) -> f32 {
    %next = arith.addf %x, %start : f32
    scf.yield %next : f32
  }
  return %last : f32
}`;

/**
 * Makes each worker hang or crash when it is sent `program`. It still answers other requests,
 * since one that is under way would otherwise get the worker replaced before the test begins.
 */
async function sabotage(page: Page, program: string, fault: "hang" | "crash"): Promise<void> {
  for (const worker of page.workers()) {
    await worker.evaluate(
      ([program, fault]) => {
        const answer = self.onmessage;
        self.onmessage = (event) => {
          const request = event.data instanceof Uint8Array ? event.data : new Uint8Array();
          if (!new TextDecoder().decode(request).includes(program)) answer?.call(self, event);
          else if (fault === "crash") self.postMessage("RuntimeError: unreachable");
        };
      },
      [program, fault] as const,
    );
  }
}

test("a long run pauses, continues and stops", async ({ playground }) => {
  await playground.write(endless);
  await expect(playground.status).toContainText("Paused after", { timeout: 60_000 });
  await playground.click("Continue");
  await expect(playground.status).toHaveText(/^Running: [\d,]+ steps$/);
  await playground.click("Stop");
  await expect(playground.status).toContainText("Stopped after");
  await playground.replace(returning(1));
  await expect(playground.results).toHaveText(["1 : i32"]);
});

test("a link to a test that never ends pauses too", async ({ playground }) => {
  await playground.open(linkTo({ text: `// RUN: runner run %s\n${endless}`, view: "test" }));
  await expect(playground.status).toContainText("Paused after", { timeout: 60_000 });
  await playground.click("Continue");
  await playground.click("Stop");
  await expect(playground.status).toContainText("Stopped");
});

test("an edit during a run drops that run", async ({ playground, page }) => {
  await playground.write(endless);
  await expect(playground.status).toContainText("steps");
  await playground.replace(returning(2));
  await expect(playground.results).toHaveText(["2 : i32"]);
  // A run that was still alive would report its progress within this time.
  await page.waitForTimeout(600);
  await expect(playground.status).toContainText("Finished");
});

test("Stop replaces a worker that is stuck", async ({ playground, page }) => {
  await playground.open();
  await playground.settle();
  const workers = page.workers();
  await sabotage(page, returning(3), "hang");
  await playground.replace(returning(3));
  const closed = Promise.any(workers.map((worker) => worker.waitForEvent("close")));
  await Promise.all([closed, playground.click("Stop")]);
  await playground.click("Run again");
  await expect(playground.results).toHaveText(["3 : i32"]);
});

test("a worker that crashes is replaced", async ({ playground, page }) => {
  await playground.open();
  await playground.settle();
  await sabotage(page, returning(4), "crash");
  await playground.replace(returning(4));
  await expect(playground.status).toContainText("The engine failed");
  await playground.click("Run again");
  await expect(playground.results).toHaveText(["4 : i32"]);
});

test("an engine that was cut off is reported, and downloaded again", async ({
  playground,
  page,
}) => {
  await page.route("**/engine.wasm.xz", async (route) => {
    const whole = await (await route.fetch()).body();
    await route.fulfill({ body: whole.subarray(0, whole.length / 2) });
  });
  await playground.open();
  await expect(playground.status).toContainText("engine.wasm.xz did not load");
  await page.unrouteAll({ behavior: "wait" });
  await playground.replace(returning(5));
  await expect(playground.results).toHaveText(["5 : i32"]);
});
