// The sandbox grants of each workspace. They are saved in the store, which no sandbox can reach.
import { AppError, type SandboxGrant, type WorkspaceSummary } from "@glassbox/protocol";
import type { Store } from "@glassbox/store";
import pLimit from "p-limit";
import type { AppEvents } from "../app-events.ts";
import { assertPortAvailable, normalizeGrant } from "./grant-validation.ts";
import { removeFromSearchPath } from "./search-path.ts";

type DirectoryChangeListener = (workspaceId: string) => Promise<void>;

/** `list`, `add` and `revoke` resolve to all of the workspace's grants. */
export interface GrantService {
  list(workspace: WorkspaceSummary): Promise<SandboxGrant[]>;
  /** Does nothing if the grant exists. */
  add(workspace: WorkspaceSummary, grant: SandboxGrant): Promise<SandboxGrant[]>;
  revoke(workspace: WorkspaceSummary, grant: SandboxGrant): Promise<SandboxGrant[]>;
  /** The synchronous form of `list`, for a workspace whose grants have been listed before. */
  getCached(workspaceId: string): SandboxGrant[];
  /** `add` and `revoke` wait for `listener` when they change a directory grant. */
  onDirectoryChange(listener: DirectoryChangeListener): void;
}

const isSameGrant = (a: SandboxGrant, b: SandboxGrant): boolean => a.kind === b.kind && a.value === b.value;

export function createGrantService(store: Pick<Store, "settings">, home: string, events: AppEvents): GrantService {
  const cache = new Map<string, SandboxGrant[]>();
  const listeners: DirectoryChangeListener[] = [];
  const mutex = pLimit(1);

  const getCached = (workspaceId: string): SandboxGrant[] => cache.get(workspaceId) ?? [];
  const hasGrant = (workspaceId: string, grant: SandboxGrant): boolean =>
    getCached(workspaceId).some((existing) => isSameGrant(existing, grant));

  function cacheGrants(workspaceId: string, grants: SandboxGrant[]): void {
    cache.set(workspaceId, grants);
    removeFromSearchPath(grants.filter(({ kind }) => kind === "writable-folder").map(({ value }) => value));
  }

  async function listGrants({ id }: WorkspaceSummary): Promise<SandboxGrant[]> {
    const grants = cache.get(id) ?? (await store.settings.get(`doors:${id}`)) ?? [];
    // A concurrent call may have loaded and changed the grants during the read.
    if (!cache.has(id)) cacheGrants(id, grants);
    return getCached(id);
  }

  /** An existing grant is not validated again, so it can be revoked after its directory or variable is gone. */
  async function resolveGrant(workspace: WorkspaceSummary, input: SandboxGrant): Promise<SandboxGrant> {
    await listGrants(workspace);
    return hasGrant(workspace.id, input) ? input : normalizeGrant(input, workspace.path, home);
  }

  async function saveGrants(workspaceId: string, grants: SandboxGrant[], { kind }: SandboxGrant): Promise<void> {
    cacheGrants(workspaceId, grants);
    await mutex(() => store.settings.set(`doors:${workspaceId}`, getCached(workspaceId)));
    events.emit("overview");
    if (kind === "folder" || kind === "writable-folder")
      await Promise.all(listeners.map((listener) => listener(workspaceId)));
  }

  return {
    list: listGrants,
    getCached,

    async add(workspace, input) {
      const grant = await resolveGrant(workspace, input);
      if (!hasGrant(workspace.id, grant)) {
        assertPortAvailable(grant, getCached(workspace.id));
        await saveGrants(workspace.id, [...getCached(workspace.id), grant], grant);
      }
      return getCached(workspace.id);
    },

    async revoke(workspace, input) {
      const grant = await resolveGrant(workspace, input);
      if (!hasGrant(workspace.id, grant))
        throw new AppError("grant_not_found", { kind: grant.kind, value: grant.value });
      const remaining = getCached(workspace.id).filter((existing) => !isSameGrant(existing, grant));
      await saveGrants(workspace.id, remaining, grant);
      return getCached(workspace.id);
    },

    onDirectoryChange(listener) {
      listeners.push(listener);
    },
  };
}
