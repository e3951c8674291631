export { countAttachmentBytes, createAttachmentReader } from "./attachments.ts";
export * from "./channel.ts";
export * from "./checkpoints.ts";
export * from "./command-evidence.ts";
export * from "./context-sources.ts";
export type { OutputExcerpt } from "./operations/commands.ts";
export { unpackFiles } from "./operations/editor.ts";
export type { ChangeAuthor, ChangeResult, FileReadState } from "./operations/files.ts";
export type {
  CommitIndexes,
  FileHistory,
  FileVersion,
  GitContext,
  GitIndexOperation,
  ReviewedChange,
  UnreviewedFile,
} from "./operations/git-index.ts";
export type { RenamePlan } from "./operations/language-servers.ts";
export {
  CHANGED_CONCURRENTLY,
  CONFLICT_MARKERS,
  HIDDEN_BY_SANDBOX,
  type MergeOperationName,
  type PathChange,
} from "./operations/merge.ts";
export type { FileDiagnostic } from "./operations/projects.ts";
export type { FileChunks } from "./operations/search-index.ts";
export type { Secret } from "./operations/secrets.ts";
export * from "./operations/table.ts";
export { type GitReply, TERMINAL_ID_PREFIX, TerminalEvent } from "./operations/terminals.ts";
export * from "./outbound.ts";
export * from "./sandbox-client.ts";
export * from "./search-terms.ts";
export { detectSecrets } from "./secrets/detect.ts";
export * from "./secrets/masks.ts";
export { removeOverlaps, type SecretMatch } from "./secrets/match.ts";
export { NAME_KEYWORD } from "./secrets/names.ts";
export { MAX_PRIVATE_KEY_LENGTH } from "./secrets/private-keys.ts";
export * from "./secrets/secret-files.ts";
export { findSecrets, parseEnvFileSecrets } from "./secrets/variables.ts";
export * from "./stat-entries.ts";
export * from "./tree-reads.ts";
export * from "./tunnels.ts";
