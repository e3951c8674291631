import type { SandboxGrant, SandboxGrantKind } from "@glassbox/protocol";
import { getRemoteGrantPath, parsePortForward } from "@glassbox/sandbox";
import { isLocalhostAlias } from "@glassbox/system";
import type { Checkout } from "./checkout.ts";

/** Command rules are omitted, because they affect only approvals. */
const KIND_LABELS: Partial<Record<SandboxGrantKind, string>> = {
  host: "allowed host",
  folder: "read-only directory for commands",
  "writable-folder": "writable directory for commands",
  variable: "variable",
  registry: "registry with the user's credentials",
};

function describeGrant({ kind, value }: SandboxGrant, isRemote: boolean): string | undefined {
  const isCopy = isRemote && (kind === "folder" || kind === "writable-folder");
  const path = isCopy ? getRemoteGrantPath(value, kind === "writable-folder") : value;
  if (path !== value) return `${value} as ${path} (${KIND_LABELS[kind]})`;
  const forward = kind === "port" && parsePortForward(value);
  if (!forward) return KIND_LABELS[kind] && `${value} (${KIND_LABELS[kind]})`;
  const target = isLocalhostAlias(forward.host) ? `the host's port ${forward.port}` : `${forward.host}:${forward.port}`;
  return `${target} as localhost:${forward.sandboxPort}`;
}

/** Returns a sentence that tells the model about `grants`, or undefined if there is nothing to tell. */
export function describeGrants(grants: readonly SandboxGrant[], isRemote = false): string | undefined {
  const descriptions = grants.flatMap((grant) => describeGrant(grant, isRemote) ?? []);
  return descriptions.length ? `The sandbox also has: ${descriptions.join("; ")}.` : undefined;
}

const ISOLATION_NOTE =
  "This chat works in an isolated copy of the user's directory, which the user merges afterwards. Use relative paths.";

/** Returns what the model must know about `checkout` beyond the system prompt, if anything. */
export function describeSandbox(
  { origin, sandbox }: Pick<Checkout, "origin" | "sandbox">,
  grants: readonly SandboxGrant[],
): string | undefined {
  return (
    [origin && ISOLATION_NOTE, describeGrants(grants, sandbox.client.isRemote)].filter(Boolean).join(" ") || undefined
  );
}
