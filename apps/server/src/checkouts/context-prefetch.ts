// Loads the slow parts of a new checkout's project context while its first checkpoint is stored.
import type { SandboxClient } from "@glassbox/runner-protocol";

export type PrefetchedOperations = Pick<SandboxClient, "describeEnvironment" | "buildRepositoryMap">;

/** Calls `operation` now. The returned function gives that result once, and then calls `operation` again. */
function prefetchOperation<Result>(
  operation: (params: Record<string, never>) => Promise<Result>,
): () => Promise<Result> {
  const results = [operation({})];
  // The caller that takes the result gets its error.
  results[0]?.catch(() => {});
  return () => results.pop() ?? operation({});
}

/** The results are current only until a step runs, so only the checkout's first turn may use them. */
export const prefetchContext = (client: PrefetchedOperations): PrefetchedOperations => ({
  describeEnvironment: prefetchOperation(client.describeEnvironment),
  buildRepositoryMap: prefetchOperation(client.buildRepositoryMap),
});
