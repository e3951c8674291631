import type { PermissionRequest, ToolCall } from "@glassbox/protocol";
import { formatCall } from "../permissions/approval.ts";
import { evaluatePermission, type Permission } from "../permissions/evaluate.ts";

/** Returns the request for a call that a hook wants approved: the one of ask mode, or for a read its arguments. */
export function createHookRequest(call: ToolCall, permission: Permission): PermissionRequest {
  const decision = evaluatePermission(permission, { mode: "ask", commandRules: [] });
  if (decision.action !== "ask") return { kind: "command", rules: [], program: formatCall(call) };
  // A rule would not prevent the hook's next request.
  return decision.request.kind === "command" ? { ...decision.request, rules: [] } : decision.request;
}

export function addHookReason(request: PermissionRequest, hookReason: string | undefined): PermissionRequest {
  const hasReason = request.kind === "change" || request.kind === "command" || request.kind === "git";
  return hasReason && hookReason !== undefined ? { ...request, hookReason } : request;
}
