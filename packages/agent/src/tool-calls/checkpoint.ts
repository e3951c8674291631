import { type ChangedPaths, canAffectChecks } from "@glassbox/protocol";
import type { DeclaredWrites } from "@glassbox/runner-protocol";
import { raceSignal } from "race-signal";
import type { ChangeClaim, Tool, ToolResult } from "../tools/tool.ts";
import type { TurnContext } from "../turn.ts";

export interface CheckpointedResult extends ToolResult {
  /** What differs between the checkpoints before and after the call. */
  changed?: ChangedPaths;
  changesCode?: boolean;
  isFromRepository?: boolean;
}

export function buildClaim({ details, claim }: ToolResult): ChangeClaim {
  if (details?.kind !== "changes") return claim ?? {};
  const moves = details.files.flatMap(({ from, path }): [string, string][] => (from ? [[from, path]] : []));
  return { paths: [...details.files.map(({ path }) => path), ...moves.map(([from]) => from)], moves };
}

const omitClaim = ({ claim: _, ...result }: ToolResult): ToolResult => result;

/** Runs `execute`, which must not reject, so that the changes of the step that started at `seq` can be undone. */
export async function executeWithCheckpoint(
  turn: TurnContext,
  { tool, checkpoint, writes }: { tool: Tool; checkpoint: Tool["checkpoint"]; writes?: DeclaredWrites },
  seq: number,
  execute: () => Promise<ToolResult>,
): Promise<CheckpointedResult> {
  if (checkpoint === "none") return omitClaim(await execute());
  let hasStarted = false;
  const completion = turn.runWithCheckpoint(
    seq,
    checkpoint,
    async () => {
      hasStarted = true;
      const toolResult = await execute();
      return { toolResult, ...buildClaim(toolResult) };
    },
    writes,
  );
  // An abort does not wait for the first checkpoint of a large workspace, but it does wait for a call that has started.
  const { result, changed } = await raceSignal(completion, turn.signal).catch((error: unknown) =>
    hasStarted ? completion : Promise.reject(error),
  );
  const warning = changed.unkept
    ? `\nToo large for checkpoints, so this cannot be undone: ${changed.unkept.join(", ")}`
    : "";
  const toolResult = { ...omitClaim(result.toolResult), text: result.toolResult.text + warning };
  if (!changed.count && !changed.lost) return toolResult;
  const changesCode = !tool.preservesCode && canAffectChecks(changed);
  return { ...toolResult, changed, changesCode, isFromRepository: tool.writesFromRepository };
}
