import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createTempDirectory } from "@glassbox/testing";
import * as fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { createProgramArchive, EXTRACT_SCRIPT } from "./program-archive.ts";

test("EXTRACT_SCRIPT restores every file of an archive", async () => {
  const { resolvePath, remove } = createTempDirectory();
  onTestFinished(remove);
  const contents = await fc.sample(fc.uint8Array({ maxLength: 20_000, size: "max" }), { seed: 1, numRuns: 20 });
  const files = [new Uint8Array(), ...contents].map((content, index) => {
    writeFileSync(resolvePath(String(index)), content);
    return { name: `目录\n${index % 3}/"${index}"`, path: resolvePath(String(index)), content };
  });
  const archive = await createProgramArchive(Object.fromEntries(files.map(({ name, path }) => [name, path])));
  const args = ["-e", EXTRACT_SCRIPT, resolvePath("output"), String(archive.length)];
  execFileSync(process.execPath, args, { input: archive });
  for (const { name, content } of files) expect(readFileSync(resolvePath(`output/${name}`)).equals(content)).toBe(true);
});
