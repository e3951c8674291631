// A replica under a policy: the policy's mounts decide what it sends and what it accepts.
import { createReplica, type Replica, type SyncReport, type WriteCheck } from "../mirror/replica.ts";
import type { Mount } from "../policies/mounts.ts";
import { type AccessTable, createAccessTable } from "./access-table.ts";
import type { MirrorClient } from "./mirror-client.ts";
import type { TreeSpec } from "./tree-specs.ts";

export interface PullOptions {
  isFull?: boolean;
  isDeferred?: WriteCheck;
  /** Selects changes to revert although the mounts allow them. */
  isReverted?: WriteCheck;
}

export interface SharedTree extends Disposable {
  replica: Replica;
  /** Sets the mounts that decide what is hidden, and a newer spec of the same roots. */
  configure(spec: TreeSpec, mounts: Mount[]): void;
  /** Sends the host's changes. Unless `isExact`, it misses those whose events have not been delivered yet. */
  pushChanges(isExact?: boolean): Promise<void>;
  /** Accepts the remote changes that `mounts` allow, and reverts the others. */
  pullChanges(mounts: Mount[], options?: PullOptions): Promise<SyncReport>;
}

interface SharedTreeOptions {
  client: MirrorClient;
  tempDirectory: string;
  onHostEvent(): void;
  chunkSource?: Replica;
}

export function createSharedTree(
  initialSpec: TreeSpec,
  { client, tempDirectory, onHostEvent, chunkSource }: SharedTreeOptions,
): SharedTree {
  let spec = initialSpec;
  let visibility: AccessTable | undefined;
  let needsFullScan = false;
  const isOmitted = (path: string): boolean => (visibility?.isHidden(path) ?? true) || Boolean(spec.isOmitted?.(path));
  const findSubstitute: TreeSpec["findSubstitute"] = (path, stats) => spec.findSubstitute?.(path, stats);
  const replica = createReplica({
    ...spec,
    isOmitted,
    findSubstitute,
    tempDirectory,
    chunkSource,
    onEvent: onHostEvent,
  });

  function takeFullScanRequest(): boolean {
    const isRequested = needsFullScan;
    needsFullScan = false;
    return isRequested;
  }

  return {
    replica,
    [Symbol.dispose]: replica[Symbol.dispose],

    configure(newSpec, mounts) {
      const table = createAccessTable(spec.root, spec.selectMounts?.(mounts) ?? mounts);
      const isSame = table.visibilityKey === visibility?.visibilityKey && newSpec.substituteKey === spec.substituteKey;
      if (visibility && !isSame) needsFullScan = true;
      [spec, visibility] = [newSpec, table];
    },

    pushChanges: (isExact) =>
      client.withMirror(async (mirror) => {
        if (!isExact && !needsFullScan && !replica.isStale(mirror)) return;
        const { error } = await replica.syncChanges(mirror, { isFull: takeFullScanRequest() });
        if (error) throw error;
      }),

    pullChanges(mounts, { isFull, isDeferred, isReverted } = {}) {
      const { isWritable } = createAccessTable(spec.root, mounts);
      return client.withMirror((mirror) =>
        replica.syncChanges(mirror, {
          isFull: takeFullScanRequest() || isFull,
          isDeferred,
          canWrite: (path, before, after) =>
            isWritable(path) &&
            !spec.isOmitted?.(path) &&
            !isReverted?.(path, before, after) &&
            (spec.canWrite?.(path, before, after) ?? true),
        }),
      );
    },
  };
}
