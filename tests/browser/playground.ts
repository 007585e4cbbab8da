// The page as a user handles it, and the runner to hold it against.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { test as base, type Download, expect, type Locator, type Page } from "@playwright/test";

export { expect };

/** What the runner prints. It throws unless the runner succeeds. */
export function runner(words: string[], input = ""): string {
  const program = process.env.ULPWISE_RUNNER ?? "runner";
  return execFileSync(program, words, { input, encoding: "utf8", stdio: "pipe" }).trim();
}

/** A program whose one result is `value`. */
export function returning(value: number): string {
  return `func.func @main() -> i32 {\n  %0 = arith.constant ${value} : i32\n  return %0 : i32\n}\n`;
}

/** A link to this state, made apart from the product. */
export function linkTo(state: object): string {
  return `./#v1.${deflateSync(JSON.stringify(state)).toString("base64url")}`;
}

export class Playground {
  readonly editor: Locator;
  readonly answer: Locator;
  readonly status: Locator;
  readonly results: Locator;
  readonly picker: Locator;
  readonly explanation: Locator;
  readonly inspector: Locator;

  constructor(readonly page: Page) {
    this.editor = page.getByRole("textbox", { name: "MLIR program" });
    this.answer = page.getByRole("tabpanel");
    this.status = this.answer.getByRole("status");
    this.results = this.answer.locator(".result");
    this.picker = page.getByLabel("Examples and drafts");
    this.explanation = page.getByRole("region", { name: "Explanation" });
    this.inspector = page.getByRole("region", { name: "Bit inspector" });
  }

  /** Loads the page afresh, at a link or with none. */
  async open(link = "./"): Promise<void> {
    await this.page.goto("about:blank");
    await this.page.goto(link);
    await expect(this.status).toBeVisible();
  }

  /** Opens an example by its title, and waits until all is said about it. */
  async example(label: string): Promise<void> {
    await this.open();
    await this.picker.selectOption({ label });
    await this.settle();
  }

  async settle(): Promise<void> {
    await expect(this.status).toHaveAttribute("aria-busy", "false");
  }

  async download(button: string): Promise<Download> {
    return (await Promise.all([this.page.waitForEvent("download"), this.click(button)]))[0];
  }

  /** Opens the page and writes a program in place of what is there. */
  async write(text: string): Promise<void> {
    await this.open();
    await this.replace(text);
  }

  async replace(text: string): Promise<void> {
    await this.editor.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
  }

  async paste(text: string): Promise<void> {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.page.keyboard.press("ControlOrMeta+v");
  }

  /** Drops files, given as names and texts. */
  async drop(files: Record<string, string>, target = this.editor): Promise<void> {
    const dataTransfer = await this.page.evaluateHandle((files) => {
      const transfer = new DataTransfer();
      for (const [name, text] of Object.entries(files)) transfer.items.add(new File([text], name));
      return transfer;
    }, files);
    await target.dispatchEvent("drop", { dataTransfer });
  }

  /** Gives these files to the chooser that a button opens. */
  async choose(button: string, paths: string[]): Promise<void> {
    const [chooser] = await Promise.all([
      this.page.waitForEvent("filechooser"),
      this.click(button),
    ]);
    await chooser.setFiles(paths);
  }

  /** Writes files to the test's folder, and chooses them with the Open button. */
  async openFiles(files: Record<string, string | Buffer>): Promise<void> {
    const paths = Object.entries(files).map(([name, contents]) => {
      const path = base.info().outputPath(name);
      writeFileSync(path, contents);
      return path;
    });
    await this.choose("Open", paths);
  }

  async pickDraft(title: string): Promise<void> {
    await this.picker.selectOption(await this.picker.getByText(title).getAttribute("value"));
  }

  async click(name: string): Promise<void> {
    await this.page.getByRole("button", { name, exact: true }).click();
  }

  async show(view: string): Promise<void> {
    await this.page.getByRole("tab", { name: view }).click();
  }

  /** What a button of the Share dialog puts on the clipboard. */
  async share(button = "Copy link"): Promise<string> {
    await this.settle();
    await this.click("Share");
    await this.click(button);
    await expect(this.page.getByRole("dialog")).toContainText("Copied");
    await this.click("Close");
    return this.page.evaluate(() => navigator.clipboard.readText());
  }
}

/** The stack trace of a saved page holds its whole script, as a `data:` URL. */
const brief = (text: string) => text.slice(0, 1000);

/** Every test also fails on a console error or a request to another server. */
export const test = base.extend<{ playground: Playground }>({
  playground: async ({ page, baseURL }, use) => {
    const complaints: string[] = [];
    page.on("console", (line) => line.type() === "error" && complaints.push(brief(line.text())));
    page.on("pageerror", (error) => complaints.push(String(error)));
    page.on("request", (request) => {
      const url = request.url();
      const isOwn = url.startsWith(baseURL ?? "") || /^(file|blob|data):/.test(url);
      if (!isOwn) complaints.push(`asked for ${url}`);
    });
    await use(new Playground(page));
    expect(complaints).toEqual([]);
  },
});
