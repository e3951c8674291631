// Only macOS runs this bundle otherwise. packages/sandbox/src/backends/seatbelt.test.ts checks the profile's rules.
import { execFileSync } from "node:child_process";
import { createTempDirectory } from "@glassbox/testing";
import { expect, test } from "./support/fixtures.ts";
import { REPOSITORY_ROOT } from "./support/test-env.ts";

const MOCK_MACOS = 'data:text/javascript,Object.defineProperty(process, "platform", { value: "darwin" })';

test("the bundled Seatbelt generator prints a sandbox-exec command", () => {
  using directory = createTempDirectory();
  const { root } = directory;
  const filesystem = { denyRead: [], allowRead: [root], allowWrite: [root], denyWrite: [] };
  const request = JSON.stringify({ filesystem, argv: ["node", "runner.mjs"] });
  const args = ["--import", MOCK_MACOS, `${REPOSITORY_ROOT}dist/sandbox/seatbelt-command.mjs`, request];
  const command = execFileSync(process.execPath, args, { cwd: root, encoding: "utf8" });
  expect(command).toMatch(/sandbox-exec.*\(deny default/s);
  expect(command).toContain(`subpath "${root}"`);
});
