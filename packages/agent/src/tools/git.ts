import { addSafetyFlags, classifyGitCommand, parseGitInvocation, parseRemoteOperation } from "@glassbox/git";
import { AppError, type GitApprovalReason } from "@glassbox/protocol";
import type { GitCommandSpec, RemoteOperation } from "@glassbox/runner-protocol";
import { z } from "zod";
import { type CommandDependencies, createExecution, type Execution } from "./command-execution.ts";
import { createCommandResult } from "./command-result.ts";
import { defineTool, type PreparedCall, type Tool } from "./tool.ts";

interface GitDependencies extends CommandDependencies {
  /** Returns the time up to which changes to the hook at `hookPath` predate the chat or have been approved. */
  getTrustedUntil(hookPath: string): number;
}

interface GitCall {
  cwd: string;
  /** The options that precede the subcommand. */
  options: string[];
  args: string[];
  isSandboxed: boolean;
  execution: Execution;
}

const inputSchema = z.object({
  args: z.array(z.string().max(40_000)).min(1).describe('Such as ["commit", "-m", "Add a form"]'),
});

async function isTrackedPath({ workspace }: GitDependencies, call: GitCall, path: string): Promise<boolean> {
  // Without a sandbox even this query would need approval, and the call itself asks for it anyway.
  if (!call.isSandboxed) return false;
  const { head, exitCode } = await workspace.runGit(
    { args: ["ls-files", "--", path], cwd: call.cwd, writeScope: "nothing" },
    { ...call.execution.options, onOutput: undefined },
  );
  if (exitCode !== 0) throw new AppError("git_ls_files_failed", { output: head.trim(), exitCode });
  return head !== "";
}

async function prepareRemoteOperation(
  { workspace, getTrustedUntil }: GitDependencies,
  { cwd, isSandboxed, execution }: GitCall,
  operation: RemoteOperation,
): Promise<PreparedCall> {
  const repository = await workspace.findRepository({ cwd });
  const reasons: GitApprovalReason[] = ["transfer"];
  if (operation.action === "pull" && repository?.extendsBeyondWorkspace) reasons.push("beyond");
  const hooks =
    operation.action === "pull" && isSandboxed && !reasons.includes("beyond") ? (repository?.hooks ?? []) : [];
  // The request for a pull shows its remote, so a changed hook is approved through a separate merge.
  const changedHook = hooks.find(({ path, changedAt }) => changedAt > getTrustedUntil(path));
  if (changedHook) throw new AppError("git_pull_hook_changed", { path: changedHook.path });
  let approvedDescription: string[] | undefined;
  return {
    permission: { kind: "git", isSandboxed, isReadOnly: false, reasons, untrustedHooks: [] },
    async completeRequest(request) {
      if (request.kind !== "git") return request;
      approvedDescription = await workspace.describeRemoteOperation(operation);
      return { ...request, facts: approvedDescription };
    },
    async execute() {
      const spec = { ...operation, approvedDescription, runsHooks: hooks.length > 0, allowUnsandboxed: !isSandboxed };
      const output = await workspace.runRemoteOperation(spec, execution.options);
      return { ...createCommandResult(output, execution), claim: { isCheckout: operation.action === "pull" } };
    },
  };
}

async function prepareLocalCommand(dependencies: GitDependencies, call: GitCall): Promise<PreparedCall> {
  const { workspace, getTrustedUntil } = dependencies;
  const { cwd, options, args, isSandboxed, execution } = call;
  const classification = await classifyGitCommand(args, (path) => isTrackedPath(dependencies, call, path));
  const isReadOnly = classification.writeScope === "nothing";
  const repository = isReadOnly ? undefined : await workspace.findRepository({ cwd });
  const writesOutsideWorkspace = Boolean(repository?.extendsBeyondWorkspace && classification.changesWorktree);
  const hooks = classification.writeScope === "repository" && !writesOutsideWorkspace ? (repository?.hooks ?? []) : [];

  let writeScope = classification.writeScope;
  if (writesOutsideWorkspace) writeScope = "tree";
  // With no hook to run, hooks are disabled, so that one created after this check does not run either.
  else if (writeScope === "repository" && !hooks.length) writeScope = "index";
  const spec: GitCommandSpec = {
    cwd,
    args: [...options, ...addSafetyFlags(args, classification)],
    writeScope,
    allowUnsandboxed: !isSandboxed,
  };
  return {
    permission: {
      kind: "git",
      isSandboxed,
      isReadOnly,
      reasons: writesOutsideWorkspace ? [...classification.reasons, "beyond"] : classification.reasons,
      untrustedHooks: hooks.filter(({ path, changedAt }) => changedAt > getTrustedUntil(path)),
    },
    isWriteProtected: () => isSandboxed && isReadOnly,
    execute: async (grant) => ({
      ...createCommandResult(await workspace.runGit(spec, execution.options), execution, grant),
      claim: { isCheckout: args[0] !== "commit" },
    }),
  };
}

export function createGitTool(dependencies: GitDependencies): Tool {
  return defineTool({
    name: "git",
    description:
      "Run git: the only way to change a repository. For a nested one start with -C directory. Discarding, rewriting, config, push, fetch and pull ask the user.",
    inputSchema,
    concurrency: "exclusive",
    checkpoint: "command",
    writesFromRepository: true,
    formatsBefore: ({ args }) => args.some((word) => word === "add" || word === "commit"),
    async prepare(input, context) {
      const invocation = parseGitInvocation(input.args);
      const operation = parseRemoteOperation(invocation.args, invocation.cwd);
      const isSandboxed = await dependencies.workspace.isSandboxed();
      const call = { ...invocation, isSandboxed, execution: createExecution(dependencies, context) };
      return operation
        ? prepareRemoteOperation(dependencies, call, operation)
        : prepareLocalCommand(dependencies, call);
    },
  });
}
