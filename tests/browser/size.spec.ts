// Keeps the download from growing unnoticed.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { DIST } from "./host";
import { expect, test } from "./playground";

test("the site is at most 3 MB gzipped", () => {
  const entries = readdirSync(DIST, {
    recursive: true,
    withFileTypes: true,
  });
  const files = entries.filter((entry) => entry.isFile());
  const sizes = files.map(
    (file) => gzipSync(readFileSync(join(file.parentPath, file.name)), { level: 9 }).length,
  );
  const total = sizes.reduce((sum, size) => sum + size);
  console.log(
    `${total} bytes gzipped:`,
    files.map((file, at) => `${file.name} ${sizes[at]}`).join(", "),
  );
  expect(total).toBeLessThanOrEqual(3_000_000);
});
