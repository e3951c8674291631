import { execFileSync } from "node:child_process";
import {
  chmodSync,
  chownSync,
  readdirSync,
  readlinkSync,
  renameSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { createTempDirectory } from "@glassbox/testing";
import { expect, test, vi } from "vitest";
import { copyTree } from "./tree-copy.ts";

test("copyTree keeps modes, times and links, and skips a FIFO", async () => {
  using directory = createTempDirectory();
  const { resolvePath } = directory;
  const largeContent = "x".repeat(2 ** 20 + 1);
  directory.writeFiles({ "source/脚本/run.sh": "echo\n", "source/large": largeContent });
  chmodSync(resolvePath("source/脚本/run.sh"), 0o750);
  utimesSync(resolvePath("source/脚本/run.sh"), 1000, 2000.5);
  symlinkSync("missing", resolvePath("source/link"));
  execFileSync("mkfifo", [resolvePath("source/fifo")]);
  await copyTree(resolvePath("source"), resolvePath("target"));
  expect(readdirSync(resolvePath("target")).sort()).toEqual(["large", "link", "脚本"]);
  expect(statSync(resolvePath("target/脚本/run.sh"))).toMatchObject({ mode: 0o100750, mtimeMs: 2_000_500 });
  expect(readlinkSync(resolvePath("target/link"))).toBe("missing");
  expect(directory.readText("target/large") === largeContent).toBe(true);
});

test.runIf(process.platform === "linux")("copyTree keeps a name that is not UTF-8", async () => {
  using directory = createTempDirectory();
  directory.writeFiles({ "source/a": "" });
  writeFileSync(Buffer.concat([Buffer.from(directory.resolvePath("source/")), Buffer.from([0xd6, 0xd0])]), "");
  await copyTree(directory.resolvePath("source"), directory.resolvePath("target"));
  expect(readdirSync(directory.resolvePath("target"), "latin1").sort()).toEqual(["a", "\xd6\xd0"]);
});

test("copyTree does not follow a link that replaces a directory during the copy", async () => {
  using directory = createTempDirectory();
  const { resolvePath } = directory;
  directory.writeFiles({ "source/child/a": "", "outside/b": "" });
  await copyTree(resolvePath("source"), resolvePath("target"), {
    selectAction() {
      renameSync(resolvePath("source/child"), resolvePath("moved"));
      symlinkSync("../outside", resolvePath("source/child"));
      return "copy";
    },
  });
  expect(readdirSync(resolvePath("target"))).toEqual([]);
});

test("copyTree reports each directory and small file with the stats of its copy", async () => {
  using directory = createTempDirectory();
  const { resolvePath } = directory;
  directory.writeFiles({ "source/é/shared.txt": "text", "source/large": "x".repeat(2 ** 20) });
  chmodSync(resolvePath("source/é/shared.txt"), 0o666);
  utimesSync(resolvePath("source/é/shared.txt"), 1000, 2000.5);
  const onCopied = vi.fn();
  await copyTree(resolvePath("source"), resolvePath("target"), { onCopied });
  const stats = statSync(resolvePath("target/é/shared.txt"));
  expect(onCopied.mock.calls).toEqual([
    ["\xc3\xa9/shared.txt", stats, Buffer.from("text")],
    ["\xc3\xa9", statSync(resolvePath("target/é"))],
  ]);
  expect(stats).toMatchObject({ mode: 0o100666, mtimeMs: 2_000_500 });
  expect(directory.readText("target/é/shared.txt")).toBe("text");
});

test.runIf(process.getuid?.() === 0).each([{}, { onCopied() {} }])(
  "root's copy of another user's file is its own if anyone can read it, and is never setuid (%#)",
  async (options) => {
    using directory = createTempDirectory();
    const { resolvePath } = directory;
    const modesByName = { public: 0o644, private: 0o600, setuid: 0o4755 };
    for (const [name, mode] of Object.entries(modesByName)) {
      directory.writeFiles({ [`source/${name}`]: "" });
      chownSync(resolvePath(`source/${name}`), 1234, 1234);
      chmodSync(resolvePath(`source/${name}`), mode);
    }
    await copyTree(resolvePath("source"), resolvePath("target"), options);
    expect(Object.keys(modesByName).map((name) => statSync(resolvePath(`target/${name}`)))).toMatchObject([
      { uid: 0, mode: 0o100644 },
      { uid: 1234, mode: 0o100600 },
      { uid: 0, mode: 0o100755 },
    ]);
  },
);
