// Errors of MCP servers: their configuration, connections, sign-in, prompts and questions.
import { defineError } from "./definition.ts";

export const MCP_ERRORS = {
  mcp_config_invalid: defineError("setup", () => 'A server needs a "command", with "args" as a list, or a "url".'),
  mcp_directory_not_found: defineError(
    "setup",
    ({ path }: { path: string }) => `The server's cwd, ${path}, does not exist.`,
  ),
  mcp_command_not_found: defineError(
    "setup",
    ({ command }: { command: string }) => `The command ${command} was not found.`,
  ),
  mcp_sandbox_required: defineError(
    "setup",
    () =>
      "A command of .mcp.json runs only in the sandbox, which is not available. To run it without one, add it under Settings → Tools.",
  ),
  mcp_variable_not_set: defineError(
    "setup",
    ({ name }: { name: string }) => `The server's entry uses the variable ${name}, which is not set for Glassbox.`,
  ),
  mcp_file_unusable: defineError(
    "setup",
    ({ maxBytes }: { maxBytes: number }) =>
      `It must be a regular file inside the workspace, of at most ${maxBytes} bytes.`,
  ),
  mcp_connection_failed: defineError("failed", ({ reason, stderr }: { reason: string; stderr: string }) =>
    `The connection to the server failed: ${reason}\n${stderr}`.trim(),
  ),
  mcp_connection_closed: defineError("failed", ({ lastError, stderr }: { lastError: string; stderr: string }) =>
    `${`The server closed the connection. ${lastError}`.trim()}\n${stderr}`.trim(),
  ),
  mcp_request_failed: defineError(
    "failed",
    ({ server, reason }: { server: string; reason: string }) =>
      `The request to the MCP server ${server} failed: ${reason}`,
  ),
  mcp_server_not_ready: defineError(
    "conflict",
    ({ server }: { server: string }) => `The MCP server ${server} is not connected. Settings → Tools shows its state.`,
  ),
  mcp_name_in_use: defineError(
    "conflict",
    ({ name }: { name: string }) => `config.json already has a server named ${name}.`,
  ),
  mcp_server_changed: defineError(
    "conflict",
    ({ name }: { name: string }) => `The server ${name} has changed since it was displayed. Review it again.`,
  ),
  mcp_sign_in_required: defineError(
    "setup",
    () => "The server requires authorization. The owner can sign in under Settings → Tools.",
  ),
  mcp_sign_in_failed: defineError("failed", ({ reason }: { reason: string }) => `The sign-in failed: ${reason}`),
  mcp_sign_in_not_pending: defineError(
    "invalid",
    () => "This address does not belong to a sign-in that is in progress. Select Sign in again.",
  ),
  mcp_prompt_argument_missing: defineError(
    "invalid",
    ({ name, usage }: { name: string; usage: string }) => `The prompt needs the argument ${name}. Usage: ${usage}`,
  ),
  mcp_content_too_long: defineError(
    "invalid",
    ({ name, maxLength }: { name: string; maxLength: number }) =>
      `With ${name}, the message's MCP resources and prompt exceed ${maxLength} characters.`,
  ),
  mcp_answer_invalid: defineError(
    "invalid",
    ({ field, expected }: { field: string; expected: string }) => `${field} needs a value of this form: ${expected}`,
  ),
};
