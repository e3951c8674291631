import { defineError } from "./definition.ts";

export const SUB_AGENT_ERRORS = {
  agent_field_invalid: defineError(
    "invalid",
    ({ field }: { field: string }) => `The agent is not used, because its field ${field} is missing or invalid.`,
  ),
  agent_fields_unsupported: defineError(
    "invalid",
    ({ fields }: { fields: string[] }) => `These fields of the agent have no effect: ${fields.join(", ")}.`,
  ),
  agent_tools_unsupported: defineError(
    "invalid",
    ({ tools }: { tools: string[] }) => `The agent does not get these tools: ${tools.join(", ")}.`,
  ),
  agent_model_unavailable: defineError(
    "not_found",
    ({ model }: { model: string }) =>
      `The chat's provider has no saved model ${model}, so the agent uses the chat's model.`,
  ),
  agent_not_found: defineError(
    "not_found",
    ({ name, available }: { name: string; available: string[] }) =>
      `there is no agent ${name}. The agents are: ${available.join(", ")}.`,
  ),
  agent_has_no_tools: defineError(
    "invalid",
    ({ name }: { name: string }) => `none of the tools that the agent ${name} lists is available.`,
  ),
  agent_git_denied: defineError(
    "forbidden",
    () => "a sub-agent can only read with git. Its files are merged for it, and the main agent commits.",
  ),
  agent_merge_failed: defineError(
    "failed",
    ({ path, reason }: { path: string; reason: string }) =>
      `the sub-agent's changes were not all merged. ${reason} Its files are saved for the user in ${path}.`,
  ),
  agent_files_saved: defineError(
    "conflict",
    ({ paths }: { paths: string[] }) =>
      `A sub-agent's changes could not be merged. Its files are saved in ${paths.join(", ")}.`,
  ),
  agent_files_not_mergeable: defineError(
    "conflict",
    ({ paths }: { paths: string[] }) => `These files are too large, or open in a running process: ${paths.join(", ")}.`,
  ),
};
