import type { ToolCall, TurnResult } from "@glassbox/protocol";
import { executeWithHooks, findHookStop, hasToolHooks } from "../hooks/run-hooks.ts";
import type { Tool } from "../tools/tool.ts";
import type { TurnContext } from "../turn.ts";
import { installMissingDependencies, needsDependencies } from "../verification/dependency-install.ts";
import { findTool } from "./parse.ts";

async function getConcurrency(turn: TurnContext, call: ToolCall): Promise<Tool["concurrency"]> {
  const concurrency = findTool(turn, call)?.concurrency ?? "exclusive";
  // A hook can change files, so a read that has one runs alone.
  return concurrency === "parallel" && (await hasToolHooks(turn, call)) ? "exclusive" : concurrency;
}

/** Groups consecutive calls that can run concurrently into one batch. Every other call is a batch of its own. */
async function groupIntoBatches(turn: TurnContext, calls: ToolCall[]): Promise<ToolCall[][]> {
  const batches: ToolCall[][] = [];
  let previous: Tool["concurrency"] | undefined;
  for (const call of calls) {
    const concurrency = await getConcurrency(turn, call);
    if (concurrency !== "exclusive" && concurrency === previous) batches.at(-1)?.push(call);
    else batches.push([call]);
    previous = concurrency;
  }
  return batches;
}

/**
 * Executes `calls` in order, running adjacent parallel ones concurrently. If a result diverges from the provider's
 * script, or a hook ends the turn, skips the remaining calls and returns the turn's result.
 */
export async function executeToolCalls(turn: TurnContext, calls: ToolCall[]): Promise<TurnResult | undefined> {
  for (const batch of await groupIntoBatches(turn, calls)) {
    if (turn.workspace.isRemote && batch.some(needsDependencies)) await installMissingDependencies(turn);
    const results = await Promise.all(batch.map((call) => executeWithHooks(turn, call)));
    const divergence = results.map((result) => turn.models.script?.findDivergence(result)).find(Boolean);
    const turnResult = divergence ?? findHookStop(turn);
    if (turnResult && !turn.signal.aborted) return turnResult;
  }
  turn.signal.throwIfAborted();
  return undefined;
}
