// The checks of the cluster that `glassbox doctor` runs.
import { once } from "node:events";
import { AppError } from "@glassbox/protocol";
import type { ClusterClient } from "./client.ts";
import type { Cluster } from "./cluster.ts";
import { collectOutput } from "./exec.ts";
import { POLICY_NAME } from "./network-policy.ts";
import type { Pod } from "./pod.ts";
import type { PodLayout } from "./pod-spec.ts";

const REQUIRED_PERMISSIONS = [
  { group: "", resource: "pods", verbs: ["create", "get", "list", "watch", "patch", "delete"] },
  { group: "", resource: "pods/exec", verbs: ["create", "get"] },
  { group: "batch", resource: "jobs", verbs: ["create", "patch", "delete"] },
  // A review without `name` asks about every policy, which a Role with `resourceNames` does not allow.
  { group: "networking.k8s.io", resource: "networkpolicies", name: POLICY_NAME, verbs: ["get"] },
];

const PROBE_PORT = 8080;
const LISTEN_SCRIPT = `net.createServer((socket) => socket.on("error", () => {})).listen(${PROBE_PORT}, () => console.log("listening"))`;
const CONNECT_SCRIPT = `
const printResult = (result) => { console.log(result); process.exit(); };
net.connect({ host: process.argv[1], port: ${PROBE_PORT}, timeout: 3000 })
  .on("connect", () => printResult("connected")).on("timeout", () => printResult("timeout")).on("error", ({ code }) => printResult(code));`;

export interface ClusterReport {
  server: string;
  namespace: string;
  /** Whether one pod was unable to connect to another. */
  isNetworkPolicyEnforced: boolean;
}

async function assertPermissions({ authorization, namespace, awaitResponse }: ClusterClient): Promise<void> {
  const reviews = REQUIRED_PERMISSIONS.flatMap(({ group, resource: path, name, verbs }) =>
    verbs.map(async (verb) => {
      const [resource, subresource] = path.split("/");
      const body = { spec: { resourceAttributes: { namespace, group, resource, subresource, name, verb } } };
      const review = authorization.createSelfSubjectAccessReview({ body });
      const { status } = await awaitResponse("create selfsubjectaccessreviews", review);
      return status?.allowed ? [] : [`${verb} ${path}`];
    }),
  );
  const permissions = (await Promise.all(reviews)).flat();
  if (permissions.length) throw new AppError("kubernetes_permission_missing", { permissions, namespace });
}

async function canConnect(source: Pod, { ipAddress }: Pod): Promise<boolean> {
  const probe = await source.exec("main", ["node", "-e", CONNECT_SCRIPT, ipAddress]);
  return (await collectOutput(probe, (reason) => new Error(`The network probe failed: ${reason}`))) === "connected";
}

async function isTrafficBlocked(source: Pod, target: Pod): Promise<boolean> {
  const listener = await target.exec("main", ["node", "-e", LISTEN_SCRIPT]);
  await once(listener.stream, "readable");
  // No policy applies to a pod's connection to itself, so this shows that a failure is not the listener's.
  if (!(await canConnect(target, target))) throw new Error(`The network probe is not listening in ${target.name}.`);
  return !(await canConnect(source, target));
}

/** One pod has `layout`, so a quota or an admission rule that would refuse a chat's pod refuses it too. */
export async function inspectCluster(
  { client, createPod, installPrograms }: Cluster,
  layout: PodLayout,
): Promise<ClusterReport> {
  await assertPermissions(client);
  const starts = [createPod({ main: [] }), createPod(layout)] as const;
  try {
    const [source, target] = await Promise.all(starts);
    await installPrograms(target);
    const isNetworkPolicyEnforced = await isTrafficBlocked(source, target);
    return { server: client.server, namespace: client.namespace, isNetworkPolicyEnforced };
  } finally {
    await Promise.allSettled(starts.map(async (start) => (await start).release()));
  }
}
