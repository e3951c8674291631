import { execFile } from "node:child_process";
import { promisify } from "node:util";

const QUERY_TIMEOUT_MS = 10_000;
/** Half of the maximum length of a string. */
const MAX_OUTPUT_BYTES = 256 << 20;

/**
 * Runs git on the host, and resolves to its stdout. Use it only for subcommands that run no program named
 * in a repository's config.
 */
export async function runHostGit(
  args: string[],
  gitDir?: string,
  { encoding = "utf8", timeoutMs = QUERY_TIMEOUT_MS }: { encoding?: BufferEncoding; timeoutMs?: number } = {},
): Promise<string> {
  // In a partial clone, git would otherwise run a fetch for an object that is missing.
  const env = { ...process.env, GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "" };
  const options = [...(gitDir ? [`--git-dir=${gitDir}`] : []), "-c", "core.fsmonitor=false"];
  const execOptions = { cwd: "/", timeout: timeoutMs, maxBuffer: MAX_OUTPUT_BYTES, env, encoding };
  return (await promisify(execFile)("git", [...options, ...args], execOptions)).stdout;
}

/** Like `runHostGit`, but resolves to "" if git fails, which is how it reports a missing value. */
export const queryGit = (args: string[], gitDir?: string): Promise<string> => runHostGit(args, gitDir).catch(() => "");
