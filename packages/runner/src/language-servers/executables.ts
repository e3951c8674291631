import { execFile } from "node:child_process";
import { accessSync, constants } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { promisify } from "node:util";
import { LANGUAGE_SERVER_DIRECTORY } from "@glassbox/protocol";
import { tryOrDefault } from "@glassbox/system";
import { wrapWithCloseScript } from "../terminals/descriptors.ts";
import type { ServerLaunch } from "./definitions/definition.ts";

const PROBE_TIMEOUT_MS = 10_000;

/** Resolves to the absolute path of the program of `launch`, or to undefined if it is not installed. */
export type ExecutableFinder = (launch: ServerLaunch, probeArgs?: string[]) => Promise<string | undefined>;

const isExecutable = (path: string): boolean =>
  tryOrDefault(() => accessSync(path, constants.X_OK) === undefined, false);

export function createExecutableFinder(): ExecutableFinder {
  const probeResults = new Map<string, Promise<boolean>>();

  return async ({ command: [program = ""], directory, env = {} }, probeArgs) => {
    const installDirectory = join(env.HOME ?? "/", LANGUAGE_SERVER_DIRECTORY, "bin");
    const searchPath = program.includes("/") ? [""] : [installDirectory, ...(env.PATH?.split(delimiter) ?? [])];
    for (const path of searchPath.map((parent) => resolve(directory, parent, program)).filter(isExecutable)) {
      if (!probeArgs) return path;
      const isUsable = probeResults.getOrInsertComputed(path, () =>
        promisify(execFile)(...wrapWithCloseScript(path, probeArgs), { cwd: "/", env, timeout: PROBE_TIMEOUT_MS }).then(
          () => true,
          () => false,
        ),
      );
      if (await isUsable) return path;
    }
    return undefined;
  };
}
