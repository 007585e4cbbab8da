// The page in Firefox and in WebKit: it works, and it gives the bits of the native `runner`.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { DIST, Host, release } from "../host";
import { linkTo, returning, runner } from "../playground";
import { type Driver, startFirefox, startWebKit } from "./drivers";
import { hotLoop, kernels } from "./programs";

const ROOT = join(import.meta.dirname, "../../..");
const read = (path: string) => readFileSync(join(ROOT, path), "utf8");

const BROWSERS = [
  ["Firefox", process.env.ULPWISE_FIREFOX, startFirefox],
  ["WebKit", process.env.ULPWISE_WEBKIT_DRIVER, startWebKit],
] as const;

/** It goes before the worker's script, and tells the page of each loop that is compiled. */
const PROBE = `WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(target, args) {
    const instance = new target(...args);
    if (instance.exports.run) new BroadcastChannel("compiled").postMessage(0);
    return instance;
  },
});`;

/** Runs in the page. Follows a link without loading the page again, and waits for its answer. */
async function follow(fragment: string): Promise<string> {
  const before = document.querySelector(".editors");
  location.hash = fragment;
  // A link opens in new editors. An explanation may still be on its way when a run has its digest.
  const isAnswered = () =>
    !before?.isConnected && document.querySelector("[data-testid=digest], [aria-busy=false]");
  while (!isAnswered()) await new Promise((resolve) => setTimeout(resolve, 5));
  return document.querySelector(".outcome")?.textContent ?? "";
}

for (const [name, program, start] of BROWSERS) {
  test.describe(name, () => {
    test.skip(!program, `${name} is not installed`);
    let browser: Driver;
    let host: Host;

    const shown = (selector = ".outcome") =>
      expect.poll(() =>
        browser.run((it) => document.querySelector(it)?.textContent ?? "", selector),
      );
    const load = async (url: string) => {
      await browser.goto("about:blank");
      await browser.goto(url);
      await shown("[role=status][aria-busy=false]").not.toBe("");
    };
    const open = (link: string) => browser.run(follow, new URL(link, host.url).hash);
    const expectSameBits = async (text: string, flags: string[] = []) => {
      const link = runner(["share", "-", "--engine=native", ...flags], text);
      expect(await open(link), text).toContain("the same bits that the link recorded");
    };

    test.beforeAll(async () => {
      host = await Host.serve();
      browser = await start(program ?? "");
      await load(host.url);
    });
    test.afterAll(async () => {
      host.close();
      await browser?.close();
    });

    test("kernels give the same bits", async () => {
      for (const type of ["f64", "f32", "f16", "bf16", "f8E4M3FN"]) {
        for (const input of ["--input=edge", "--input=normal"]) {
          await expectSameBits(kernels(type), [input, input]);
        }
      }
      await expectSameBits(read("examples/three-gpus.mlir"), ["--like=h100"]);
      await expectSameBits(read("examples/mx-outlier.mlir"));
    });

    test("every file test passes", async () => {
      test.slow();
      const files = readdirSync(join(ROOT, "tests/mlir"), { recursive: true, encoding: "utf8" });
      for (const file of files.filter((it) => it.endsWith(".mlir"))) {
        const link = linkTo({ text: read(`tests/mlir/${file}`), view: "test" });
        expect(await open(link), file).toMatch(/^[1-9][\d,]* passed, 0 failed/);
      }
    });

    test("the three guides reach their answers", async () => {
      const example = (file: string, more: object) =>
        open(linkTo({ text: read(`examples/${file}`), ...more }));
      expect(await example("bug-report.md", { view: "triage" })).toMatch(/^Miscompile/);
      expect(await example("guilty-pass.mlir", { view: "bisect" })).toContain(
        "is divide-by-constant",
      );
      await example("model-layers.mlir", { budget: "1e-4" });
      await shown().toContain("Keep block2 in f32");
    });

    test("links of past releases give the bits that they recorded", async () => {
      for (const file of ["ulpwise-link.txt", "0.2.0/link.txt"]) {
        const answer = await open(read(`tests/browser/released/${file}`));
        expect(answer).toContain("the same bits that the link recorded");
      }
    });

    test("typing runs the program, can be undone, and is kept as a draft", async () => {
      await open(linkTo({ text: returning(1) }));
      await browser.run(() => {
        const editor = document.querySelector(".editors .code")?.shadowRoot;
        editor?.querySelector<HTMLElement>(".cm-content")?.focus();
      });
      await browser.type("a", true);
      await browser.type("%a = arith.constant 42");
      await shown(".result").toBe("42 : i64");
      await browser.type("a", true);
      await browser.type("%b = arith.constant 7");
      await shown(".result").toBe("7 : i64");
      await browser.type("z", true);
      await shown(".result").toBe("42 : i64");
      await load(host.url);
      await shown(".result").toBe("42 : i64");
    });

    test("the page works offline", async () => {
      await browser.run(async () => void (await navigator.serviceWorker.ready));
      host.state = "down";
      try {
        await load(host.url + linkTo({ text: returning(5) }));
        await shown(".result").toBe("5 : i32");
      } finally {
        host.state = "up";
      }
    });

    test("hot loops are compiled, and give the same bits", async () => {
      const site = release("probed");
      const worker = "assets-probed/worker.js";
      site.set(worker, Buffer.from(PROBE + site.get(worker)));
      site.delete("service-worker.js");
      host.site = site;
      await load(host.url + linkTo({ text: returning(1) }));
      await browser.run(() => {
        const onmessage = () => (document.title = "compiled");
        Object.assign(window, {
          probe: Object.assign(new BroadcastChannel("compiled"), { onmessage }),
        });
      });
      for (const [type, int] of [
        ["f64", "i64"],
        ["f32", "i32"],
        ["f16", "i16"],
        ["bf16", "i16"],
        ["vector<8xf32>", "vector<8xi32>"],
      ] as const) {
        await browser.run(() => (document.title = "interpreted"));
        const seed = int.startsWith("vector") ? "iota" : "1";
        await expectSameBits(hotLoop(type, int), [`--input=${seed}`, "--input=25173"]);
        await shown("title").toBe("compiled");
      }
    });

    test("a saved page opens from disk", async () => {
      const path = test.info().outputPath("saved.html");
      runner(["share", "-", `--html=${path}`, `--dist=${DIST}`], returning(9));
      await load(pathToFileURL(path).href);
      await shown(".result").toBe("9 : i32");
    });
  });
}
