// One HTML file that holds a link and the whole playground, and opens from disk.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { DIST } from "./host";
import { expect, linkTo, returning, runner, test } from "./playground";

const DOUBLE = `// </script><!--
func.func @main(%a: f32) -> f32 {
  %sum = arith.addf %a, %a : f32
  return %sum : f32
}
`;

test("Share saves a page that works with no server, and saves itself again", async ({
  playground,
  page,
  context,
  baseURL,
}, info) => {
  const [first, second] = [info.outputPath("first.html"), info.outputPath("second.html")];
  const save = async (path: string) => {
    await playground.settle();
    await playground.click("Share");
    await (await playground.download("Save as HTML file")).saveAs(path);
  };
  await playground.open(linkTo({ text: DOUBLE, inputs: [{ spec: "21" }] }));
  await expect(playground.results).toHaveText(["42.0 : f32"]);
  await save(first);
  await expect(page.getByRole("dialog")).toContainText("an address on your own computer");
  expect(runner(["run", first])).toBe("42.0 : f32");

  await context.setOffline(true);
  await playground.open(pathToFileURL(first).href);
  await expect(playground.results).toHaveText(["42.0 : f32"]);
  await expect(playground.answer).toContainText("the same bits that the link recorded");
  await page.getByLabel("Argument 0").fill("4");
  await expect(playground.results).toHaveText(["8.0 : f32"]);
  await save(second);
  // A link from a saved page names the site that it came from, and not a path on the disk.
  expect(await page.getByLabel("Link", { exact: true }).inputValue()).toContain(`${baseURL}#v1.`);

  await page.getByRole("dialog").press("Escape");
  await page.getByLabel("Argument 0").fill("5");
  await playground.open(pathToFileURL(second).href);
  await expect(playground.results).toHaveText(["8.0 : f32"]);
});

test("the runner saves such a page, and the site opens it as a file", async ({
  playground,
  page,
}, info) => {
  const path = info.outputPath("bug.html");
  const flags = [`--html=${path}`, `--dist=${DIST}`, "--base-url=https://example.org/u/"];
  runner(["share", "-", ...flags], returning(7));
  await playground.open(pathToFileURL(path).href);
  await expect(playground.results).toHaveText(["7 : i32"]);
  await playground.click("Share");
  await expect(page.getByLabel("Link", { exact: true })).toHaveValue(/^https:..example.org.u.#v1/);
  await expect(page.getByRole("dialog")).not.toContainText("your own computer");

  await playground.open();
  await playground.drop({ "bug.html": readFileSync(path, "utf8") });
  await expect(playground.results).toHaveText(["7 : i32"]);
});
