// A namespace for one test, in the cluster that KUBECONFIG selects. It needs `kubectl` and an administrator's rights.
import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { promisify } from "node:util";
import type { TestEnv } from "../support/test-env.ts";

/** The rules that docs/kubernetes.md lists. */
const ROLE_RULES = [
  { apiGroups: [""], resources: ["pods"], verbs: ["create", "get", "list", "watch", "patch", "delete"] },
  { apiGroups: [""], resources: ["pods/exec"], verbs: ["create", "get"] },
  { apiGroups: ["batch"], resources: ["jobs"], verbs: ["create", "patch", "delete"] },
  { apiGroups: ["networking.k8s.io"], resources: ["networkpolicies"], verbs: ["get", "create"] },
];
const RBAC_VERSION = "rbac.authorization.k8s.io/v1";
const ACCOUNT_NAME = "glassbox";

export interface TestNamespace extends AsyncDisposable {
  name: string;
  /** The API server's address. */
  serverUrl: URL;
  /** Runs `kubectl` in the namespace, and returns its output. */
  runKubectl(args: string[], stdin?: string): Promise<string>;
  applyObjects(...objects: object[]): Promise<unknown>;
  /** Replaces the account's role with one that lacks `resource`. */
  revokeAccess(resource: string): Promise<unknown>;
  /** Returns the names of the pods that match the label `selector`. */
  listPods(selector?: string): Promise<string[]>;
  /** Makes `testEnv` use the namespace, as an account with only the documented role. `server` can be a proxy. */
  configure(testEnv: TestEnv, server?: string): void;
}

const buildRole = (rules: object[]): object => ({
  apiVersion: RBAC_VERSION,
  kind: "Role",
  metadata: { name: ACCOUNT_NAME },
  rules,
});

/** The namespace enforces the `restricted` Pod Security Standard. */
export async function createTestNamespace(): Promise<TestNamespace> {
  const name = `glassbox-test-${randomBytes(4).toString("hex")}`;

  async function runKubectl(args: string[], stdin?: string): Promise<string> {
    const result = promisify(execFile)("kubectl", [`--namespace=${name}`, ...args]);
    result.child.stdin?.end(stdin);
    return (await result).stdout.trim();
  }

  const applyObjects = (...items: object[]): Promise<unknown> =>
    runKubectl(["apply", "--validate=false", "-f", "-"], JSON.stringify({ apiVersion: "v1", kind: "List", items }));

  const metadata = { name: ACCOUNT_NAME };
  await applyObjects(
    {
      apiVersion: "v1",
      kind: "Namespace",
      metadata: { name, labels: { "pod-security.kubernetes.io/enforce": "restricted" } },
    },
    { apiVersion: "v1", kind: "ServiceAccount", metadata },
    buildRole(ROLE_RULES),
    {
      apiVersion: RBAC_VERSION,
      kind: "RoleBinding",
      metadata,
      roleRef: { kind: "Role", name: ACCOUNT_NAME },
      subjects: [{ kind: "ServiceAccount", name: ACCOUNT_NAME }],
    },
  );
  const [token, clusterJson] = await Promise.all([
    runKubectl(["create", "token", ACCOUNT_NAME]),
    runKubectl(["config", "view", "--minify", "--flatten", "--output=jsonpath={.clusters[0].cluster}"]),
    // No pod is admitted before a controller has created this account.
    runKubectl(["wait", "--for=create", "serviceaccount/default"]),
  ]);
  const cluster = JSON.parse(clusterJson);
  const serverUrl = new URL(cluster.server);

  return {
    name,
    serverUrl,
    runKubectl,
    applyObjects,
    revokeAccess: (resource) =>
      applyObjects(buildRole(ROLE_RULES.filter(({ resources }) => !resources.includes(resource)))),
    listPods: async (selector = "") =>
      (await runKubectl(["get", "pods", `--selector=${selector}`, "--output=name"])).match(/(?<=pod\/).+/g) ?? [],

    configure({ tempDir, env }, server = cluster.server) {
      // Through a proxy, the certificate is checked against a name that every API server has.
      const serverName = server !== cluster.server && { "tls-server-name": "kubernetes.default.svc" };
      const kubeconfig = {
        "current-context": "test",
        clusters: [{ name: "test", cluster: { ...cluster, server, ...serverName } }],
        users: [{ name: "test", user: { token } }],
        contexts: [{ name: "test", context: { cluster: "test", user: "test", namespace: name } }],
      };
      tempDir.writeFiles({ kubeconfig: JSON.stringify(kubeconfig) });
      Object.assign(env, {
        KUBECONFIG: tempDir.resolvePath("kubeconfig"),
        GLASSBOX_SANDBOX: "kubernetes",
        GLASSBOX_CONTAINER_IMAGE: process.env.GLASSBOX_CONTAINER_IMAGE,
        GLASSBOX_KUBERNETES_WARM_PODS: "0",
      });
    },

    async [Symbol.asyncDispose]() {
      await runKubectl(["delete", "namespace", name, "--wait=false"]);
    },
  };
}
