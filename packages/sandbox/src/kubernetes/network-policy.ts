import { AppError } from "@glassbox/protocol";
import type { V1NetworkPolicy } from "@kubernetes/client-node";
import { type ClusterClient, ignoreStatus } from "./client.ts";
import { RUNNER_LABELS } from "./pod-spec.ts";

export const POLICY_NAME = "glassbox-runners";
const POLICY_TYPES = ["Ingress", "Egress"];

export function isDenyAllPolicy({ spec = {} }: V1NetworkPolicy): boolean {
  const { podSelector: { matchLabels = {}, matchExpressions } = {}, policyTypes, ingress, egress } = spec;
  const runnerLabels: Record<string, string> = RUNNER_LABELS;
  return (
    Object.entries(matchLabels).every(([name, value]) => runnerLabels[name] === value) &&
    POLICY_TYPES.every((type) => policyTypes?.includes(type)) &&
    ![matchExpressions, ingress, egress].some((rules) => rules?.length)
  );
}

/** Creates the policy that denies all traffic of the pods, unless it exists. Throws if the existing one allows any. */
export async function ensureNetworkPolicy({ networking, namespace, awaitResponse }: ClusterClient): Promise<void> {
  const policy = await awaitResponse(
    "get networkpolicies",
    networking.readNamespacedNetworkPolicy({ namespace, name: POLICY_NAME }).catch(ignoreStatus(404)),
  );
  if (policy && !isDenyAllPolicy(policy))
    throw new AppError("kubernetes_network_policy_invalid", { name: POLICY_NAME, namespace });
  if (policy) return;
  const body = {
    metadata: { name: POLICY_NAME },
    spec: { podSelector: { matchLabels: RUNNER_LABELS }, policyTypes: POLICY_TYPES },
  };
  await awaitResponse(
    "create networkpolicies",
    networking.createNamespacedNetworkPolicy({ namespace, body }).catch(ignoreStatus(409)),
  );
}
