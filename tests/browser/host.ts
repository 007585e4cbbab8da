// A web server that a test controls: what it serves, how fast, and whether it answers at all.

import { readdirSync, readFileSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";

export const DIST = join(import.meta.dirname, "../../dist");

/** Each file of a site by its path. */
export type Site = Map<string, Buffer>;

/** The built site. With a `name`, it is another release, whose folder is `assets-NAME`. */
export function release(name?: string): Site {
  const built = readdirSync(DIST).find((entry) => entry.startsWith("assets-")) ?? "";
  const folder = name ? `assets-${name}` : built;
  const site: Site = new Map();
  for (const file of readdirSync(join(DIST, built))) {
    site.set(`${folder}/${file}`, readFileSync(join(DIST, built, file)));
  }
  for (const file of ["index.html", "service-worker.js"]) {
    site.set(file, Buffer.from(readFileSync(join(DIST, file), "utf8").replaceAll(built, folder)));
  }
  return site;
}

const BASE = "/some/path/";
const MEDIA_TYPES: Record<string, string> = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

export class Host {
  /** `down` cuts each connection, `silent` never answers, and `failing` gives status 503. */
  state: "up" | "down" | "silent" | "failing" = "up";
  /** All responses share this line. */
  line = { bitsPerSecond: Infinity, roundTripMs: 0 };
  /** The path of each file that was sent. */
  readonly sent: string[] = [];
  /** When the line will have carried all that it was given. */
  #freeAt = 0;

  readonly #server = createServer((request, response) => {
    if (this.state === "down") response.destroy();
    if (this.state === "failing") response.writeHead(503).end();
    if (this.state === "up") this.#send(request.url?.slice(BASE.length) || "index.html", response);
  });

  private constructor(public site: Site) {}

  static async serve(site = release()): Promise<Host> {
    const host = new Host(site);
    await new Promise<void>((resolve) => host.#server.listen(0, "127.0.0.1", resolve));
    return host;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}${BASE}`;
  }

  close(): void {
    this.#server.close().closeAllConnections();
  }

  /** Like a host of static pages, it compresses text, and has nothing cached without asking. */
  async #send(path: string, response: ServerResponse): Promise<void> {
    const [file, type] = [this.site.get(path), MEDIA_TYPES[extname(path)]];
    if (!file) return void response.writeHead(404).end();
    this.sent.push(path);
    const body = type ? gzipSync(file) : file;
    await sleep(this.line.roundTripMs);
    response.writeHead(200, {
      "Cache-Control": "max-age=0",
      "Content-Length": body.length,
      ...(type && { "Content-Type": type, "Content-Encoding": "gzip" }),
    });
    const PIECE = 32_000;
    for (let start = 0; start < body.length; start += PIECE) {
      const piece = body.subarray(start, start + PIECE);
      const duration = (piece.length * 8000) / this.line.bitsPerSecond;
      this.#freeAt = Math.max(this.#freeAt, performance.now()) + duration;
      if (duration > 0) await sleep(this.#freeAt - performance.now());
      response.write(piece);
    }
    response.end();
  }
}
