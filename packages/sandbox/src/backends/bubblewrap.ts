import { execFileSync } from "node:child_process";
import { closeSync, existsSync, readlinkSync, statSync } from "node:fs";
import type { Duplex } from "node:stream";
import { MEMORY_BACKED_DIRECTORIES, type ResourceLimits } from "@glassbox/runner-protocol";
import { isWithin, lstatIfExists, openNoFollow, tryOrDefault } from "@glassbox/system";
import { rgPath } from "@vscode/ripgrep";
import { createMounts, findMount, type Mount, omitRedundantMounts, SYSTEM_DIRECTORIES } from "../policies/mounts.ts";
import type { SandboxBackend } from "./backend.ts";
import { diagnoseOsSandbox } from "./diagnosis.ts";
import { buildNamespaceFlags, openSandboxNamespaces } from "./live-mounts.ts";
import { buildOverlayFlags } from "./overlays.ts";
import { spawnRunner } from "./spawn-runner.ts";

/** File permissions do not protect these when Glassbox runs as root. */
const ROOT_ONLY_PATHS = [
  "/etc/shadow",
  "/etc/shadow-",
  "/etc/gshadow",
  "/etc/gshadow-",
  "/etc/ssh",
  "/etc/ssl/private",
];

const ISOLATION_FLAGS = ["--unshare-all", "--unshare-user", "--die-with-parent", "--new-session", "--cap-drop", "ALL"];
const FIRST_INHERITED_DESCRIPTOR = 3;

/**
 * Lists the directories in a writable tmpfs that exist only to hold a mount point. They get a read-only tmpfs of their
 * own, because otherwise a write to a sibling of a workspace under /tmp would succeed and then be lost.
 */
function listPlaceholderDirectories(mounts: Mount[]): string[] {
  const directories = MEMORY_BACKED_DIRECTORIES.flatMap((base) =>
    mounts.flatMap(({ path }) =>
      path.startsWith(`${base}/`) ? `${base}/${path.slice(base.length).split("/")[1]}` : [],
    ),
  );
  return [...new Set(directories)].filter((directory) => !findMount(mounts, directory));
}

/** `inheritFile` opens a path, and returns the descriptor that bubblewrap has for it. */
function buildMountFlags(policyMounts: Mount[], inheritFile: (path: string) => number): string[] {
  const { symlinks = [], directories = [] } = Object.groupBy(SYSTEM_DIRECTORIES.filter(existsSync), (path) =>
    lstatIfExists(path)?.isSymbolicLink() ? "symlinks" : "directories",
  );
  const mounts = omitRedundantMounts([
    ...createMounts("read", directories),
    ...createMounts("hidden", ROOT_ONLY_PATHS.filter(existsSync)),
    // A path under a symbolic link such as /bin is already visible through the link's target.
    ...policyMounts.filter(({ path }) => !symlinks.some((symlink) => isWithin(symlink, path))),
  ]);
  const flags = symlinks.flatMap((path) => ["--symlink", readlinkSync(path), path]);
  const placeholders = listPlaceholderDirectories(mounts);
  flags.push(...placeholders.flatMap((path) => ["--tmpfs", path]));
  // These become read-only last, after the mount points inside them have been created.
  const remountedPaths = ["/", "/dev", ...placeholders];
  for (const [index, { path, access, source = path, overlay, linkTarget }] of mounts.entries()) {
    if (overlay) {
      flags.push(...buildOverlayFlags({ ...overlay, path }, overlay.mode));
    } else if (linkTarget) {
      flags.push("--symlink", linkTarget, path);
    } else if (access === "hidden" && statSync(path).isDirectory()) {
      flags.push("--tmpfs", path);
      remountedPaths.push(path);
    } else if (access === "hidden") {
      flags.push("--ro-bind", "/dev/null", path);
    } else if (access === "write" || findMount(mounts.slice(0, index), path)?.access !== "read") {
      // Binding by descriptor prevents a running command from replacing `source` with a symbolic link after the check.
      flags.push(access === "write" ? "--bind-fd" : "--ro-bind-fd", String(inheritFile(source)), path);
    }
  }
  return [...flags, ...remountedPaths.flatMap((path) => ["--remount-ro", path])];
}

/** `--size` is missing from the releases before 0.7 that distributions have patched to support `--bind-fd`. */
const detectSizeFlag = (): boolean =>
  // Starting the runner reports why bubblewrap cannot run.
  tryOrDefault(() => execFileSync("bwrap", ["--help"], { stdio: "pipe" }).includes("--size"), false);

export function createBubblewrapBackend(limits: ResourceLimits): SandboxBackend {
  let hasSizeFlag: boolean | undefined;
  return {
    name: "bubblewrap",
    isSandboxed: true,
    usesHostPrograms: true,
    canRemapPaths: true,
    canMountOverlays: true,
    ripgrepPath: rgPath,
    limits,
    diagnose: diagnoseOsSandbox,

    async start({ mounts, runnerPath }) {
      hasSizeFlag ??= detectSizeFlag();
      const sizeFlags = hasSizeFlag ? ["--size", String(limits.tempBytes)] : [];
      using openFiles = new DisposableStack();
      const descriptors: (number | "pipe")[] = ["pipe", "pipe"];
      const flags = [
        ...ISOLATION_FLAGS,
        ...buildNamespaceFlags(FIRST_INHERITED_DESCRIPTOR, FIRST_INHERITED_DESCRIPTOR + 1),
        ...["--proc", "/proc", "--dev", "/dev"],
        ...MEMORY_BACKED_DIRECTORIES.flatMap((path) => [...sizeFlags, "--tmpfs", path]),
        ...buildMountFlags(mounts, (path) => {
          descriptors.push(openFiles.adopt(openNoFollow(path), closeSync));
          return FIRST_INHERITED_DESCRIPTOR + descriptors.length - 1;
        }),
      ];
      const { pipes, ...runner } = await spawnRunner("bwrap", [...flags, "--", process.execPath, runnerPath], {
        env: { PATH: process.env.PATH },
        descriptors,
        kill: (child) => child.kill("SIGKILL"),
      });
      // Not awaited, so that the caller attaches its listeners to `runner.stream` before a failed start closes it.
      const namespaces = openSandboxNamespaces(...(pipes as [Duplex, Duplex]));
      void runner.exited.then(async () => (await namespaces)[Symbol.dispose]());
      return {
        ...runner,
        handshake: namespaces,
        addMounts: async (newMounts) => (await namespaces).addMounts(newMounts),
      };
    },
  };
}
