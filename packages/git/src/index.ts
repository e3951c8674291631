export { type GitInvocation, parseGitInvocation, parseRemoteOperation } from "./arguments.ts";
export { addSafetyFlags, classifyGitCommand, type GitClassification } from "./classification.ts";
export { createGitClient, type GitClient } from "./client.ts";
export { type CommitClient, createCommitClient } from "./commit.ts";
export { readGitConfig, wasCreatedInSandbox, writeSandboxGitConfig } from "./config.ts";
export {
  findEnclosingRepository,
  type RepositoryPaths,
  readPointerFile,
  resolveRepository,
} from "./discovery.ts";
export type { GitPolicy, GitProcessSpec, GitSandbox, RepositoryPolicy } from "./git-sandbox.ts";
export { createHookTrustTracker, type HookTrustTracker } from "./hook-trust.ts";
export { assertCannotCopyContent, excludeIgnoredPaths } from "./ignored-arguments.ts";
export { createIgnoredPathspecFinder } from "./ignored-paths.ts";
export { createRefReader, type RefReader } from "./refs.ts";
export {
  addWorktree,
  embedGitDirectory,
  hasTrackedFiles,
  initializeRepositoryCopy,
  isLinkedElsewhere,
  linkGitDirectory,
  type RepositoryCopyState,
  readHead,
  relinkWorktree,
  removeWorktree,
  resolveBranch,
  type Worktree,
} from "./worktrees.ts";
