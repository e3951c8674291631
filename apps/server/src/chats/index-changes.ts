// Finds the changes that a chat's git calls made to git's index only, of which checkpoints have no record.
import type { StoredEvent } from "@glassbox/protocol";
import type { Checkout } from "../checkouts/checkout.ts";
import { listIndexPathspecs } from "./git-calls.ts";

/** Paths are encoded. */
export interface IndexChanges {
  /** As by `git rm --cached`. */
  removedPaths: string[];
  /** As by `git add --chmod`. */
  modePaths: string[];
}

export async function listIndexChanges(
  { sandbox, root }: Checkout,
  events: readonly StoredEvent[],
  allowUnsandboxed: boolean,
): Promise<IndexChanges> {
  const listPaths = (kind: "removal" | "mode"): Promise<string[]> =>
    sandbox.commits.listIndexChanges({ kind, pathspecs: listIndexPathspecs(events, root, kind) }, allowUnsandboxed);
  return { removedPaths: await listPaths("removal"), modePaths: await listPaths("mode") };
}
