import { setTimeout as sleep } from "node:timers/promises";
import { createTestNamespace, type TestNamespace } from "../../kubernetes/namespace.ts";
import { type Session, startSession } from "../../support/chat-session.ts";
import { createTestEnv, type TestEnv } from "../../support/test-env.ts";
import { createSampleRepository } from "../sample-project.ts";

export const FILE_COUNT = 500;
/** The server copies the runner into a pod after the cluster reports it as ready. */
const PREPARATION_MS = 4000;

export interface BenchServer extends Session, AsyncDisposable {
  testEnv: TestEnv;
}

export interface ClusterServer extends BenchServer {
  namespace: TestNamespace;
  waitForWarmPod(): Promise<void>;
}

export async function startLocalServer(
  fileCount = FILE_COUNT,
  configure?: (testEnv: TestEnv) => void,
): Promise<BenchServer> {
  const testEnv = await createTestEnv();
  createSampleRepository(testEnv, fileCount);
  configure?.(testEnv);
  return { ...(await startSession(testEnv)), testEnv, [Symbol.asyncDispose]: testEnv.close };
}

/** Starts a server with one warm pod, in a new namespace. */
export async function startClusterServer(fileCount = FILE_COUNT): Promise<ClusterServer> {
  const namespace = await createTestNamespace();
  const server = await startLocalServer(fileCount, (testEnv) => {
    namespace.configure(testEnv);
    testEnv.env.GLASSBOX_KUBERNETES_WARM_PODS = "1";
  });
  return {
    ...server,
    namespace,
    async waitForWarmPod() {
      const selector = "!glassbox/checkout";
      while (!(await namespace.listPods(selector)).length) await sleep(500);
      await namespace.runKubectl(["wait", "--for=condition=Ready", "pods", `--selector=${selector}`, "--timeout=180s"]);
      await sleep(PREPARATION_MS);
    },
    async [Symbol.asyncDispose]() {
      await using _namespace = namespace;
      await server[Symbol.asyncDispose]();
    },
  };
}
