import { AGENT_ERRORS } from "./agent.ts";
import { ATTEMPT_ERRORS } from "./attempts.ts";
import { CHECKOUT_ERRORS } from "./checkouts.ts";
import { CONTEXT_SOURCE_ERRORS } from "./context-sources.ts";
import { defineError } from "./definition.ts";
import { EMBEDDINGS_ERRORS } from "./embeddings.ts";
import { FORGE_ERRORS } from "./forges.ts";
import { GIT_ERRORS } from "./git.ts";
import { HOOK_ERRORS } from "./hooks.ts";
import { KUBERNETES_ERRORS } from "./kubernetes.ts";
import { LANGUAGE_SERVER_ERRORS } from "./language-servers.ts";
import { MCP_ERRORS } from "./mcp.ts";
import { MERGE_ERRORS } from "./merge.ts";
import { MODEL_ERRORS } from "./model.ts";
import { OIDC_ERRORS } from "./oidc.ts";
import { RUNNER_ERRORS } from "./runner.ts";
import { SANDBOX_ERRORS } from "./sandbox.ts";
import { SERVER_ERRORS } from "./server.ts";
import { SETTINGS_ERRORS } from "./settings.ts";
import { STORAGE_ERRORS } from "./storage.ts";
import { SUB_AGENT_ERRORS } from "./sub-agents.ts";
import { TERMINAL_ERRORS } from "./terminals.ts";

/** Every error code, with its category and English message. */
export const ERRORS = {
  unexpected: defineError("failed", ({ reason }: { reason: string }) => reason),
  ...AGENT_ERRORS,
  ...ATTEMPT_ERRORS,
  ...CHECKOUT_ERRORS,
  ...CONTEXT_SOURCE_ERRORS,
  ...EMBEDDINGS_ERRORS,
  ...FORGE_ERRORS,
  ...GIT_ERRORS,
  ...HOOK_ERRORS,
  ...KUBERNETES_ERRORS,
  ...LANGUAGE_SERVER_ERRORS,
  ...MCP_ERRORS,
  ...MERGE_ERRORS,
  ...MODEL_ERRORS,
  ...OIDC_ERRORS,
  ...RUNNER_ERRORS,
  ...SANDBOX_ERRORS,
  ...SERVER_ERRORS,
  ...SETTINGS_ERRORS,
  ...STORAGE_ERRORS,
  ...SUB_AGENT_ERRORS,
  ...TERMINAL_ERRORS,
};
