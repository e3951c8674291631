// Imports only types from the schemas, so that the page does not load zod.
import type { ApprovalDecision, GitApprovalReason, PermissionRequest } from "../events/approvals.ts";
import type { SandboxGrant } from "../sandbox-grants.ts";

/** `config` is included because git configuration can name programs that the owner's unsandboxed git would run. */
const OWNER_ONLY_GIT_REASONS: GitApprovalReason[] = ["config", "beyond", "transfer"];

/** Whether only the owner may answer `request` with `decision`. Any editor may deny. */
export function requiresOwner(request: PermissionRequest, decision: ApprovalDecision): boolean {
  if (decision === "deny") return false;
  if (request.kind === "host") return request.local || decision === "always";
  return (
    request.kind === "outside" ||
    request.kind === "extension" ||
    (request.kind === "git" && request.why.some((reason) => OWNER_ONLY_GIT_REASONS.includes(reason)))
  );
}

/** Returns the grants that the decision `always` adds. */
export function getGrantsForRequest(request: PermissionRequest): SandboxGrant[] {
  if (request.kind === "host") return [{ kind: "host", value: request.name }];
  return request.kind === "command" ? request.rules.map((value) => ({ kind: "command", value })) : [];
}

/** Escapes control and bidirectional characters, so the displayed command is exactly the one that runs. */
export const escapeInvisibleCharacters = (text: string): string =>
  text.replace(/[^\P{C}\n\t]/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
