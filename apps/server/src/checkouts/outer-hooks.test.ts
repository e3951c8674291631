import { createTempDirectory } from "@glassbox/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { listOuterHookEntries } from "./outer-hooks.ts";

test("a settings file in the user's home is listed as unused only if it has hooks", () => {
  using directory = createTempDirectory();
  vi.stubEnv("HOME", directory.resolvePath("home"));
  onTestFinished(() => void vi.unstubAllEnvs());
  directory.writeFiles({
    "home/.claude/settings.json": JSON.stringify({ hooks: { Stop: [] } }),
    "home/.claude/settings.local.json": "{}",
    "project/a.txt": "",
  });
  expect(listOuterHookEntries(directory.resolvePath("project"))).toMatchObject([
    {
      path: directory.resolvePath("home/.claude/settings.json"),
      status: "unused",
      reason: { code: "hooks_outside_workspace" },
    },
  ]);
});
