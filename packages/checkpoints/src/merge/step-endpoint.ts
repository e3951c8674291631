import { decodePath } from "@glassbox/runner-protocol";
import { type MergeEndpoint, runTransaction } from "./endpoint.ts";

/** Runs `task`, which does not reject and changes `paths`, between the checkpoints of a step. */
type StepRunner = (paths: string[], task: () => Promise<void>) => Promise<void>;

/** Returns a view of `endpoint` whose changes belong to a step of a chat, and are undone with that step. */
export function withStepRecord(endpoint: MergeEndpoint, runStep: StepRunner): MergeEndpoint {
  return {
    ...endpoint,
    async applyChanges(_ownerId, changes, source) {
      let transaction: Promise<void> | undefined;
      await runStep([...changes.keys()].map(decodePath), async () => {
        transaction = runTransaction(endpoint.getRunner, changes, source);
        await Promise.allSettled([transaction]);
      });
      await transaction;
    },
  };
}
