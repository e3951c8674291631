import { MAX_COMMAND_BYTES, MAX_IMAGE_BYTES, MAX_IMAGE_COUNT, MAX_MESSAGE_LENGTH } from "../limits.ts";
import { defineError } from "./definition.ts";

export const SERVER_ERRORS = {
  // Input validation.
  invalid_input: defineError("invalid", ({ field, reason }: { field: string; reason: string }) =>
    field ? `${reason} (${field}).` : `${reason}.`,
  ),
  message_empty: defineError("invalid", () => "The message is empty."),
  message_too_long: defineError("invalid", () => `A message can have at most ${MAX_MESSAGE_LENGTH} characters.`),
  message_too_many_images: defineError("invalid", () => `A message can have at most ${MAX_IMAGE_COUNT} images.`),
  message_image_too_large: defineError("invalid", () => `An image can be at most ${MAX_IMAGE_BYTES / 1e6} MB.`),
  message_image_not_base64: defineError("invalid", () => "The image is not valid base64."),
  plan_empty: defineError("invalid", () => "The plan has no tasks."),
  title_empty: defineError("invalid", () => "The title is empty."),
  user_name_empty: defineError("invalid", () => "The name is empty."),
  user_name_too_long: defineError("invalid", () => "A name can have at most 60 characters."),
  user_name_unprintable: defineError("invalid", () => "The name contains an unprintable character."),

  // Authentication and authorization.
  sign_in_required: defineError("forbidden", () => "Sign in with your link, or send a token as Authorization: Bearer."),
  sign_in_link_invalid: defineError("forbidden", () => "This link has been used or has expired. Ask for a new one."),
  sign_in_link_for_other_user: defineError(
    "conflict",
    () => "This link is for another user, and has not been used. Sign out first to use it.",
  ),
  sign_in_rate_limited: defineError(
    "rate_limited",
    () => "Too many invalid credentials have come from this address. Try again in a minute.",
  ),
  metrics_token_required: defineError("forbidden", () => "Send GLASSBOX_METRICS_TOKEN as Authorization: Bearer."),
  session_ended: defineError("forbidden", () => "You are no longer signed in."),
  request_host_not_allowed: defineError(
    "forbidden",
    () => "Glassbox does not serve this host name. The owner can add its address to GLASSBOX_ORIGINS.",
  ),
  request_origin_not_allowed: defineError(
    "forbidden",
    () => "Requests from this origin are not allowed. The owner can add it to GLASSBOX_ORIGINS.",
  ),
  owner_required: defineError("forbidden", () => "Only the owner can do that."),
  owner_approval_required: defineError("forbidden", () => "Only the owner can approve that."),
  editor_required: defineError("forbidden", () => "A viewer cannot do that. Ask the owner for the editor role."),
  author_required: defineError("forbidden", () => "Only the chat's author can do that."),
  author_or_owner_required: defineError("forbidden", () => "Only the chat's author or the owner can do that."),

  // Users.
  user_not_found: defineError("not_found", () => "This user does not exist, or has been removed."),
  user_name_taken: defineError("invalid", () => "Another user has that name. Choose a different one."),
  user_is_owner: defineError("invalid", () => "This action cannot be applied to the owner."),

  // Commands and subscriptions.
  command_rate_limited: defineError(
    "rate_limited",
    ({ limit, windowSeconds, retrySeconds }: { limit: number; windowSeconds: number; retrySeconds: number }) =>
      `The limit is ${limit} commands in ${windowSeconds} s. Try again in ${retrySeconds} s.`,
  ),
  message_rate_limited: defineError(
    "rate_limited",
    ({ limit, windowSeconds, retrySeconds }: { limit: number; windowSeconds: number; retrySeconds: number }) =>
      `The limit is ${limit} messages in ${windowSeconds} s. Try again in ${retrySeconds} s.`,
  ),
  too_many_pending_commands: defineError(
    "rate_limited",
    ({ limit }: { limit: number }) => `${limit} of your commands are pending. Wait for their responses first.`,
  ),
  too_many_subscriptions: defineError(
    "rate_limited",
    ({ limit }: { limit: number }) => `A connection can have at most ${limit} subscriptions. Stop one first.`,
  ),
  socket_required: defineError(
    "invalid",
    ({ command }: { command: string }) => `${command} is available only over the socket.`,
  ),
  http_required: defineError(
    "invalid",
    ({ command }: { command: string }) => `${command} is available only over HTTP.`,
  ),

  // Chats and turns.
  chat_not_found: defineError(
    "not_found",
    ({ chatId }: { chatId: string }) =>
      `There is no chat ${chatId} that you can view. Check the id, or start a new chat.`,
  ),
  chat_id_in_use: defineError("conflict", ({ chatId }: { chatId: string }) => `A chat with the id ${chatId} exists.`),
  chat_owned_by_other_process: defineError(
    "conflict",
    () => "A terminal is running this chat. Wait for the turn to end, or stop it there.",
  ),
  chat_running: defineError("conflict", () => "This chat has a running turn. Stop it first, or wait for it to end."),
  chat_locked: defineError(
    "conflict",
    () => "This chat's files are being restored or committed. Try again in a moment.",
  ),
  chat_advanced: defineError("conflict", () => "Another turn has already started in this chat."),
  chat_save_failed: defineError(
    "failed",
    ({ reason }: { reason: string }) => `The chat could not be saved: ${reason}. Check that the disk has free space.`,
  ),
  chat_image_not_found: defineError(
    "not_found",
    ({ imageId }: { imageId: string }) => `This chat has no image ${imageId}.`,
  ),
  turn_options_fixed: defineError(
    "conflict",
    () => "The mode and limits of a running turn cannot change. Wait for it to end.",
  ),
  turn_not_found: defineError(
    "invalid",
    ({ seq }: { seq: number }) => `Event ${seq} belongs to no turn. Use the seq that sending the message returned.`,
  ),
  no_turn_to_continue: defineError("conflict", () => "This chat has no unfinished turn to continue. Send a message."),
  server_shutting_down: defineError("conflict", () => "Glassbox is shutting down. Try again after it restarts."),
  approval_already_answered: defineError(
    "conflict",
    ({ userName }: { userName: string }) => `${userName} has already answered.`,
  ),
  approval_not_pending: defineError("conflict", () => "This step is no longer waiting for approval."),
  approval_not_persistable: defineError("invalid", () => "This request can be approved only once, not always."),
  request_trace_not_found: defineError(
    "not_found",
    () => "This request was not saved. A replay sends no requests, and a crash can lose the last one.",
  ),
  fork_point_not_found: defineError(
    "invalid",
    ({ seq }: { seq: number }) => `The chat has no event ${seq} to fork from.`,
  ),
  replay_running: defineError("conflict", () => "The recording is still playing. Stop it, or wait for it to end."),
  recording_has_no_responses: defineError(
    "invalid",
    () => "This recording has no responses to replay. Export a chat in which the model responded.",
  ),

  // Restores.
  changes_not_reviewed: defineError(
    "conflict",
    () => "The chat has changed more files since you reviewed them. Review the changes again.",
  ),
  nothing_to_undo: defineError("invalid", () => "There is nothing left to undo."),
  nothing_to_redo: defineError("invalid", () => "There is nothing to redo."),
  nothing_to_overwrite: defineError("invalid", () => "The last restore skipped no file that can be overwritten."),
  overwrite_outdated: defineError(
    "invalid",
    () => "Another turn has run since that restore. Undo again to see which files would be overwritten.",
  ),
  rewind_point_not_found: defineError("invalid", () => "That point is no longer part of the chat."),
  restore_already_applied: defineError("conflict", () => "This restore has already been applied."),

  // HTTP and previews.
  port_in_use: defineError(
    "setup",
    ({ port }: { port: number }) => `Port ${port} is in use by another program. Choose another with --port.`,
  ),
  port_unavailable: defineError(
    "setup",
    ({ port, reason }: { port: number; reason: string }) =>
      `Port ${port} cannot be opened (${reason}). Choose another with --port.`,
  ),
  tls_files_invalid: defineError(
    "setup",
    ({ reason }: { reason: string }) =>
      `GLASSBOX_TLS cannot be used: ${reason}. Name a PEM certificate and its key, with no passphrase, as in GLASSBOX_TLS=cert.pem,key.pem.`,
  ),
  route_not_found: defineError("not_found", () => "There is no such route. GET /api/openapi.json lists the routes."),
  request_body_not_json: defineError("invalid", () => "Send the body as JSON, with Content-Type: application/json."),
  request_body_too_large: defineError(
    "invalid",
    ({ maxBytes }: { maxBytes: number }) => `The request is too large: the limit is ${maxBytes} bytes.`,
  ),
  responses_unread: defineError(
    "rate_limited",
    () => "Too many of your earlier responses are unread. Read or close them first.",
  ),
  workspace_id_required: defineError("invalid", () => "Specify a workspaceId. GET /api/workspaces lists them."),
  preview_origin_not_allowed: defineError("forbidden", () => "A preview accepts no requests from another origin."),
  preview_sign_in_required: defineError(
    "forbidden",
    () => "Sign in to Glassbox at this host name to view its previews.",
  ),
  preview_server_not_running: defineError("not_found", () => "The workspace has no running server."),
  preview_response_invalid: defineError(
    "failed",
    () => "The app sent no valid HTTP response. Its output is in the Processes tab.",
  ),
  preview_ports_exhausted: defineError(
    "setup",
    ({ first, last }: { first: number; last: number }) =>
      `No port from ${first} to ${last} is free. Widen GLASSBOX_PREVIEW_PORTS.`,
  ),

  // The command line.
  server_not_running: defineError(
    "setup",
    () => "No server is running on this home. Start one with `glassbox`, or with `glassbox --lan` to share it.",
  ),
  server_already_running: defineError(
    "setup",
    ({ port, pid }: { port: number; pid: number }) =>
      `Glassbox is already running on this home, on port ${port} (process ${pid}). Open other directories from its workspace menu, or stop it first.`,
  ),
  home_locked: defineError(
    "setup",
    ({ home }: { home: string }) =>
      `Glassbox is already running on this home, ${home}, and is starting or stopping. Try again in a moment.`,
  ),
  server_connection_lost: defineError(
    "failed",
    () => "The connection to the Glassbox server was lost. Start the server, and try again.",
  ),
  workspace_is_installation: defineError(
    "setup",
    () => "This is Glassbox's own directory. Change to a project's directory, or name one with --workspace.",
  ),
  workspace_path_unknown: defineError(
    "not_found",
    ({ path }: { path: string }) => `${path} is not a workspace. Open it from the page's workspace menu first.`,
  ),
  chat_workspace_mismatch: defineError(
    "invalid",
    ({ chatId }: { chatId: string }) =>
      `Chat ${chatId} belongs to another workspace. Omit --workspace, or start a new chat.`,
  ),
  user_name_not_found: defineError(
    "not_found",
    ({ name }: { name: string }) => `There is no user named ${name}. \`glassbox people\` lists the users.`,
  ),
  grant_value_missing: defineError("invalid", ({ kind }: { kind: string }) => `Specify a value for the ${kind} grant.`),
  recording_unreadable: defineError(
    "not_found",
    ({ path, reason }: { path: string; reason: string }) => `Cannot read ${path} (${reason}). Check the path.`,
  ),
  recording_too_large: defineError(
    "invalid",
    ({ path }: { path: string }) => `${path} is larger than ${MAX_COMMAND_BYTES / 2 ** 20} MB, the limit for a replay.`,
  ),
  recording_invalid: defineError(
    "invalid",
    ({ path }: { path: string }) =>
      `${path} is not a chat that this version of Glassbox can replay. Create one with \`glassbox export\`, saved as UTF-8.`,
  ),
  backup_source_missing: defineError(
    "setup",
    ({ home }: { home: string }) => `${home} contains no database to back up. Check GLASSBOX_HOME.`,
  ),
  backup_destination_exists: defineError(
    "invalid",
    ({ path }: { path: string }) => `${path} already exists. Name a new directory.`,
  ),
  backup_destination_exposed: defineError(
    "invalid",
    ({ directory }: { directory: string }) =>
      `A backup contains your keys, and the agent can read ${directory}. Choose another location.`,
  ),
  backup_failed: defineError(
    "failed",
    ({ reason }: { reason: string }) =>
      `The backup failed: ${reason}. Check that the destination is writable and has free space.`,
  ),
};
