// Adds mounts to a bubblewrap sandbox that is already running, so that its processes need not be restarted.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync } from "node:fs";
import type { Readable, Writable } from "node:stream";
import { text } from "node:stream/consumers";
import { tryOrDefault } from "@glassbox/system";
import type { Mount } from "../policies/mounts.ts";
import { findProgram } from "./system-packages.ts";

const MOUNT_TIMEOUT_MS = 10_000;
/**
 * Takes pairs of a source and a target. A bind is recursive so that it uncovers no hidden path. Both paths are resolved
 * inside the sandbox, so even if a command swaps one for a symbolic link, nothing outside becomes visible.
 */
const MOUNT_SCRIPT = `while [ $# -gt 0 ]; do
  if [ "$1" = /dev/null ] && [ -d "$2" ]; then mount -n -t tmpfs -o ro,nosuid,nodev tmpfs "$2"
  else mount -n --rbind -o ro,nosuid,nodev "$1" "$2"; fi || exit
  shift 2
done`;
/** Commands can write to none of these directories. */
const SYSTEM_PATH = "/usr/bin:/bin:/usr/sbin:/sbin";

export interface SandboxNamespaces extends Disposable {
  /** Makes each path read-only or hidden. Resolves to false if any mount failed. */
  addMounts(mounts: Mount[]): Promise<boolean>;
}

/**
 * With these flags, bubblewrap reports its child on `infoDescriptor`, and pauses its setup until `gateDescriptor` ends.
 * They must precede the tmpfs on /tmp, which covers the empty file.
 */
export const buildNamespaceFlags = (infoDescriptor: number, gateDescriptor: number): string[] => [
  ...["--info-fd", String(infoDescriptor)],
  ...["--file", String(gateDescriptor), "/tmp/gate"],
];

/**
 * Opens the namespaces during the pause. After it, bubblewrap moves a non-root user into a nested user namespace, which
 * has no right to mount. No process in the sandbox ever gets these descriptors.
 */
export async function openSandboxNamespaces(info: Readable, gate: Writable): Promise<SandboxNamespaces> {
  // The streams fail only if bubblewrap has exited, which the runner's client reports.
  gate.on("error", () => {});
  const pid = (await text(info).catch(() => "")).match(/"child-pid":\s*(\d+)/)?.[1];
  let descriptors = ["user", "mnt"].flatMap((name) => tryOrDefault(() => openSync(`/proc/${pid}/ns/${name}`, "r"), []));
  // Unlike `end`, this takes effect at once, even if the event loop is blocked next.
  gate.destroy();

  return {
    async addMounts(mounts) {
      const nsenterPath = findProgram("nsenter");
      if (!nsenterPath || descriptors.length < 2) return false;
      const paths = mounts.flatMap(({ path, access }) => [access === "hidden" ? "/dev/null" : path, path]);
      const flags = ["--user=/proc/self/fd/3", "--mount=/proc/self/fd/4", "--preserve-credentials"];
      const child = spawn(nsenterPath, [...flags, "/bin/sh", "-c", MOUNT_SCRIPT, "sh", ...paths], {
        env: { PATH: SYSTEM_PATH },
        stdio: ["ignore", "ignore", "ignore", ...descriptors],
        timeout: MOUNT_TIMEOUT_MS,
      });
      await Promise.allSettled([once(child, "exit")]);
      return child.exitCode === 0;
    },

    [Symbol.dispose]() {
      for (const descriptor of descriptors) closeSync(descriptor);
      descriptors = [];
    },
  };
}
