// Finds the files that running processes are writing. The host sees the user's processes and those of a local sandbox.
import { lstatSync, readdirSync, readlinkSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { HAS_PROC_FILESYSTEM, listAllPids } from "./process-tree.ts";
import { tryOrDefault } from "./try-or-default.ts";

/** The permissions of a link in /proc/PID/fd show the mode in which the file was opened. */
const OPEN_FOR_WRITING = 0o200;

/** Returns paths relative to `root`, with one character for each byte. Without /proc, it finds none. */
export async function listOpenFiles(root: string): Promise<Set<string>> {
  const prefix = Buffer.from(`${root}/`).toString("latin1");
  const paths = new Set<string>();
  for (const pid of HAS_PROC_FILESYSTEM ? listAllPids() : []) {
    // A process can belong to another user, and it can exit or close a file at any moment.
    for (const descriptor of tryOrDefault(() => readdirSync(`/proc/${pid}/fd`), [])) {
      const link = `/proc/${pid}/fd/${descriptor}`;
      const target = tryOrDefault(() => readlinkSync(link, "latin1"), "");
      if (target.startsWith(prefix) && tryOrDefault(() => lstatSync(link).mode, 0) & OPEN_FOR_WRITING)
        paths.add(target.slice(prefix.length));
    }
    // A desktop has tens of thousands of descriptors, and other chats must not wait for all of them.
    await setImmediate();
  }
  return paths;
}
