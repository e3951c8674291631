// The only place where a chat's mode decides what may happen.
import type { GitApprovalReason, Mode, PermissionRequest } from "@glassbox/protocol";
import { findMissingRules } from "./command-rules.ts";

interface CommandPermission {
  kind: "command";
  /** False if this machine has no sandbox. */
  isSandboxed: boolean;
  /** The model asks to run the command outside the sandbox. */
  isOutside?: boolean;
  /** The command is still useful in a read-only sandbox. */
  supportsReadOnly?: boolean;
  /** The shell text that command rules are matched against. Without it, no rule applies. */
  script?: string;
  /** Shown to the approver when the call's arguments do not say what runs. */
  program?: string;
  /** `script` is one of the project's hooks. */
  isHook?: boolean;
}

interface GitPermission {
  kind: "git";
  isSandboxed: boolean;
  isReadOnly: boolean;
  /** Why the command needs approval in every mode. `transfer` marks a push, fetch or pull. */
  reasons: GitApprovalReason[];
  /** The hooks that would run, and that have changed since they were last trusted. */
  untrustedHooks: { path: string; changedAt: number }[];
}

/** What an action needs to be allowed. A tool's `prepare` returns one. */
export type Permission =
  | CommandPermission
  | GitPermission
  /** Changes nothing in the workspace. */
  | { kind: "read" }
  /** Changes files, or stops a process. */
  | { kind: "change" }
  | { kind: "browse"; program: string }
  /** A call to an MCP tool that may have side effects, or questions for the user. */
  | Extract<PermissionRequest, { kind: "extension" | "questions" }>
  /** Glassbox verifies the turn's changes without being asked. Each command that it runs is evaluated separately. */
  | { kind: "verify" }
  /** Changes nothing, but a language server can run the project's own programs. */
  | { kind: "queryLanguageServer" }
  /** Starts a language server in the writable sandbox before any change needs it. */
  | { kind: "warmTypeServer" };

export interface PermissionPolicy {
  mode: Mode;
  /** The commands that run without approval in ask mode. */
  commandRules: readonly string[];
  /** The scripts of the hooks that a user has approved for the chat. */
  approvedHooks?: ReadonlySet<string>;
}

export type PermissionDecision =
  /** `isReadOnly`: only in a sandbox that can change no file and has no network. */
  { action: "allow"; isReadOnly?: boolean } | { action: "ask"; request: PermissionRequest } | { action: "deny" };

const ALLOW: PermissionDecision = { action: "allow" };
const ALLOW_READ_ONLY: PermissionDecision = { action: "allow", isReadOnly: true };
const DENY: PermissionDecision = { action: "deny" };

function requireApproval(request: PermissionRequest): PermissionDecision {
  return { action: "ask", request };
}

function evaluateCommand(permission: CommandPermission, policy: PermissionPolicy): PermissionDecision {
  const { mode, commandRules, approvedHooks } = policy;
  const { isSandboxed, isOutside, supportsReadOnly, script, program, isHook } = permission;
  const isContained = isSandboxed && !isOutside;
  if (mode === "plan") return isContained && supportsReadOnly ? ALLOW_READ_ONLY : DENY;
  if (!isContained) return requireApproval({ kind: "outside", why: isSandboxed ? "asked" : "noSandbox", program });
  if (mode === "auto" || (isHook && approvedHooks?.has(script ?? ""))) return ALLOW;
  const missingRules = script === undefined ? undefined : findMissingRules(script, commandRules);
  return missingRules?.length === 0
    ? ALLOW
    : requireApproval({ kind: "command", rules: missingRules ?? [], program, isHook });
}

function evaluateGit(permission: GitPermission, mode: Mode): PermissionDecision {
  const { isSandboxed, isReadOnly, untrustedHooks } = permission;
  if (mode === "plan") return isReadOnly && isSandboxed ? ALLOW_READ_ONLY : DENY;
  // A remote operation always runs outside the sandbox, and its own request already says so.
  if (!isSandboxed && !permission.reasons.includes("transfer"))
    return requireApproval({ kind: "outside", why: "noSandbox" });
  const reasons = [...permission.reasons];
  if (untrustedHooks.length) reasons.push("hooks");
  if (!reasons.length && !isReadOnly && mode === "ask") reasons.push("change");
  if (!reasons.length) return ALLOW;
  return requireApproval({
    kind: "git",
    why: reasons,
    facts: untrustedHooks.map(({ path }) => path),
    changedAt: untrustedHooks.length ? Math.max(...untrustedHooks.map(({ changedAt }) => changedAt)) : undefined,
  });
}

/** Decides whether an action runs, needs approval, or is denied. Has no side effects. */
export function evaluatePermission(permission: Permission, policy: PermissionPolicy): PermissionDecision {
  const { mode } = policy;
  switch (permission.kind) {
    case "read":
      return ALLOW;
    case "questions":
      return requireApproval(permission);
    case "command":
      return evaluateCommand(permission, policy);
    case "git":
      return evaluateGit(permission, mode);
    case "change":
      return { auto: ALLOW, ask: requireApproval({ kind: "change", files: [] }), plan: DENY }[mode];
    case "browse": {
      const { program } = permission;
      return { auto: ALLOW, ask: requireApproval({ kind: "command", rules: [], program }), plan: DENY }[mode];
    }
    case "extension":
      return mode === "plan" ? DENY : requireApproval(permission);
    case "verify":
      return mode === "plan" ? DENY : ALLOW;
    case "queryLanguageServer":
      return mode === "auto" ? ALLOW : ALLOW_READ_ONLY;
    case "warmTypeServer":
      return mode === "auto" ? ALLOW : DENY;
  }
}

export function isAllowed(permission: Permission, policy: PermissionPolicy): boolean {
  return evaluatePermission(permission, policy).action === "allow";
}
