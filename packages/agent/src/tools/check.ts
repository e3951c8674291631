import { posix } from "node:path";
import { ECOSYSTEMS } from "@glassbox/ecosystems";
import {
  CheckKind,
  type CheckResult,
  type Problem,
  type ProjectSettings,
  type SandboxViolation,
  stripTerminalCodes,
} from "@glassbox/protocol";
import type { CommandResult, RpcResult, SandboxClient } from "@glassbox/runner-protocol";
import { z } from "zod";
import type { VerificationState } from "../state/verification.ts";
import { listFrameFileNames, parseProblems } from "../verification/parse-problems.ts";
import { formatProblems } from "../verification/problems.ts";
import { type Command, type CommandDependencies, prepareCommandSequence } from "./command-execution.ts";
import { createCommandResult, formatViolations, hasSucceeded } from "./command-result.ts";
import { defineFallbacks, formatUninstalledNote } from "./package-manager.ts";
import { defineTool, prepareFixedResult, type Tool } from "./tool.ts";

/** For each check. An automatic one delays the end of the turn, so it gets less time. */
const TIMEOUT_MS = 10 * 60_000;
const AUTOMATIC_TIMEOUT_MS = 60_000;
/** An automatic check that has finished within this time runs for the whole project, which can find more. */
const QUICK_CHECK_MS = 10_000;
const MAX_OUTPUT_LENGTH = 4000;
const COMMAND_NOT_FOUND_EXIT_CODE = 127;
const MAX_SOURCE_PATH_COUNT = 1000;
const SKIPPED_PATTERNS = ECOSYSTEMS.flatMap(({ outputFormats }) => outputFormats?.skipped ?? []);
const REDUNDANT_PATTERNS = ECOSYSTEMS.flatMap(({ outputFormats }) => outputFormats?.redundant ?? []);
const LIBRARY_FRAME_OR_BLANK_LINE =
  /^\s+(at )?.*(node:(internal|async_hooks)|node_modules\/).*:\d+\)?.*\n|^\s+at (java\.base\/|org\.(junit|gradle|apache\.maven)\.).*\n|^\s*\n/gm;
const OUTCOME_LABELS = { passed: "passed", failed: "FAILED", skipped: "skipped", timeout: "timed out" };
const MISSING_PROGRAM_HINT = "\nIf the missing program is a package, add_dependencies installs it by name.";
const NO_CHECKS_TEXT =
  "No type check, lint, tests or build were found, so nothing was checked. If the project has some, use run_command.";

type Check = Pick<CheckResult, "kind" | "folder" | "command" | "isScoped"> & {
  /** Runs if the scoped command finds no tests. */
  fallbackCommand?: string;
  prerequisite?: string;
};
type DiscoveredCheck = RpcResult<"findChecks">["checks"][number];

interface CheckDiscoveryDependencies {
  workspace: Pick<SandboxClient, "findChecks">;
  settings: ProjectSettings;
  getVerification(): VerificationState;
  /** Glassbox runs the checks at the end of a turn, without a call from the model. */
  isAutomatic: boolean;
}

const inputSchema = z.object({
  cwd: z.string().optional().describe("Default: the project that you changed"),
  only: CheckKind.optional(),
  paths: z.array(z.string().min(1)).max(100).optional().describe("Lint and test only these files"),
});

function toCheck({ scopedCommand, ...check }: DiscoveredCheck, prefersScoped: boolean): Check {
  return prefersScoped && scopedCommand ? { ...check, command: scopedCommand, isScoped: true } : check;
}

/** Returns the form in which `check` runs at the end of a turn, if any. */
function selectAutomaticCheck(check: DiscoveredCheck, verification: VerificationState): Check[] {
  const hasFailed = verification.hasFailedInTurn(check);
  if (check.kind === "build" && !hasFailed) return [];
  const durationMs = verification.getMinDurationMs(check);
  const isWithinTimeout = durationMs < AUTOMATIC_TIMEOUT_MS;
  const prefersComplete = isWithinTimeout && (hasFailed || (durationMs > 0 && durationMs < QUICK_CHECK_MS));
  const selected = toCheck(check, !prefersComplete);
  if (verification.getMinDurationMs(selected) >= AUTOMATIC_TIMEOUT_MS) return [];
  return [selected.isScoped && isWithinTimeout ? { ...selected, fallbackCommand: check.command } : selected];
}

/**
 * Finds the checks of `cwd`, or else of the projects that contain `paths` or that the turn has changed. An automatic run
 * is scoped to the changed files where possible, and omits checks that have never finished within its timeout. It omits
 * a build, which could disturb a running server, unless the turn has run it and it failed.
 */
export async function findChecks(
  { workspace, settings, getVerification, isAutomatic }: CheckDiscoveryDependencies,
  signal: AbortSignal,
  { cwd, only, paths: requestedPaths = [] }: z.infer<typeof inputSchema> = {},
): Promise<Omit<RpcResult<"findChecks">, "checks"> & { checks: Check[] }> {
  const verification = getVerification();
  const { changedCodePaths, uncheckedPaths } = verification.turn;
  const paths = requestedPaths.length ? requestedPaths : [...changedCodePaths.union(uncheckedPaths)];
  const hasPaths = requestedPaths.length > 0;
  const params = { cwd: cwd || undefined, paths, hasExplicitPaths: hasPaths, overrides: settings.checks };
  const result = await workspace.findChecks(params, { signal });
  const checks = result.checks
    .filter(({ kind }) => (only ? kind === only : !hasPaths || kind !== "build"))
    .flatMap((check) => (isAutomatic ? selectAutomaticCheck(check, verification) : toCheck(check, hasPaths)));
  return { ...result, checks };
}

export function formatCheckResult({
  kind,
  folder: directory,
  command,
  outcome,
  problems,
  output,
}: CheckResult): string {
  const lines = [
    `${kind} ${OUTCOME_LABELS[outcome]}: ${command}${directory ? ` (in ${directory})` : ""}`,
    ...formatProblems(problems),
  ];
  if (output && !problems.length) lines.push(output);
  // A failed test's location does not show its expected and actual values.
  else if (output && kind === "tests") lines.push(`Output:\n${output}`);
  return lines.join("\n");
}

function classifyOutcome(output: CommandResult, command: string): CheckResult["outcome"] {
  if (output.endReason === "timeout") return "timeout";
  const text = stripTerminalCodes(output.head);
  const isSkipped = SKIPPED_PATTERNS.some((pattern) => pattern.test(`${command}\n${text}`));
  if (output.exitCode === COMMAND_NOT_FOUND_EXIT_CODE || isSkipped) return "skipped";
  return hasSucceeded(output) ? "passed" : "failed";
}

function buildCheckCommand({ kind, folder: directory, command }: Check, isAutomatic: boolean): Command {
  return {
    argv: ["bash", "-c", defineFallbacks(command) + command],
    title: command,
    cwd: directory,
    // With CI set, test runners run once instead of watching. A build runs as a user would run it.
    env: kind === "build" ? {} : { CI: "1" },
    timeoutMs: isAutomatic ? AUTOMATIC_TIMEOUT_MS : TIMEOUT_MS,
  };
}

/** If `hasProblems` is false, a summary may be the only description of a failure, so it is kept. */
function trimOutput(text: string, root: string, hasProblems: boolean): string {
  return [LIBRARY_FRAME_OR_BLANK_LINE, ...(hasProblems ? REDUNDANT_PATTERNS : [])]
    .reduce((result, pattern) => result.replace(pattern, ""), text)
    .replace(new RegExp(`^(\\s+)${RegExp.escape(root)}/`, "gm"), "$1")
    .slice(-MAX_OUTPUT_LENGTH)
    .trimEnd()
    .toWellFormed();
}

async function createCheckResult(
  check: Check,
  output: CommandResult,
  { root, durationMs }: { root: string; durationMs: number },
  findProblems: (text: string) => Promise<Problem[]>,
): Promise<CheckResult> {
  const outcome = classifyOutcome(output, check.command);
  const result = { ...check, outcome, ms: durationMs, problems: [] };
  if (outcome === "passed") return result;
  const text = stripTerminalCodes(`${output.head}\n${output.tail}`);
  const problems = outcome === "failed" ? await findProblems(text) : [];
  const hint = output.exitCode === COMMAND_NOT_FOUND_EXIT_CODE ? MISSING_PROGRAM_HINT : "";
  return { ...result, problems, output: trimOutput(text, root, problems.length > 0) + hint };
}

/** Returns a skipped result for a build, or a check with a `prerequisite`, that would only repeat the type errors in `results`. */
function skipRedundantCheck(
  check: Check,
  prerequisite: string | undefined,
  results: CheckResult[],
): CheckResult | undefined {
  const failedTypeChecks = results.filter(
    (result) => result.kind === "types" && result.outcome === "failed" && result.folder === check.folder,
  );
  const isRedundant = failedTypeChecks.some(({ command }) =>
    prerequisite ? command === prerequisite : check.kind === "build",
  );
  if (!isRedundant) return undefined;
  return { ...check, outcome: "skipped", ms: 0, problems: [], output: "Fix the type errors first." };
}

/** Parses `output`, with the files in `directory` that it names only by a file's or a class's name. */
async function locateProblems(
  workspace: SandboxClient,
  output: string,
  { root, directory }: { root: string; directory: string },
  signal: AbortSignal,
): Promise<Problem[]> {
  const fileNames = new Set(listFrameFileNames(output));
  if (!fileNames.size) return parseProblems(output, root, directory);
  const path = directory || undefined;
  const glob = `**/{${[...fileNames].join()},}`;
  const { paths } = await workspace.listFiles({ path, glob, limit: MAX_SOURCE_PATH_COUNT }, { signal });
  const classNames = fileNames.difference(new Set(paths.map((sourcePath) => posix.basename(sourcePath))));
  const pattern = `\\b(class|interface|enum|record) (${[...classNames].join("|").replaceAll(".java", "")})\\b`;
  const search = classNames.size
    ? await workspace.searchText({ pattern, path, glob: "*.java" }, { signal })
    : undefined;
  return parseProblems(output, root, directory, paths, search?.files);
}

export function createCheckTool(dependencies: CommandDependencies & CheckDiscoveryDependencies): Tool {
  const { workspace, isAutomatic } = dependencies;
  return defineTool({
    name: "check",
    description:
      "Find and run the project's type check, lint, tests and build. Returns failures as file:line: message.",
    inputSchema,
    concurrency: "exclusive",
    checkpoint: "command",
    declareWrites: () => ({ paths: [], isBuild: true }),
    preservesCode: true,
    formatsBefore: () => !isAutomatic,
    async prepare(input, context) {
      const { signal } = context;
      const { root, checks, directory, uninstalledDirectories = [] } = await findChecks(dependencies, signal, input);
      const uninstalledNotes = uninstalledDirectories.map((path) => `${formatUninstalledNote(path)}.`);
      const isPartial = Boolean(input.only || input.paths?.length) || undefined;
      const details = { kind: "checks", folder: directory, isPartial } as const;
      if (!checks.length) {
        const summary = input.only
          ? `No check of the kind ${input.only} was found, so nothing was checked.`
          : NO_CHECKS_TEXT;
        return prepareFixedResult({
          text: [summary, ...uninstalledNotes].join("\n"),
          details: { ...details, checks: [] },
        });
      }
      const titles = checks.map(({ command }) => command);
      return prepareCommandSequence(dependencies, context, titles, async (runCommand, execution) => {
        const results: CheckResult[] = [];
        const violations: SandboxViolation[] = [];
        const queue = [...checks];
        for (const { fallbackCommand, prerequisite, ...check } of queue) {
          const skippedResult = skipRedundantCheck(check, prerequisite, results);
          if (skippedResult) {
            results.push(skippedResult);
            continue;
          }
          const startedAt = Date.now();
          const output = await runCommand(buildCheckCommand(check, isAutomatic));
          if (output.endReason === "stop") return createCommandResult(output, execution);
          if (output.running) await workspace.stopProcess({ id: output.id }, { signal });
          const result = await createCheckResult(check, output, { root, durationMs: Date.now() - startedAt }, (text) =>
            locateProblems(workspace, text, { root, directory: check.folder }, signal),
          );
          if (result.outcome === "skipped" && fallbackCommand) {
            queue.push({ kind: check.kind, folder: check.folder, command: fallbackCommand });
            continue;
          }
          if (result.outcome !== "passed" && uninstalledDirectories.includes(check.folder))
            result.output = `${result.output}\n${formatUninstalledNote(check.folder)}.`.trim();
          results.push(result);
          if (result.outcome !== "passed") violations.push(...output.blocked);
        }
        const lines = results.map(formatCheckResult);
        if (!isAutomatic && !input.only && !checks.some(({ kind }) => kind === "tests"))
          lines.push("No tests were run: none were found.");
        if (
          input.paths?.length &&
          results.some(({ kind, isScoped, outcome }) => kind !== "types" && !isScoped && outcome !== "skipped")
        )
          lines.push("A command that cannot be limited to paths ran for the whole project.");
        const blocked = violations.length ? violations : undefined;
        return {
          text: [...lines, ...formatViolations(violations, execution.hostDenials)].join("\n"),
          details: { ...details, checks: results, blocked },
        };
      });
    },
  });
}
