// Runs each isolated checkout's sandbox in its own pod.
import { AppError } from "@glassbox/protocol";
import { connectBrowser } from "../browser/remote-browser.ts";
import type { RemoteBackend, RemoteLayout } from "../remote/backend.ts";
import { buildRemoteLayout } from "../remote/layout.ts";
import type { Cluster, PodMachine } from "./cluster.ts";
import type { ClusterReport } from "./diagnostics.ts";
import type { KubernetesOptions } from "./settings.ts";
import { createWarmPool, type WarmPool } from "./warm-pool.ts";

type PodCounts = Record<"starting" | "warm" | "active", number>;

export interface KubernetesBackend extends RemoteBackend {
  countPods(): PodCounts;
  /** Starts two pods and tests the network between them. Rejects with an `AppError` if chats could not run. */
  inspectCluster(): Promise<ClusterReport>;
  /** Present if browsers run in pods. Starts one, and returns its description. */
  inspectBrowser?(): Promise<string>;
}

export function createKubernetesBackend(options: KubernetesOptions): KubernetesBackend {
  const poolsByLayout = new Map<string, WarmPool<PodMachine>>();
  const counts = { starting: 0, active: 0 };
  let connection: Promise<Cluster> | undefined;
  let isClosed = false;

  async function getCluster(): Promise<Cluster> {
    if (isClosed) throw new AppError("sandbox_closed");
    connection ??= import("./cluster.ts").then(({ connectCluster }) => connectCluster(options));
    return connection.catch((error: unknown) => {
      // The next call reads the configuration again.
      connection = undefined;
      throw error;
    });
  }

  async function createMachine(layout: RemoteLayout): Promise<PodMachine> {
    counts.starting++;
    try {
      return await (await getCluster()).createMachine(layout);
    } finally {
      counts.starting--;
    }
  }

  const createBrowserMethods = (image: string): Pick<KubernetesBackend, "startBrowser" | "inspectBrowser"> => ({
    startBrowser: async (checkoutId) => (await getCluster()).startBrowser(image, checkoutId),
    async inspectBrowser() {
      const browser = await connectBrowser(await (await getCluster()).startBrowser(image), (tunnel) =>
        tunnel.destroy(),
      );
      await browser.close();
      return `started Chromium ${browser.version} in a pod of ${image}`;
    },
  });

  return {
    ...(options.browserImage && createBrowserMethods(options.browserImage)),
    name: "Kubernetes",
    idleTimeoutMs: options.idleTimeoutMs,

    prewarm(layout) {
      poolsByLayout.getOrInsertComputed(JSON.stringify(layout), () =>
        createWarmPool(options.warmPodCount, () => createMachine(layout)),
      );
    },

    async acquire(checkoutId, layout) {
      const machine = await (poolsByLayout.get(JSON.stringify(layout))?.take() ?? createMachine(layout));
      machine.setCheckoutLabel(checkoutId);
      counts.active++;
      void machine.lost.then(() => counts.active--);
      return machine;
    },

    countPods: () => ({ ...counts, warm: poolsByLayout.values().reduce((sum, pool) => sum + pool.countReady(), 0) }),

    inspectCluster: async () =>
      (await import("./diagnostics.ts")).inspectCluster(await getCluster(), buildRemoteLayout(options)),

    async close() {
      isClosed = true;
      for (const pool of poolsByLayout.values()) pool.close();
      await (await connection?.catch(() => undefined))?.close();
    },
  };
}
