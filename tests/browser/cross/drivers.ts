// Firefox and WebKitGTK as they are installed, behind the few WebDriver commands that the tests
// need. Playwright supports only its own builds of the two.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "@playwright/test";

/** Each command's name in Marionette, and its path over HTTP. */
const PATHS = { Navigate: "url", ExecuteScript: "execute/sync", PerformActions: "actions" };
const CAPABILITIES = { timeouts: { script: 60_000 } };
/** The key of shortcuts: Command on a Mac, and otherwise Control. */
const CONTROL = process.platform === "darwin" ? "\uE03D" : "\uE009";

export class Driver {
  constructor(
    private readonly send: (command: keyof typeof PATHS, body: object) => Promise<unknown>,
    readonly close: () => Promise<void>,
  ) {}

  async goto(url: string): Promise<void> {
    await this.send("Navigate", { url });
  }

  /** Calls `script` in the page. Its argument and its result must be JSON. */
  async run<A, R>(script: (argument: A) => R | Promise<R>, argument?: A): Promise<R> {
    const body = { script: `return (${script})(arguments[0])`, args: [argument] };
    return (await this.send("ExecuteScript", body)) as R;
  }

  /** Types into what has the focus, with Control held down if `control` is set. */
  async type(keys: string, control = false): Promise<void> {
    const press = (value: string, during: object[] = []) => [
      { type: "keyDown", value },
      ...during,
      { type: "keyUp", value },
    ];
    const typing = [...keys].flatMap((key) => press(key));
    const actions = control ? press(CONTROL, typing) : typing;
    await this.send("PerformActions", { actions: [{ type: "key", id: "keyboard", actions }] });
  }
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

const newFolder = () => mkdtempSync(join(tmpdir(), "ulpwise-browser-"));

/**
 * Starts a program that listens on `port` and keeps its files in `folder`. Gives a function that
 * ends it and all that it started, and removes the folder.
 */
async function launch(program: string, words: string[], port: number, folder: string) {
  const env = { ...process.env, TMPDIR: folder };
  const group = spawn(program, words, { env, detached: true, stdio: ["ignore", "ignore", "pipe"] });
  let complaints = "";
  group.stderr.on("data", (text) => (complaints += text));
  await once(group, "spawn");
  const exited = once(group, "exit");
  const kill = () => void (group.pid && group.exitCode === null && process.kill(-group.pid));
  process.once("exit", kill);
  const knock = async () => {
    const socket = connect(port, "127.0.0.1");
    await once(socket, "connect");
    socket.destroy();
  };
  await expect(knock)
    .toPass({ timeout: 60_000 })
    .catch(() => Promise.reject(new Error(`${program} did not start:\n${complaints}`)));
  return async () => {
    process.off("exit", kill);
    kill();
    await exited;
    rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
  };
}

/** Marionette's messages are JSON, each after its length in bytes and a colon. */
async function* messages(stream: AsyncIterable<Buffer>) {
  let pending = Buffer.alloc(0);
  for await (const chunk of stream) {
    pending = Buffer.concat([pending, chunk]);
    const start = pending.indexOf(":") + 1;
    const end = start + Number.parseInt(pending.toString("latin1", 0, start), 10);
    // The next message comes only after the next command.
    if (pending.length >= end) {
      yield JSON.parse(pending.toString("utf8", start, end));
      pending = pending.subarray(end);
    }
  }
}

/** Firefox takes WebDriver's commands by Marionette, its own protocol, and so needs no driver. */
export async function startFirefox(program: string): Promise<Driver> {
  const [port, profile] = [await freePort(), newFolder()];
  writeFileSync(join(profile, "user.js"), `user_pref("marionette.port", ${port});`);
  const words = ["--headless", "--marionette", "--no-remote", "--profile", profile];
  const end = await launch(program, words, port, profile);
  const socket = connect(port, "127.0.0.1");
  const replies = messages(socket);
  // It greets first.
  await replies.next();
  const send = async (command: string, body: object) => {
    const json = JSON.stringify([0, 0, `WebDriver:${command}`, body]);
    socket.write(`${Buffer.byteLength(json)}:${json}`);
    const [, , error, result] = (await replies.next()).value ?? [1, 0, { message: "Firefox quit" }];
    if (error) throw new Error(error.message);
    return result?.value;
  };
  await send("NewSession", CAPABILITIES);
  return new Driver(send, () => {
    socket.destroy();
    return end();
  });
}

/** WebKitGTK has a driver that speaks HTTP, and needs a display. */
export async function startWebKit(program: string): Promise<Driver> {
  const port = await freePort();
  // Drawing through a software OpenGL would take most of the time.
  const settings = ["WEBKIT_DISABLE_COMPOSITING_MODE=1", "GDK_BACKEND=x11"];
  const words = ["--auto-servernum", "env", ...settings, program, `--port=${port}`];
  const end = await launch("xvfb-run", words, port, newFolder());
  const post = async (path: string, body: object) => {
    const url = `http://127.0.0.1:${port}/${path}`;
    const response = await fetch(url, { method: "POST", body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  const { sessionId } = await post("session", { capabilities: { alwaysMatch: CAPABILITIES } });
  return new Driver((command, body) => post(`session/${sessionId}/${PATHS[command]}`, body), end);
}
