// Mounts overlays with bubblewrap, which can do so without privileges from version 0.10 on Linux 5.11.
import { execFile } from "node:child_process";
import { statSync } from "node:fs";
import { rm } from "node:fs/promises";
import { dirname } from "node:path";
import { promisify } from "node:util";
import { type Mount, SYSTEM_DIRECTORIES } from "../policies/mounts.ts";
import { mountVerified, type Overlay } from "../source-tree.ts";

const MOUNT_POINT = "/overlay";

/** Only one mount may own an upper directory, so every other has it as its top lower directory. */
export function buildOverlayFlags(overlay: Overlay, mode: NonNullable<Mount["overlay"]>["mode"]): string[] {
  const { path, lowerDirectories, upperDirectory, workDirectory } = overlay;
  const sources = mode === "persistent" ? lowerDirectories : [...lowerDirectories, upperDirectory];
  const flagsByMode = {
    persistent: ["--overlay", upperDirectory, workDirectory],
    temporary: ["--tmp-overlay"],
    readOnly: ["--ro-overlay"],
  };
  return [...sources.flatMap((source) => ["--overlay-src", source]), ...flagsByMode[mode], path];
}

/** Runs `argv` in a sandbox that has the system directories, and what `flags` add. */
function runSandboxed(flags: string[], argv: string[]): Promise<unknown> {
  const systemFlags = SYSTEM_DIRECTORIES.flatMap((path) => ["--ro-bind-try", path, path]);
  const args = ["--unshare-all", "--unshare-user", "--die-with-parent", ...systemFlags, ...flags, "--", ...argv];
  return promisify(execFile)("bwrap", args, { env: { PATH: process.env.PATH, LC_ALL: "C" } });
}

/** The combinations of devices on which a mount has succeeded. An unmount syncs the upper file system, which is slow. */
const supportedDevices = new Set<string>();

/** Whether bubblewrap, the kernel and the file systems of `overlay` support it. */
export async function canMountOverlay(overlay: Overlay): Promise<boolean> {
  try {
    const devices = [...overlay.lowerDirectories, overlay.upperDirectory].map((path) => statSync(path).dev).join();
    if (!supportedDevices.has(devices))
      await runSandboxed(buildOverlayFlags({ ...overlay, path: MOUNT_POINT }, "persistent"), ["true"]);
    supportedDevices.add(devices);
    return true;
  } catch {
    return false;
  }
}

/** Copies what a command sees in `overlay` to the new directory `target`. `sourcePath` is that of its source tree. */
export async function copyOverlay(sourcePath: string, overlay: Overlay, target: string): Promise<void> {
  const parent = dirname(target);
  const flags = [...buildOverlayFlags({ ...overlay, path: MOUNT_POINT }, "readOnly"), "--bind", parent, parent];
  await mountVerified(
    sourcePath,
    [overlay],
    () => runSandboxed(flags, ["cp", "-a", MOUNT_POINT, target]),
    () => rm(target, { recursive: true, force: true }),
  );
}
