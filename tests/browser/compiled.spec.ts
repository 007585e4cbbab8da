// The worker compiles the loops that the engine hands it.

import { expect, runner, test } from "./playground";

const ITERATIONS = 2_000_000;

/** Iterates a hash, and stores each value at its counter in a buffer of `size` elements. */
function hashing(size: number): string {
  return `func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %count = arith.constant ${ITERATIONS} : index
  %prime = arith.constant 16777619 : i32
  %all = memref.alloc() : memref<${size}xi32>
  %last = scf.for %i = %c0 to %count step %c1 iter_args(%h = %prime) -> i32 {
    %int = arith.index_cast %i : index to i32
    %mixed = arith.xori %h, %int : i32
    %hash = arith.muli %mixed, %prime : i32
    memref.store %hash, %all[%i] : memref<${size}xi32>
    scf.yield %hash : i32
  }
  return %last : i32
}`;
}

test("a hot loop is compiled, and gives the right value", async ({ playground, page }) => {
  await playground.open();
  await playground.settle();
  for (const worker of page.workers()) {
    await worker.evaluate(() => {
      const counts = Object.assign(self, { instances: 0 });
      const construct = (target: typeof WebAssembly.Instance, args: unknown[]) => {
        const instance = Reflect.construct(target, args);
        counts.instances += 1;
        return instance;
      };
      Object.assign(WebAssembly, { Instance: new Proxy(WebAssembly.Instance, { construct }) });
    });
  }
  let hash = 16777619;
  for (let i = 0; i < ITERATIONS; i++) hash = Math.imul(hash ^ i, 16777619);
  await playground.replace(hashing(ITERATIONS));
  await expect(playground.results).toHaveText([`${hash} : i32`]);
  const counts = await Promise.all(
    page.workers().map((worker) => worker.evaluate(() => Reflect.get(self, "instances") ?? 0)),
  );
  expect(Math.max(...counts)).toBeGreaterThan(0);
  expect(runner(["run", "-"], hashing(ITERATIONS))).toContain(`${hash} : i32`);
});

test("a compiled loop that leaves its buffer names the iteration", async ({ playground }) => {
  await playground.write(hashing(ITERATIONS - 3));
  await expect(playground.answer).toContainText("out of bounds");
  await expect(playground.answer).toContainText(`${ITERATIONS - 3}`);
});
