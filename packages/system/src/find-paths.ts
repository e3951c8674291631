import { execFile } from "node:child_process";

/** The exit code of `find` when it could not read some directory. */
const PARTIAL_RESULT_EXIT_CODE = 1;

/** Runs `find` with `args`, which must include `-print0`, and returns the paths. Unreadable directories are skipped. */
export function findPaths(args: string[], env = process.env): Promise<string[]> {
  return new Promise((resolve, reject) => {
    execFile("find", args, { env, maxBuffer: Infinity }, (error, stdout) =>
      error && error.code !== PARTIAL_RESULT_EXIT_CODE ? reject(error) : resolve(stdout.split("\0").slice(0, -1)),
    );
  });
}
