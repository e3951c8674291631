// Reports the syntax and type errors that a turn has caused, each one once, with the step after which it was found.
import type { ProjectSettings, StepDiagnostics } from "@glassbox/protocol";
import type { FileDiagnostic, RpcParams, RpcResult, SandboxClient } from "@glassbox/runner-protocol";
import type { ChatState } from "../state/chat-state.ts";
import { formatCount } from "../tools/listing.ts";
import type { Tool } from "../tools/tool.ts";
import type { ErrorReporter } from "../turn-result.ts";
import { formatProblems, subtractProblems } from "./problems.ts";

/** How long a step waits for all language servers together. The errors of a slower type check are reported with a later step. */
export const SERVER_TIMEOUT_MS = 1500;
const FINAL_TIMEOUT_MS = 30_000;
const MAX_STORED_PROBLEMS = 50;
const HEADINGS = { syntax: "Syntax error, new with your changes:", type: "Type errors, new with your changes:" };

interface DiagnosticsDependencies {
  workspace: Pick<SandboxClient, "getDiagnostics">;
  settings: Pick<ProjectSettings, "languageServers">;
  getState(): ChatState;
  signal: AbortSignal;
  reportError: ErrorReporter;
}

interface FinishedStep {
  checkpoint: Tool["checkpoint"];
  changedPaths: string[];
  /** Types are not checked in the middle of a series of file changes, where they are expected to be wrong. */
  isFollowedByFileChange: boolean;
  /** When the tool started, by `performance.now()`. */
  startedAt: number;
}

export interface DiagnosticsTracker {
  /** Returns the errors that have appeared or been resolved since the last report, or undefined if there are none. */
  reportStep(step: FinishedStep): Promise<{ text: string; diagnostics: StepDiagnostics } | undefined>;
  /** Waits for any running type check, and returns all of the turn's errors. `extraPaths` are checked too. */
  getOpenProblems(extraPaths?: string[]): Promise<FileDiagnostic[]>;
  /** The number of open errors according to the last report. */
  getReportedCount(): number;
}

function formatReport(newProblems: FileDiagnostic[], resolvedCount: number, remainingCount: number): string {
  const lines = (["syntax", "type"] as const).flatMap((kind) => {
    const problems = newProblems.filter((problem) => problem.kind === kind);
    return problems.length ? [HEADINGS[kind], ...formatProblems(problems)] : [];
  });
  const remainder = remainingCount ? ` Remaining: ${remainingCount}.` : "";
  if (resolvedCount) lines.push(`[Resolved: ${formatCount(resolvedCount, "earlier error")}.${remainder}]`);
  return lines.join("\n");
}

export function createDiagnosticsTracker(dependencies: DiagnosticsDependencies): DiagnosticsTracker {
  const { workspace, settings, getState, signal, reportError } = dependencies;
  let reportedProblems: FileDiagnostic[] = [];
  let isCheckPending = false;
  let offeredServer: string | undefined;

  /** A failed query reports no change, so that it does not fail the step, and is repeated with the next step. */
  async function queryDiagnostics(
    params: Omit<RpcParams["getDiagnostics"], "authorId">,
  ): Promise<RpcResult<"getDiagnostics">> {
    try {
      const authorId = getState().verification.turn.id;
      return await workspace.getDiagnostics({ authorId, servers: settings.languageServers, ...params }, { signal });
    } catch (error) {
      reportError(error, "getDiagnostics");
      return { problems: reportedProblems, pending: true };
    }
  }

  return {
    async reportStep({ checkpoint, changedPaths, isFollowedByFileChange, startedAt }) {
      const canChangeFiles = checkpoint !== "none";
      const isDue = checkpoint === "tool" || isCheckPending || (canChangeFiles && reportedProblems.length > 0);
      if (!isDue) return undefined;
      const includeTypes = !isFollowedByFileChange;
      // A file tool may already have waited for a server, as a rename does.
      const elapsedMs = checkpoint === "tool" ? Math.round(performance.now() - startedAt) : 0;
      const waitMs = includeTypes && canChangeFiles ? Math.max(1, SERVER_TIMEOUT_MS - elapsedMs) : 0;
      const { problems, pending, missingServer } = await queryDiagnostics({ includeTypes, waitMs });
      // While a check is pending, type errors in the files that this step changed predate the step.
      const currentProblems = problems.filter(
        ({ kind, path }) => kind === "syntax" || !pending || !changedPaths.includes(path),
      );
      const newProblems = subtractProblems(currentProblems, reportedProblems);
      const resolvedProblems = subtractProblems(reportedProblems, problems);
      const remainingProblems = subtractProblems(reportedProblems, resolvedProblems);
      reportedProblems = [...remainingProblems, ...newProblems];
      isCheckPending = pending;
      const offer = missingServer && missingServer !== offeredServer ? { missingServer } : undefined;
      offeredServer = missingServer;
      if (!newProblems.length && !resolvedProblems.length && !offer) return undefined;
      return {
        text: formatReport(newProblems, resolvedProblems.length, remainingProblems.length),
        diagnostics: { fresh: newProblems.slice(0, MAX_STORED_PROBLEMS), open: reportedProblems.length, ...offer },
      };
    },

    getReportedCount: () => reportedProblems.length,

    async getOpenProblems(extraPaths = []) {
      if (!isCheckPending && !reportedProblems.length && !extraPaths.length) return [];
      const params = { includeTypes: true, waitMs: FINAL_TIMEOUT_MS, waitForSlowCheck: true, extraPaths };
      return (await queryDiagnostics(params)).problems;
    },
  };
}
