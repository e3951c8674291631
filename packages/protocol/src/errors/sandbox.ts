import { defineError } from "./definition.ts";

interface Reason {
  reason: string;
}

/** The `cause` of a `SandboxStatus`. */
const STATUS_CAUSES = {
  sandbox_disabled: defineError("setup", () => "GLASSBOX_SANDBOX turns the sandbox off."),
  sandbox_platform_unsupported: defineError("setup", () => "The sandbox runs on Linux and macOS."),
  sandbox_packages_missing: defineError(
    "setup",
    ({ packages }: { packages: string[] }) => `The sandbox needs ${packages.join(" and ")}.`,
  ),
  sandbox_bubblewrap_outdated: defineError("setup", ({ reason }: Reason) => `This bubblewrap is too old. ${reason}`),
  sandbox_blocked_by_apparmor: defineError(
    "setup",
    ({ reason }: Reason) => `AppArmor does not allow bubblewrap to create a sandbox. ${reason}`,
  ),
  sandbox_start_failed: defineError("setup", ({ reason }: Reason) => `The sandbox did not start: ${reason}`),
  sandbox_engine_missing: defineError("setup", ({ engine }: { engine: string }) => `${engine} is not installed.`),
  sandbox_image_node_outdated: defineError(
    "setup",
    ({ image, minVersion }: { image: string; minVersion: number }) =>
      `The container image ${image} has a Node.js older than ${minVersion}.`,
  ),
};

/** The `hint` of a `SandboxStatus`. Hints are never thrown; they have codes so that the page can translate them. */
const STATUS_HINTS = {
  sandbox_hint_enable: defineError("setup", () => "Unset it, so that commands run without approval."),
  sandbox_hint_use_wsl: defineError("setup", () => "On Windows, run Glassbox inside WSL2."),
  sandbox_hint_run_command: defineError("setup", ({ command }: { command: string }) => `Run: ${command}`),
  sandbox_hint_install_packages: defineError(
    "setup",
    ({ packages }: { packages: string[] }) => `Install ${packages.join(" and ")}.`,
  ),
  sandbox_hint_update_bubblewrap: defineError("setup", () => "Update it to 0.10, or to a release with --bind-fd."),
  sandbox_hint_allow_user_namespaces: defineError(
    "setup",
    () =>
      "Allow unprivileged user namespaces (sysctl user.max_user_namespaces). A container must be started with them allowed.",
  ),
  sandbox_hint_run_doctor: defineError("setup", () => "Fix the cause above, then run `glassbox doctor` to try again."),
  sandbox_hint_install_engine: defineError("setup", () => "Install it, or unset GLASSBOX_SANDBOX."),
  sandbox_hint_image_requirements: defineError(
    "setup",
    ({ minVersion }: { minVersion: number }) =>
      `Check that GLASSBOX_CONTAINER_IMAGE names an image with Node.js ${minVersion} or newer, bash and git.`,
  ),
};

const LIFECYCLE_ERRORS = {
  runner_start_failed: defineError(
    "failed",
    ({ backend, exitStatus, stderr }: { backend: string; exitStatus: number | string; stderr: string }) =>
      `The ${backend} runner exited during startup (exit status ${exitStatus})${stderr ? `: ${stderr}` : " with empty stderr."}`,
  ),
  runner_exited: defineError(
    "failed",
    () => "The sandbox's runner exited, which ended its processes. The next call starts a new runner.",
  ),
  runner_operation_timed_out: defineError(
    "failed",
    ({ operation, seconds }: { operation: string; seconds: number }) =>
      `The operation ${operation} timed out after ${seconds} seconds.`,
  ),
  sandbox_workspace_start_failed: defineError(
    "failed",
    ({ reason }: Reason) => `The sandbox did not start in this workspace: ${reason}`,
  ),
  sandbox_path_unsupported: defineError(
    "setup",
    ({ path }: { path: string }) => `On macOS, a sandboxed path cannot contain [, ], * or ?: ${path}`,
  ),
  sandbox_closed: defineError("conflict", () => "Glassbox is shutting down."),
  sandbox_restarted: defineError(
    "conflict",
    () => "The sandbox was restarted because the owner changed its directories. Try again.",
  ),
  sandbox_directory_replaced: defineError(
    "conflict",
    () => "The sandbox was restarted because one of its directories was replaced by another. Try again.",
  ),
  sandbox_restarted_for_protection: defineError(
    "conflict",
    () => "The sandbox was restarted to protect a new repository or hard link, which ended its processes.",
  ),
  sandbox_memory_limit_exceeded: defineError(
    "failed",
    ({ mebibytes }: { mebibytes: number }) =>
      `Killed: the sandbox exceeded its limit of ${mebibytes} MiB of memory. The owner can raise it with GLASSBOX_SANDBOX_MEMORY_MB.`,
  ),
  sandbox_process_limit_exceeded: defineError(
    "failed",
    ({ maxCount }: { maxCount: number }) =>
      `Killed: the sandbox exceeded its limit of ${maxCount} processes. The owner can raise it with GLASSBOX_SANDBOX_PROCESSES.`,
  ),
  sandbox_temp_limit_exceeded: defineError(
    "failed",
    ({ directories, mebibytes }: { directories: string[]; mebibytes: number }) =>
      `The sandbox limits each of ${directories.join(", ")} to ${mebibytes} MiB. Use $TMPDIR, which is on disk. The owner can raise the limit with GLASSBOX_SANDBOX_TMP_MB.`,
  ),
  sandbox_hard_links_copied: defineError(
    "conflict",
    ({ paths, omittedCount }: { paths: string[]; omittedCount: number }) =>
      `Replaced with copies, so that commands cannot change their hard links outside the workspace or in a .git: ${paths.join(", ")}${omittedCount ? ` and ${omittedCount} more` : ""}.`,
  ),
  output_encoding_guessed: defineError(
    "conflict",
    ({ encodings }: { encodings: string[] }) =>
      `Some of this output is not UTF-8. It was decoded as ${encodings.join(" or ")}, which is a guess. If it is unreadable, pipe it through iconv -f ENCODING.`,
  ),
  output_not_utf8: defineError(
    "conflict",
    () =>
      "Some of this output is not valid UTF-8, and is shown as \ufffd. It is binary, ends inside a character, or has another encoding.",
  ),
  sandbox_git_symlink_restored: defineError(
    "conflict",
    () => "Commands cannot change a .git, so its symbolic link was restored.",
  ),
  sandbox_git_history_restored: defineError(
    "conflict",
    ({ names }: { names: string[] }) =>
      `These were deleted or overwritten while git ran its hooks, and have been restored: ${names.join(", ")}. Tell the user.`,
  ),
  sandbox_git_backup_failed: defineError(
    "conflict",
    ({ reason }: { reason: string }) =>
      `Git was not run, because the repository's objects could not be backed up against its hooks: ${reason}. The user can run it outside Glassbox.`,
  ),
  sandbox_git_ref_rewound: defineError(
    "conflict",
    ({ ref, commit }: { ref: string; commit: string }) =>
      `${ref} lost commits while git ran its hooks. It was at ${commit}, which still exists. Tell the user.`,
  ),
  sandbox_unavailable: defineError(
    "conflict",
    () => "The sandbox has stopped working, so the command was not run. Call again to request the owner's approval.",
  ),
  sandbox_root_missing: defineError(
    "not_found",
    () => "The workspace's directory has been moved or deleted. Tell the user, and stop.",
  ),
  sandbox_root_is_symlink: defineError(
    "forbidden",
    ({ path }: { path: string }) =>
      `${path} has been replaced by a symbolic link. Restore the directory, or open the link's target as a workspace.`,
  ),
};

const COMMAND_ERRORS = {
  process_not_found: defineError(
    "not_found",
    ({ id }: { id: string }) => `Process ${id} does not exist. It ended with its sandbox, or the id is wrong.`,
  ),
  process_requires_owner: defineError(
    "forbidden",
    () => "This machine has no sandbox, so only the owner can start a process.",
  ),
  command_contains_nul: defineError("invalid", () => "A command cannot contain a NUL character, so it was not run."),
  saved_output_not_found: defineError(
    "not_found",
    ({ id }: { id: string }) => `No output of ${id} is saved. Check the id, or run the command again.`,
  ),
  secret_mask_in_file: defineError(
    "invalid",
    ({ mask, path }: { mask: string; path: string }) =>
      `${mask} is a placeholder for a secret value that you cannot see, so nothing was changed. If ${path} has the value, read the file again and use the mask shown there. Otherwise have the code read a variable, or copy the line with a command such as grep.`,
  ),
  secret_mask_ambiguous: defineError(
    "invalid",
    ({ mask }: { mask: string }) =>
      `${mask} has different values in these files, so nothing was changed. Change one file at a time.`,
  ),
  secret_mask_in_nested_shell: defineError(
    "invalid",
    ({ mask }: { mask: string }) =>
      `The value of ${mask} has characters that a nested shell would interpret, so the command was not run. Pass it in a variable (VALUE=${mask} sh -c 'use "$VALUE"') or on standard input.`,
  ),
  secret_mask_in_command: defineError(
    "invalid",
    ({ mask }: { mask: string }) =>
      `${mask} is a placeholder for a secret value that you cannot see, so the command was not run. Load the value from its file (set -a; . ./.env), or change the file with edit_file.`,
  ),
};

const NETWORK_ERRORS = {
  sandbox_host_not_allowed: defineError("forbidden", ({ host }: { host: string }) => `${host} is not an allowed host.`),
  sandbox_host_resolves_locally: defineError(
    "forbidden",
    ({ host }: { host: string }) => `${host} resolves to this machine or to a link-local address.`,
  ),
  sandbox_port_not_listening: defineError(
    "not_found",
    ({ port }: { port: number }) => `No process of this workspace listens on port ${port}.`,
  ),
  url_scheme_unsupported: defineError(
    "invalid",
    () => "Only http and https URLs can be opened. To open a local file, serve it with a background command.",
  ),
  fetch_page_failed: defineError(
    "failed",
    ({ host, reason }: Reason & { host: string }) => `${host} did not respond: ${reason}`,
  ),
  fetch_page_too_large: defineError(
    "invalid",
    ({ maxMebibytes }: { maxMebibytes: number }) =>
      `The response is larger than ${maxMebibytes} MiB. Download it with curl, and search the file.`,
  ),
  fetch_page_redirect_limit: defineError(
    "failed",
    ({ maxRedirects }: { maxRedirects: number }) => `The URL redirected more than ${maxRedirects} times.`,
  ),
};

const BROWSER_ERRORS = {
  browser_not_found: defineError(
    "setup",
    ({ installCommand }: { installCommand?: string }) =>
      `This machine has no Chrome or Chromium. Tell the user to ${installCommand ? `run \`${installCommand}\`` : "install Google Chrome"}, or to set GLASSBOX_BROWSER. Until then, use curl.`,
  ),
  browser_unavailable_in_pod: defineError(
    "setup",
    () =>
      "The server's pod cannot start a browser. Use curl, and tell the user that browse needs GLASSBOX_KUBERNETES_BROWSER_IMAGE (see docs/kubernetes.md).",
  ),
  browser_process_exited: defineError(
    "failed",
    ({ exitStatus, stderr }: { exitStatus: number | string; stderr: string }) =>
      `The browser in the pod exited (exit status ${exitStatus}). The next call starts another. ${stderr}`.trim(),
  ),
  browser_launch_failed: defineError(
    "setup",
    ({ path, reason }: Reason & { path: string }) =>
      `${path} did not start: ${reason}\nTell the user. GLASSBOX_BROWSER can select another browser.`,
  ),
  browser_server_not_running: defineError(
    "not_found",
    () => "No server is running. Start one with run_command and background, and check its output.",
  ),
  browser_port_not_listening: defineError(
    "not_found",
    ({ port, openPorts }: { port?: number; openPorts: number[] }) =>
      `No process listens on ${port ? `port ${port}` : "a port"}. ${openPorts.length ? `These ports are open: ${openPorts.join(", ")}.` : "Check the server with read_output."}`,
  ),
  browser_element_not_found: defineError(
    "not_found",
    ({ name }: { name: string }) => `No visible element is named ${JSON.stringify(name)}.`,
  ),
  browser_upload_unreadable: defineError(
    "invalid",
    ({ path }: { path: string }) => `${path} is not a regular file of at most 16 MB in the workspace.`,
  ),
  browser_upload_has_secret: defineError(
    "forbidden",
    ({ path }: { path: string }) => `${path} contains a secret, so it cannot be uploaded.`,
  ),
  browser_file_input_not_found: defineError(
    "not_found",
    () => "No file input was found. Set click to the element that opens the file chooser.",
  ),
  browser_evaluation_timed_out: defineError(
    "failed",
    ({ seconds }: { seconds: number }) => `The expression did not finish within ${seconds} s.`,
  ),
  browser_page_unresponsive: defineError(
    "failed",
    () => "The page does not respond. Its script may be in an infinite loop.",
  ),
};

export const SANDBOX_ERRORS = {
  ...STATUS_CAUSES,
  ...STATUS_HINTS,
  ...LIFECYCLE_ERRORS,
  ...COMMAND_ERRORS,
  ...NETWORK_ERRORS,
  ...BROWSER_ERRORS,
};
