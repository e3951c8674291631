// Adapts the host and the paths of a sandbox to an isolated checkout whose runners are on another machine.
import { join } from "node:path";
import type { SandboxHost } from "../host.ts";
import { createIgnoreRules, type IgnoreRules } from "../ignore-rules.ts";
import type { SandboxOptions, SandboxPaths } from "../paths.ts";
import { REMOTE_PATHS } from "./layout.ts";
import { createRemoteRunners, type RemoteRunners } from "./remote-runners.ts";

interface SandboxSetup {
  host: SandboxHost;
  paths: SandboxPaths;
  ignoreRules: IgnoreRules;
  remote?: RemoteRunners;
}

export function selectSandboxSetup(host: SandboxHost, id: string, options: SandboxOptions): SandboxSetup {
  const { source } = options;
  if (!host.remote || !source) {
    const paths = host.createPaths(id, options);
    return { host, paths, ignoreRules: createIgnoreRules(paths) };
  }
  const paths: SandboxPaths = {
    ...host.createPaths(id, { ...options, sharedCacheDirectory: undefined }),
    // The empty mount point of a checkout that once ran locally stands for dependencies to install.
    source: {
      ...source,
      listOverlays: () => [],
      refreshOverlays: async () => [],
      flattenOverlays: async () => {},
      inspectOverlays() {},
    },
    getPnpmStoreMountPath: () => join(REMOTE_PATHS.home, "pnpm"),
    homeDirectory: REMOTE_PATHS.home,
  };
  const { name } = host.remote.backend;
  const backend: SandboxHost["backend"] = {
    name,
    isSandboxed: true,
    usesHostPrograms: false,
    canRemapPaths: true,
    ripgrepPath: "rg",
    diagnose: host.backend.diagnose,
    start: () => Promise.reject(new Error(`Only createRemoteRunners can start a runner of ${name}.`)),
  };
  const ignoreRules = createIgnoreRules(paths);
  return {
    host: { ...host, backend, firstSpawn: Promise.resolve() },
    paths,
    ignoreRules,
    remote: createRemoteRunners(host.remote, id, paths, source, ignoreRules),
  };
}
