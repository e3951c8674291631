import type { V1SelfSubjectAccessReview } from "@kubernetes/client-node";
import { expect, test } from "vitest";
import type { Cluster } from "./cluster.ts";
import { inspectCluster } from "./diagnostics.ts";

/** Returns a cluster whose Role limits NetworkPolicies to the resource name `policyName`, and that creates no pod. */
function createFakeCluster(policyName: string): Cluster {
  async function createSelfSubjectAccessReview({ body }: { body: V1SelfSubjectAccessReview }): Promise<object> {
    const { resource, name } = body.spec?.resourceAttributes ?? {};
    return { status: { allowed: resource !== "networkpolicies" || name === policyName } };
  }
  const awaitResponse = (_action: string, response: Promise<object>): Promise<object> => response;
  return {
    client: { namespace: "runners", authorization: { createSelfSubjectAccessReview }, awaitResponse },
    createPod: () => Promise.reject(new Error("createPod was called")),
  } as unknown as Cluster;
}

test("inspectCluster accepts a Role that can read only the runners' NetworkPolicy, as the Helm chart's does", async () => {
  await expect(inspectCluster(createFakeCluster("glassbox-runners"), {})).rejects.toThrow("createPod was called");
  await expect(inspectCluster(createFakeCluster("other"), {})).rejects.toThrow("get networkpolicies");
});
