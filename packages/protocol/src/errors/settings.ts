// Errors of the owner's settings: variables, config.json, models, workspaces, sandbox grants and web search.
import { defineError } from "./definition.ts";

const VARIABLE_FORMATS = {
  url: "a URL that starts with http:// or https://",
  urlList: "a list of URLs that start with http:// or https://",
  origin: "a URL that starts with http:// or https:// and has no path",
  modelApi: "completions, responses, anthropic or text",
  sandbox: "os, docker, podman, kubernetes or none",
  seconds: "a number above 0 and up to 3600",
  megabytes: "a number from 1 up",
  count: "an integer from 1 up",
  countOrZero: "an integer from 0 up",
  namespace: "the name of a Kubernetes namespace",
  issuer: "a URL that starts with https://, or with http:// on loopback",
  admissionRules: "a comma-separated list of rules such as ada@example.com, @example.com or group:NAME",
  portRange: "a range such as 4710-4799",
};
export type VariableFormat = keyof typeof VARIABLE_FORMATS;

const DIRECTORY_PURPOSES = { workspace: "a workspace", template: "a template", grant: "added" };
export type DirectoryPurpose = keyof typeof DIRECTORY_PURPOSES;

interface DirectoryParams {
  path: string;
  purpose: DirectoryPurpose;
}

const formatForbiddenDirectory = ({ path, purpose }: DirectoryParams, reason: string): string =>
  `${path} cannot be ${DIRECTORY_PURPOSES[purpose]}: it ${reason}. Choose a project directory.`;

export const SETTINGS_ERRORS = {
  variable_invalid: defineError(
    "setup",
    ({ name, value, format }: { name: string; value: string; format: VariableFormat }) =>
      `${name} must be ${VARIABLE_FORMATS[format]}, not "${value}".`,
  ),
  token_too_short: defineError(
    "setup",
    ({ name, minLength }: { name: string; minLength: number }) =>
      `${name} is too easy to guess. Use at least ${minLength} characters.`,
  ),
  home_not_writable: defineError(
    "setup",
    ({ path, errno }: { path: string; errno: string }) =>
      `Glassbox cannot write to its home, ${path} (${errno}). Fix its permissions, or set GLASSBOX_HOME to a writable directory.`,
  ),
  config_invalid: defineError(
    "setup",
    ({ path, reason }: { path: string; reason: string }) => `Fix ${path} and try again:\n${reason}`,
  ),
  json_syntax_invalid: defineError(
    "setup",
    ({ line, column, problem }: { line: number; column: number; problem: string }) =>
      `JSON syntax error at line ${line}, column ${column} (${problem}).`,
  ),
  settings_file_unreadable: defineError(
    "setup",
    ({ errno }: { errno: string }) => `The file cannot be read (${errno}).`,
  ),
  settings_file_utf16: defineError("setup", () => "The file's encoding is UTF-16. Save it as UTF-8."),
  settings_file_not_utf8: defineError("setup", () => "The file's encoding is not UTF-8. Save it as UTF-8."),
  settings_file_cr_line_endings: defineError("setup", () => "The file has CR line endings. Save it with LF or CRLF."),
  settings_file_windows_assignment: defineError(
    "setup",
    ({ name }: { name: string }) =>
      `${name} is set in the syntax of a Windows shell. Write ${name}=value, without "set" or "$env:".`,
  ),

  model_not_configured: defineError(
    "setup",
    () => "No model is set. Choose one in the page, or set OPENAI_MODEL with OPENAI_BASE_URL and OPENAI_API_KEY.",
  ),
  chat_model_removed: defineError(
    "setup",
    () => "This chat's model has been removed. Choose another in the composer, or with --model.",
  ),
  saved_model_not_found: defineError(
    "not_found",
    ({ name, available }: { name: string; available: string[] }) =>
      `There is no model ${name}. Available models: ${available.join(", ") || "none"}.`,
  ),
  model_header_empty: defineError("invalid", ({ name }: { name: string }) => `Enter a value for the header ${name}.`),
  model_key_from_environment: defineError(
    "invalid",
    () => "OPENAI_API_KEY sets the key for this base URL. Change the variable and restart Glassbox.",
  ),

  workspace_not_found: defineError(
    "not_found",
    () => "The workspace does not exist or is not visible to you. Choose another.",
  ),
  workspace_directory_not_found: defineError(
    "not_found",
    ({ path }: { path: string }) => `The directory ${path} does not exist. Check the path, or create it first.`,
  ),
  workspace_directory_inaccessible: defineError(
    "invalid",
    ({ path, errno }: { path: string; errno: string }) =>
      `Cannot use the directory ${path} (${errno}). Choose one that you can read and write.`,
  ),
  workspace_directory_exists: defineError(
    "conflict",
    ({ path }: { path: string }) => `${path} already exists. Choose another name, or open it as an existing directory.`,
  ),
  workspace_directory_is_file: defineError(
    "invalid",
    ({ path }: { path: string }) => `${path} is a file. Choose a directory.`,
  ),
  directory_contains_user_home: defineError("invalid", (params: DirectoryParams) =>
    formatForbiddenDirectory(params, "contains your home directory"),
  ),
  directory_contains_glassbox_home: defineError("invalid", (params: DirectoryParams) =>
    formatForbiddenDirectory(params, "contains Glassbox's data (GLASSBOX_HOME)"),
  ),
  directory_inside_glassbox_home: defineError("invalid", (params: DirectoryParams) =>
    formatForbiddenDirectory(params, "is part of Glassbox's data (GLASSBOX_HOME)"),
  ),
  zip_too_many_files: defineError(
    "invalid",
    ({ maxCount }: { maxCount: number }) => `A zip can contain at most ${maxCount} files. Use git instead.`,
  ),

  grant_not_found: defineError(
    "not_found",
    ({ kind, value }: { kind: string; value: string }) => `This workspace has no ${kind} grant for ${value}.`,
  ),
  grant_host_invalid: defineError(
    "invalid",
    ({ value }: { value: string }) =>
      `${value} is not a valid host. Use a name such as api.example.com or *.example.com.`,
  ),
  grant_host_is_port: defineError(
    "invalid",
    ({ port }: { port: string }) => `${port} is a port number, not a host. To allow it, use the kind port.`,
  ),
  grant_port_invalid: defineError(
    "invalid",
    ({ value }: { value: string }) => `${value} is not a valid port. Use a value such as 5432 or db.lan:5432.`,
  ),
  grant_port_host_missing: defineError(
    "invalid",
    ({ value, example }: { value: string; example: string }) =>
      `${value} has no host. Put the host between the two ports, as in ${example}.`,
  ),
  grant_port_in_use: defineError(
    "conflict",
    ({ port, existing }: { port: number; existing: string }) =>
      `Port ${port} in the sandbox is already forwarded by the grant ${existing}. Remove that grant first.`,
  ),
  grant_port_privileged: defineError(
    "invalid",
    ({ example }: { example: string }) =>
      `A port inside the sandbox must be 1024 or higher. Put such a port first, as in ${example}.`,
  ),
  grant_directory_in_workspace: defineError(
    "invalid",
    ({ path }: { path: string }) => `${path} is already part of the workspace.`,
  ),
  grant_variable_reserved: defineError(
    "invalid",
    ({ name }: { name: string }) => `${name} is set by Glassbox and cannot be granted.`,
  ),
  grant_variable_invalid: defineError(
    "invalid",
    () => "Enter only the variable's name. Its value comes from the environment that Glassbox was started in.",
  ),
  grant_variable_unset: defineError(
    "invalid",
    ({ name }: { name: string }) =>
      `${name} is not set for Glassbox. Set it in the shell or in GLASSBOX_HOME/.env, and restart Glassbox.`,
  ),
  grant_command_invalid: defineError(
    "invalid",
    () => "A rule must be one simple command, such as npm test. End it with * to allow more arguments.",
  ),

  web_search_query_invalid: defineError(
    "invalid",
    ({ maxLength }: { maxLength: number }) => `query must be a string of 1 to ${maxLength} characters.`,
  ),
  web_search_unreachable: defineError(
    "failed",
    ({ host }: { host: string }) => `The search service at ${host} did not respond. Tell the user.`,
  ),
  web_search_response_invalid: defineError(
    "failed",
    ({ status }: { status: number }) =>
      `The search service responded with status ${status} and no JSON results. Tell the user to add json to search.formats in SearXNG's settings.`,
  ),
};
