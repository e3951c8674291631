// Each isolated chat has a directory in <home>/checkouts, named after the chat. Its manifest describes the checkout.
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import type { Worktree } from "@glassbox/git";
import { CheckoutOrigin } from "@glassbox/protocol";
import { tryOrDefault } from "@glassbox/system";
import { z } from "zod";
import { readJsonFile, writeJsonFile } from "./json-files.ts";

const TurnRef = z.object({ chatId: z.string(), turnId: z.string() });
export type TurnRef = z.infer<typeof TurnRef>;

const CheckoutManifest = z.object({
  workspaceId: z.string(),
  /** The directory that was copied: the workspace, or the root of the repository that contains it. */
  sourceTree: z.string(),
  /** The workspace's path relative to `sourceTree`. */
  subdirectory: z.string(),
  /** The git directory of the repository in which the checkout is a worktree. */
  commonDir: z.string().optional(),
  /** The checkout has its own copy of the repository, and so no `commonDir`. */
  hasPrivateRepository: z.boolean().optional(),
  /** The path of the copy of `sourceTree`, as its links and dependencies record it. */
  treePath: z.string().optional(),
  origin: CheckoutOrigin,
  /** Set while the checkout is being created, and for a scratch one. It is abandoned once this process has exited. */
  ownerPid: z.int().optional(),
  /** Set for the checkout of a sub-agent. After a crash, it is kept until this turn is ended. */
  parentTurn: TurnRef.optional(),
});
export type CheckoutManifest = z.infer<typeof CheckoutManifest>;

/** The id of a chat or of a scratch checkout. A workspace's id is a UUID, which does not match. */
export const isIsolatedId = (id: string): boolean => /^[\da-f]{16}$/.test(id);

export const getSandboxStateRoot = (home: string): string => join(home, "sandboxes");
/** The workspace's own sandbox does not use these downloads, so an isolated chat cannot change what runs there. */
export const getSharedCacheDirectory = (home: string, workspaceId: string): string =>
  join(getSandboxStateRoot(home), workspaceId, "isolated-caches");
export const getServerRecordDirectory = (home: string, workspaceId: string): string =>
  join(getSandboxStateRoot(home), workspaceId, "pod-language-servers");
export const getCheckoutsRoot = (home: string): string => join(home, "checkouts");
export const getCheckoutDirectory = (home: string, id: string): string => join(getCheckoutsRoot(home), id);
export const getManifestPath = (directory: string): string => join(directory, "checkout.json");

export const listCheckoutIds = (home: string): string[] =>
  tryOrDefault(() => readdirSync(getCheckoutsRoot(home)), []).filter(isIsolatedId);

/** Returns undefined if `directory` has no valid manifest. */
export const readManifest = (directory: string): CheckoutManifest | undefined =>
  readJsonFile(getManifestPath(directory), CheckoutManifest);

export const writeManifest = (directory: string, manifest: CheckoutManifest): void =>
  writeJsonFile(getManifestPath(directory), manifest);

/** Returns the copy of `sourceTree`. It has the same base name, because tools name a project after its directory. */
export const getTreePath = (directory: string, { sourceTree }: Pick<CheckoutManifest, "sourceTree">): string =>
  join(directory, "files", basename(sourceTree));

export const formatBranch = (id: string): string => `glassbox/${id.slice(0, 8)}`;

export const getWorktree = (id: string, { commonDir }: CheckoutManifest): Worktree | undefined =>
  commonDir ? { commonDir, name: `glassbox-${id}`, branch: formatBranch(id) } : undefined;

/** Returns the copy of the workspace. */
export const getRootPath = (directory: string, manifest: CheckoutManifest): string =>
  join(getTreePath(directory, manifest), manifest.subdirectory);
