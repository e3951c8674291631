import type { ERRORS, ErrorTranslations } from "@glassbox/protocol";
import { agentErrors } from "./errors/agent.ts";
import { attemptErrors } from "./errors/attempts.ts";
import { checkoutErrors } from "./errors/checkouts.ts";
import { contextSourceErrors } from "./errors/context-sources.ts";
import { embeddingsErrors } from "./errors/embeddings.ts";
import { forgeErrors } from "./errors/forges.ts";
import { gitErrors } from "./errors/git.ts";
import { hookErrors } from "./errors/hooks.ts";
import { kubernetesErrors } from "./errors/kubernetes.ts";
import { languageServerErrors } from "./errors/language-servers.ts";
import { mcpErrors } from "./errors/mcp.ts";
import { mergeErrors } from "./errors/merge.ts";
import { modelErrors } from "./errors/model.ts";
import { oidcErrors } from "./errors/oidc.ts";
import { runnerErrors } from "./errors/runner.ts";
import { sandboxErrors } from "./errors/sandbox.ts";
import { serverErrors } from "./errors/server.ts";
import { settingsErrors } from "./errors/settings.ts";
import { storageErrors } from "./errors/storage.ts";
import { subAgentErrors } from "./errors/sub-agents.ts";
import { terminalErrors } from "./errors/terminals.ts";

export const errors: ErrorTranslations<typeof ERRORS> = {
  unexpected: ({ reason }) => `发生意外错误：${reason}`,
  ...agentErrors,
  ...attemptErrors,
  ...checkoutErrors,
  ...contextSourceErrors,
  ...embeddingsErrors,
  ...forgeErrors,
  ...gitErrors,
  ...hookErrors,
  ...kubernetesErrors,
  ...languageServerErrors,
  ...mcpErrors,
  ...mergeErrors,
  ...modelErrors,
  ...oidcErrors,
  ...runnerErrors,
  ...sandboxErrors,
  ...serverErrors,
  ...settingsErrors,
  ...storageErrors,
  ...subAgentErrors,
  ...terminalErrors,
};
