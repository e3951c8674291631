import { execFile } from "node:child_process";
import { chmodSync } from "node:fs";
import { promisify } from "node:util";
import { LANGUAGE_SERVER_INSTALLERS } from "@glassbox/protocol";
import { createTempDirectory } from "@glassbox/testing";
import { expect, test } from "vitest";

test.each([
  ["1.100.1", "1.100.1"],
  ["1.101.0-beta.3", "1.101.0-beta.3"],
  ["1.102.0-nightly", "nightly"],
])("with rustc %s, rust-analyzer is installed from the toolchain %s", async (version, toolchain) => {
  using directory = createTempDirectory();
  directory.writeFiles({
    "bin/rustc": `#!/bin/sh\necho 'rustc ${version} (20ddd0171 2026-11-25)'\n`,
    "bin/rustup": '#!/bin/sh\necho "$@"\n',
  });
  for (const name of ["rustc", "rustup"]) chmodSync(directory.resolvePath(`bin/${name}`), 0o755);
  const { stdout } = await promisify(execFile)(
    "bash",
    // With a socket as its input, bash would read `~/.bashrc`, which can put the real rustup first on `PATH`.
    ["--norc", "-e", "-c", LANGUAGE_SERVER_INSTALLERS["rust-analyzer"].script],
    {
      cwd: directory.root,
      env: { PATH: `${directory.resolvePath("bin")}:/usr/bin:/bin` },
    },
  );
  expect(stdout).toContain(`toolchain install ${toolchain} `);
});
