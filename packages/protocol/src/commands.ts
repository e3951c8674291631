// The commands that clients send, with their results. commands/ has one file for each noun.

export { AttemptComparison, AttemptSummary, AttemptsInput, AttemptsReceipt } from "./commands/attempts.ts";
export * from "./commands/catalog.ts";
export { CommitStatus, type FileCommitStatus } from "./commands/changes.ts";
export { ChatSummary, MessageInput, MessageReceipt, type RequestTrace, TurnReply } from "./commands/chat.ts";
export * from "./commands/client.ts";
export type { EmbeddingsStatus } from "./commands/embeddings.ts";
export { UserName } from "./commands/fields.ts";
export { TextFormat, type ZipOmission } from "./commands/files.ts";
export type { BranchComparison, BranchSummary, GitStatus, PushTarget } from "./commands/git.ts";
export {
  type HttpServerConfig,
  HttpUrl,
  type McpResourceSummary,
  McpServerConfig,
  type McpServerStatus,
  type StdioServerConfig,
} from "./commands/mcp.ts";
export { MCP_CALLBACK_PATH } from "./commands/mcp-callback.ts";
export { MergeChecks } from "./commands/merge.ts";
export type { Preview, ResolvedSource, SourceLocation } from "./commands/previews.ts";
export type { ProcessSummary } from "./commands/processes.ts";
export {
  MAX_PULL_REQUEST_BODY_LENGTH,
  MAX_PULL_REQUEST_TITLE_LENGTH,
  type PullRequestProposal,
  type PullRequestTarget,
} from "./commands/pull-request.ts";
export * from "./commands/socket-messages.ts";
export type { SubscriptionQuery } from "./commands/subscription.ts";
export { type TerminalApproval, TerminalOutput, TerminalSize, type TerminalSummary } from "./commands/terminals.ts";
export { WorkspaceSummary } from "./commands/workspace.ts";
