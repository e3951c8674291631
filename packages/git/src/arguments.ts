import { posix } from "node:path";
import { AppError } from "@glassbox/protocol";
import type { RemoteOperation } from "@glassbox/runner-protocol";
import { parseFlags, splitWords } from "./flags.ts";

export interface GitInvocation {
  /** The directory that the `-C` options select. */
  cwd: string;
  /** The leading `-c` options that are safe without approval. */
  options: string[];
  /** The subcommand and its arguments. Any other global option stays in front, and is classified as unknown. */
  args: string[];
}

export const SAFE_CONFIG_OPTION = /^(user\.(name|email)|core\.quotepath|color\.\w+|commit\.gpgsign)=/i;

export function parseGitInvocation(input: string[]): GitInvocation {
  const args = input.slice(input[0] === "git" ? 1 : 0);
  const options: string[] = [];
  let cwd = ".";
  for (let [option, value = ""] = args; option; [option, value = ""] = args) {
    if (option === "-C") cwd = posix.isAbsolute(value) ? value : posix.join(cwd, value);
    else if (option === "-c" && SAFE_CONFIG_OPTION.test(value)) options.push(option, value);
    else if (option !== "--no-pager" && option !== "-P") break;
    args.splice(0, option === "-C" || option === "-c" ? 2 : 1);
  }
  if (!args.length || /\s/.test(args[0] ?? "")) throw new AppError("git_arguments_invalid");
  return { cwd, options, args };
}

const COMMON_FLAGS = "-q -v -f --quiet --verbose --force --tags --prune --dry-run";
const FETCH_FLAGS = splitWords(`${COMMON_FLAGS} -p -t --no-tags --depth --deepen --unshallow`);
const PUSH_FLAGS = splitWords(`${COMMON_FLAGS} -u -d -n --set-upstream --delete --all --follow-tags --force-with-lease
  --force-if-includes --atomic`);
const MERGE_FLAGS = splitWords(`-r --rebase --no-rebase --ff --no-ff --ff-only --no-edit --autostash
  --allow-unrelated-histories`);
const VALUE_FLAGS = ["--depth", "--deepen"];

const hasOnlyFlags = (rawFlag: string[], allowedFlags: string[]): boolean =>
  parseFlags(rawFlag, VALUE_FLAGS).flags.every((flag) => allowedFlags.includes(flag));

/**
 * Parses a push, fetch or pull, and returns undefined for any other subcommand. These run outside the sandbox, so a
 * flag that is not on their allow-list throws.
 */
export function parseRemoteOperation([action, ...args]: string[], cwd: string): RemoteOperation | undefined {
  if (action !== "push" && action !== "fetch" && action !== "pull") return undefined;
  const { rawFlags, operands, paths = [] } = parseFlags(args, VALUE_FLAGS);
  const mergeFlags = action === "pull" ? rawFlags.filter((flag) => hasOnlyFlags(flag, MERGE_FLAGS)) : [];
  const flags = rawFlags.filter((flag) => !mergeFlags.includes(flag));
  const allowedFlags = action === "push" ? PUSH_FLAGS : FETCH_FLAGS;
  const [rejectedFlag] = flags.find((flag) => !hasOnlyFlags(flag, allowedFlags)) ?? [];
  if (rejectedFlag) throw new AppError("git_flag_not_allowed", { action, flag: rejectedFlag, allowedFlags });
  const [remote, ...refspecs] = [...operands, ...paths];
  if (action === "pull" && (refspecs.length > 1 || /[:*]/.test(refspecs.join())))
    throw new AppError("git_pull_refspec_invalid");
  return { action, cwd, remote, refspecs, flags: flags.flat(), mergeFlags: mergeFlags.flat() };
}
