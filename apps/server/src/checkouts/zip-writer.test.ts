import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { expect, test } from "vitest";
import { createZipWriter } from "./zip-writer.ts";

const MTIME_MS = 1_700_000_001_000;

/** Returns what Python's `zipfile` evaluates `expression` to, with the archive as `archive`. */
async function inspectZip(
  entries: [path: string, content: Buffer, mode: number][],
  expression: string,
): Promise<unknown> {
  const writer = createZipWriter();
  const parts: Buffer[] = [];
  for (const [path, content, mode] of entries)
    parts.push(...(await writer.encodeEntry(path, content, { mode, mtimeMs: path === "old" ? -5 : MTIME_MS })));
  const script = `import io, json, sys, zipfile
archive = zipfile.ZipFile(io.BytesIO(sys.stdin.buffer.read()))
print(json.dumps(${expression}))`;
  const input = Buffer.concat([...parts, writer.encodeEnd()]);
  return JSON.parse(execFileSync("python3", ["-c", script], { input, encoding: "utf8", maxBuffer: Infinity }));
}

test("another reader gets each entry's name, content and mode", async () => {
  const entries: [string, Buffer, number][] = [
    ["文档/run.sh", Buffer.from("echo hello\n".repeat(50_000)), 0o100755],
    ["random", randomBytes(1000), 0o100644],
    ["old", Buffer.alloc(0), 0o100600],
    ["link", Buffer.from("random"), 0o120777],
    ["empty/", Buffer.alloc(0), 0o40755],
  ];
  const expression = "[[i.filename, archive.read(i).hex(), i.external_attr >> 16] for i in archive.infolist()]";
  expect(await inspectZip(entries, expression)).toEqual(
    entries.map(([path, content, mode]) => [path, content.toString("hex"), mode]),
  );
});

test("an archive can have more than 65,535 entries", async () => {
  const entries = Array.from({ length: 65_540 }, (_, index): [string, Buffer, number] => [
    `${index}`,
    Buffer.alloc(0),
    0,
  ]);
  expect(await inspectZip(entries, '[len(archive.namelist()), archive.read("65539").hex()]')).toEqual([65_540, ""]);
});
