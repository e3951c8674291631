// Owns the checkouts that are in use, and what they share: the sandbox host and the index worker.

import { delimiter, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { CheckpointSeed, Checkpoints } from "@glassbox/checkpoints";
import {
  AppError,
  type CheckoutRef,
  type ProjectSettings,
  type SandboxGrant,
  type SandboxStatus,
} from "@glassbox/protocol";
import {
  createKubernetesBackend,
  createSandbox,
  createSandboxHost,
  type KubernetesBackend,
  type Sandbox,
} from "@glassbox/sandbox";
import { createIndexClient, type Embedder } from "@glassbox/search";
import type { ChatRepository, SecretRepository } from "@glassbox/store";
import { isWithin, resolveRealPath } from "@glassbox/system";
import type { AppEvents } from "../app-events.ts";
import type { ForgeAccounts } from "../forges/accounts.ts";
import { withForgeCredentials } from "../forges/remote-credentials.ts";
import { installation } from "../installation.ts";
import type { LogError } from "../logger.ts";
import { toMaskedSecret } from "../secrets/typed-secrets.ts";
import { readConfig } from "../settings/config.ts";
import type { Environment } from "../settings/environment.ts";
import type { ModelRegistry } from "../settings/models.ts";
import { type Checkout, createCheckout } from "./checkout.ts";
import { waitForTasks } from "./checkout-files.ts";
import { type PrefetchedOperations, prefetchContext } from "./context-prefetch.ts";
import { openSourceTree } from "./dependencies/source-tree.ts";
import { describeSandbox } from "./grant-description.ts";
import type { GrantService } from "./grants.ts";
import { type CheckoutLocation, createCheckoutLocator } from "./locations.ts";
import {
  getCheckoutsRoot,
  getSandboxStateRoot,
  getServerRecordDirectory,
  getSharedCacheDirectory,
} from "./manifests.ts";
import { withRequiredSandbox } from "./required-sandbox.ts";
import { USER_PATH } from "./search-path.ts";
import type { WorkspaceService } from "./workspace-service.ts";

/** Background indexing resumes this long after the last tool event in any chat. */
const TOOL_IDLE_MS = 400;
/** Replaces `TOOL_IDLE_MS` if that event started a call. Indexing may overlap only a call that takes longer. */
const RUNNING_TOOL_PAUSE_MS = 2000;

/** A checkout, with the settings that a turn in it needs. */
interface PreparedCheckout {
  checkout: Checkout;
  projectSettings: ProjectSettings;
  /** Tells the model about isolation and the workspace's grants; undefined if neither applies. */
  grantsDescription: string | undefined;
  /** Returns the current "always allow" rules, which can change during the turn. */
  getCommandRules(): string[];
  /** Must be called for each tool event, so that background indexing pauses. */
  onToolActivity(hasStarted: boolean): void;
}

export interface CheckoutService extends AsyncDisposable {
  /** Glassbox's own files, which no command may read. */
  hiddenPaths: string[];
  canMountOverlays: boolean;
  /** Whether the runners of isolated checkouts are on other machines. */
  isRemote: boolean;
  /** Present if isolated checkouts run in pods. */
  kubernetes: KubernetesBackend | undefined;
  /** Keeps remote machines ready for isolated checkouts, if those use any. */
  prewarm(): void;
  /** Returns the id of the checkout that a command names. */
  resolveId(ref: CheckoutRef): Promise<string>;
  /** Throws if the checkout's directory is missing or not allowed. */
  open(checkoutId: string): Promise<Checkout>;
  openByRef(ref: CheckoutRef): Promise<Checkout>;
  /** Starts the checkout's sandbox, and takes a checkpoint. The `seed` of a new copy is committed meanwhile. */
  start(checkout: Checkout, seed?: CheckpointSeed): Promise<void>;
  /** Pauses background indexing in every checkout, until the result is disposed. */
  pauseIndexing(): Disposable;
  /** Stops the checkout's processes, and closes its databases. */
  close(checkoutId: string): Promise<void>;
  /** Returns undefined if this process has not used the checkout. */
  find(checkoutId: string): Checkout | undefined;
  /** Unlike `open`, succeeds when the directory is gone, so that its chats can still be forked and deleted. */
  getCheckpoints(checkoutId: string): Promise<Checkpoints>;
  /** Opens the checkout, and starts its sandbox, a checkpoint and indexing in the background. */
  prepareTurn(checkoutId: string): Promise<PreparedCheckout>;
  /** Returns the result of the latest sandbox start or probe; null before the first. */
  getSandboxStatus(): SandboxStatus | null;
  probeSandbox(): Promise<SandboxStatus>;
  listRegistryHosts(): Promise<string[]>;
}

interface CheckoutDependencies {
  environment: Environment;
  workspaces: WorkspaceService;
  grants: GrantService;
  forgeAccounts: Pick<ForgeAccounts, "listTokens" | "findByRemoteUrl">;
  models: Pick<ModelRegistry, "listSecrets">;
  getEmbedder(): Promise<Embedder | undefined>;
  secrets: Pick<SecretRepository, "listByWorkspace">;
  chats: Pick<ChatRepository, "get">;
  events: AppEvents;
  /** Receives the failures of background work. */
  logError: LogError;
}

export function createCheckoutService(dependencies: CheckoutDependencies): CheckoutService {
  const { environment, workspaces, grants, models, secrets, chats, events, logError } = dependencies;
  const { home } = environment;
  const kubeconfigFiles = process.env.KUBECONFIG?.split(delimiter).filter(Boolean) ?? [];
  const credentialFiles = [...environment.tlsFiles, ...(environment.kubernetes ? kubeconfigFiles : [])];
  const hiddenPaths = [home, join(installation.root, ".env"), ...credentialFiles.map(resolveRealPath)];
  const directories = { stateDirectory: getSandboxStateRoot(home), checkoutsDirectory: getCheckoutsRoot(home) };
  const kubernetes =
    environment.kubernetes &&
    createKubernetesBackend({
      ...environment.kubernetes,
      ...directories,
      programDirectory: installation.sandbox,
      cacheDirectory: join(home, "pod-binaries"),
    });
  const host = createSandboxHost({
    choice: environment.sandbox,
    remoteBackend: kubernetes,
    limits: environment.sandboxLimits,
    getApiKeys: async () => [...(await models.listSecrets()), ...(await dependencies.forgeAccounts.listTokens())],
    ...directories,
    searchPath: USER_PATH,
    programDirectory: installation.sandbox,
    hiddenPaths,
    readOnlyPaths: installation.code,
  });
  const indexClient = createIndexClient(installation.indexWorker);
  const checkouts = new Map<string, Checkout>();
  const locateCheckout = createCheckoutLocator(home, workspaces);
  /** The checkouts that `start` has prepared, and whose first turn need not scan them again. */
  const freshCheckouts = new WeakSet<Checkout>();
  const prefetchedOperations = new WeakMap<Sandbox, PrefetchedOperations>();
  const handledStarts = new WeakSet<Promise<SandboxStatus>>();
  /** Every sandbox can read the directories of the templates in `config.json`. */
  let templateGrants: SandboxGrant[] = [];
  let indexingResumesAt = 0;
  let indexingPauseCount = 0;
  let sandboxStatus: SandboxStatus | null = null;
  let isDisposed = false;

  // Mounts are fixed when a sandbox starts.
  grants.onDirectoryChange(async (workspaceId) => {
    const affected = checkouts.values().filter((checkout) => checkout.workspaceId === workspaceId);
    await Promise.all(affected.map(({ sandbox }) => sandbox.restart()));
  });

  function updateSandboxStatus(status: SandboxStatus): SandboxStatus {
    // With a cluster, no command runs without a sandbox, so there is nothing to warn about.
    const reportedStatus: SandboxStatus = kubernetes ? { available: true, backend: kubernetes.name } : status;
    if (isDeepStrictEqual(reportedStatus, sandboxStatus)) return status;
    sandboxStatus = reportedStatus;
    events.emit("overview");
    if (!reportedStatus.available) events.emit("sandboxFailed", reportedStatus);
    return status;
  }

  function buildCheckout({ validateDirectory, move, ...location }: CheckoutLocation): Checkout {
    const { id, workspaceId, root } = location;
    // The probe runs while the pod starts, so that the first turn need not wait for it.
    if (kubernetes && move) void host.hasLocalSandbox();
    const source = move && openSourceTree(location.databaseDirectory, move, logError);
    const sandbox = createSandbox(host, id, {
      root,
      source,
      sharedCacheDirectory: source && getSharedCacheDirectory(home, workspaceId),
      serverRecordDirectory: source && getServerRecordDirectory(home, workspaceId),
      listOtherRoots: () => workspaces.listPaths().filter((path) => path !== root),
      listGrants: () => [
        ...templateGrants.filter(({ value }) => !isWithin(root, value)),
        ...grants.getCached(workspaceId),
      ],
      listTypedSecrets: async () => (await secrets.listByWorkspace(workspaceId)).map(toMaskedSecret),
    });
    return createCheckout({
      ...location,
      source,
      sandbox: withForgeCredentials(kubernetes ? withRequiredSandbox(sandbox) : sandbox, dependencies.forgeAccounts),
      checkpointQuotaBytes: environment.checkpointQuotaBytes,
      indexClient,
      validateDirectory,
      getEmbedder: dependencies.getEmbedder,
      isBusy: () => indexingPauseCount > 0 || performance.now() < indexingResumesAt,
      logError,
    });
  }

  const getCheckout = (location: CheckoutLocation): Checkout =>
    checkouts.getOrInsertComputed(location.id, () => buildCheckout(location));

  async function openCheckout(checkoutId: string): Promise<Checkout> {
    const location = await locateCheckout(checkoutId);
    await location.validateDirectory();
    return getCheckout(location);
  }

  async function startCheckout({ sandbox, checkpoints }: Checkout, seed?: CheckpointSeed): Promise<void> {
    const start = sandbox.start();
    // Turns that share a sandbox start also share its checkpoint.
    if (handledStarts.has(start)) return;
    handledStarts.add(start);
    // A sandbox's start runs no command, and the caller must not clean up while the database is written.
    if (seed) {
      const prefetch = start.then(() => prefetchedOperations.set(sandbox, prefetchContext(sandbox.client)));
      await waitForTasks([prefetch, seed.commit().then(checkpoints.getSnapshot)]);
    }
    await Promise.all([start.then(updateSandboxStatus), checkpoints.refresh(start)]);
  }

  function pauseIndexing(): Disposable {
    indexingPauseCount++;
    return { [Symbol.dispose]: () => void indexingPauseCount-- };
  }

  async function warmCheckout(checkout: Checkout): Promise<void> {
    // Indexing must not delay the turn's start, nor its first request and step.
    if (!freshCheckouts.delete(checkout)) {
      using _pause = pauseIndexing();
      await startCheckout(checkout);
    }
    indexingResumesAt = Math.max(indexingResumesAt, performance.now() + TOOL_IDLE_MS);
    await checkout.searchIndex.prepare();
  }

  async function resolveId({ workspaceId, chatId }: CheckoutRef): Promise<string> {
    const chat = chatId === undefined ? undefined : await chats.get(chatId);
    if (chat && chat.workspaceId !== workspaceId) throw new AppError("chat_workspace_mismatch", { chatId: chat.id });
    // The lookup keeps the id of an isolated chat, which the caller may not be allowed to view, out of `workspaceId`.
    return chat?.isolated ? chat.id : (await workspaces.get(workspaceId)).id;
  }

  return {
    open: openCheckout,
    kubernetes,
    hiddenPaths,
    canMountOverlays: !host.remote && Boolean(host.backend.canMountOverlays),
    isRemote: Boolean(host.remote),
    prewarm: () => host.remote?.backend.prewarm(host.remote.layout),
    pauseIndexing,
    async start(checkout, seed) {
      await startCheckout(checkout, seed);
      freshCheckouts.add(checkout);
    },
    resolveId,
    openByRef: async (ref) => openCheckout(await resolveId(ref)),
    find: (checkoutId) => checkouts.get(checkoutId),
    getCheckpoints: async (checkoutId) => getCheckout(await locateCheckout(checkoutId)).checkpoints,
    getSandboxStatus: () => sandboxStatus,
    probeSandbox: async () => updateSandboxStatus(await host.probe()),
    listRegistryHosts: host.listRegistryHosts,

    async close(checkoutId) {
      const checkout = checkouts.get(checkoutId);
      checkouts.delete(checkoutId);
      await checkout?.[Symbol.asyncDispose]();
    },

    async prepareTurn(checkoutId) {
      const [checkout, config] = await Promise.all([openCheckout(checkoutId), readConfig(home)]);
      const { workspaceId, sandbox } = checkout;
      const client = { ...sandbox.client, ...prefetchedOperations.get(sandbox) };
      prefetchedOperations.delete(sandbox);
      templateGrants = Object.values(config.templates).flatMap(({ folder }) =>
        folder ? { kind: "folder", value: folder } : [],
      );
      // The first step that needs the failed part reports the failure to the chat. Shutdown interrupts this work.
      const isClosed = (): boolean => isDisposed || !checkouts.has(checkoutId);
      warmCheckout(checkout).catch((error: unknown) => isClosed() || logError(error, "prepare a checkout"));
      // This throws without a local sandbox, because even file tools run the project's type checker and formatters.
      if (kubernetes && checkout.id === workspaceId) await client.isSandboxed();
      if (client.isRemote) client.isRemoteOnly = !(await host.hasLocalSandbox());
      return {
        checkout: { ...checkout, sandbox: { ...sandbox, client } },
        projectSettings: config,
        grantsDescription: describeSandbox(checkout, grants.getCached(workspaceId)),
        getCommandRules: () =>
          grants.getCached(workspaceId).flatMap(({ kind, value }) => (kind === "command" ? value : [])),
        onToolActivity(hasStarted) {
          indexingResumesAt = performance.now() + (hasStarted ? RUNNING_TOOL_PAUSE_MS : TOOL_IDLE_MS);
        },
      };
    },

    async [Symbol.asyncDispose]() {
      isDisposed = true;
      await using _host = host;
      await using _indexClient = indexClient;
      await Promise.all(checkouts.values().map((checkout) => checkout[Symbol.asyncDispose]()));
    },
  };
}
