import { chmodSync } from "node:fs";
import type { SandboxStatus } from "@glassbox/protocol";
import { createTempDirectory } from "@glassbox/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { createSandboxHost } from "../host.ts";

/** Probes with a mock engine, which runs the container's command on this Node but reports `nodeVersion`. */
async function probeImage(nodeVersion: string): Promise<SandboxStatus> {
  using directory = createTempDirectory();
  directory.writeFiles({
    "bin/podman": `#!/bin/sh
      while [ "$1" != test-image ]; do shift; done; shift
      exec "${process.execPath}" --require "${directory.resolvePath("version.cjs")}" "$@"`,
    "version.cjs": `Object.defineProperty(process.versions, "node", { value: "${nodeVersion}" });`,
    "programs/runner.cjs": 'console.error("the runner was loaded"); process.exit(3);',
  });
  chmodSync(directory.resolvePath("bin/podman"), 0o755);
  vi.stubEnv("PATH", directory.resolvePath("bin"));
  onTestFinished(() => void vi.unstubAllEnvs());
  await using host = createSandboxHost({
    checkoutsDirectory: "/checkouts",
    choice: { engine: "podman", image: "test-image", memory: "1g", cpus: "1", maxProcesses: "64", flags: [] },
    stateDirectory: directory.resolvePath("state"),
    programDirectory: directory.resolvePath("programs"),
    searchPath: "",
    hiddenPaths: [],
    readOnlyPaths: [],
    getApiKeys: async () => [],
  });
  return await host.probe();
}

test("an image with an outdated Node is reported before the runner is loaded", async () => {
  expect(await probeImage("22.21.0")).toMatchObject({
    available: false,
    cause: { message: "The container image test-image has a Node.js older than 26." },
    hint: { code: "sandbox_hint_image_requirements" },
  });
});

test("a runner that exits during startup is reported with its exit status and stderr", async () => {
  expect(await probeImage("26.0.0")).toMatchObject({
    available: false,
    cause: { code: "sandbox_start_failed", message: expect.stringMatching(/exit status 3\): the runner was loaded$/) },
  });
});
