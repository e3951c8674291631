import { execFile } from "node:child_process";
import { homedir, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { AppError } from "@glassbox/protocol";
import { rgPath } from "@vscode/ripgrep";
import { findMount, type Mount } from "../policies/mounts.ts";
import type { SandboxBackend } from "./backend.ts";
import { diagnoseOsSandbox } from "./diagnosis.ts";
import { spawnRunner } from "./spawn-runner.ts";

/** The directories with users' files and with other programs' temporary files. */
const PRIVATE_DIRECTORIES = ["/Users", "/Volumes", "/private/tmp", "/private/var/tmp"];
const KILL_DELAY_MS = 1000;

type FilesystemRules = Record<"denyRead" | "allowRead" | "allowWrite" | "denyWrite", string[]>;

/** Converts `mounts` to the sandbox runtime's rules, which allow reading every path that is not denied. */
export function toFilesystemRules(mounts: Mount[]): FilesystemRules {
  // The runtime interprets these characters as glob syntax.
  const unsupportedMount = mounts.find(({ path }) => /[[\]*?]/.test(path));
  if (unsupportedMount) throw new AppError("sandbox_path_unsupported", { path: unsupportedMount.path });
  const listPaths = (access: Mount["access"]): string[] =>
    mounts.filter((mount) => mount.access === access).map(({ path }) => path);
  const hasWritableParent = (path: string): boolean => findMount(mounts, dirname(path))?.access === "write";
  return {
    denyRead: [...PRIVATE_DIRECTORIES, homedir(), tmpdir(), ...listPaths("hidden")],
    allowRead: [...listPaths("read"), ...listPaths("write")],
    allowWrite: listPaths("write"),
    denyWrite: [...listPaths("read"), ...listPaths("hidden")].filter(hasWritableParent),
  };
}

export const seatbeltBackend: SandboxBackend = {
  name: "Seatbelt",
  isSandboxed: true,
  usesHostPrograms: true,
  canRemapPaths: false,
  ripgrepPath: rgPath,
  diagnose: diagnoseOsSandbox,

  async start({ mounts, runnerPath }) {
    const programDirectory = dirname(runnerPath);
    const request = JSON.stringify({ filesystem: toFilesystemRules(mounts), argv: [process.execPath, runnerPath] });
    const env = { PATH: process.env.PATH };
    const { stdout: command } = await promisify(execFile)(
      process.execPath,
      [join(programDirectory, "seatbelt-command.mjs"), request],
      { cwd: programDirectory, env, maxBuffer: Infinity },
    );
    return spawnRunner("bash", ["--norc", "-c", `exec ${command}`], {
      env,
      // macOS has no PID namespace, so the runner first gets SIGTERM, on which it kills its descendants.
      kill(child) {
        child.kill("SIGTERM");
        setTimeout(() => child.kill("SIGKILL"), KILL_DELAY_MS).unref();
      },
    });
  },
};
