// Creates this server's machines, each of which is a pod. The module is loaded on demand, with the Kubernetes client.
import { randomBytes } from "node:crypto";
import { AppError } from "@glassbox/protocol";
import type { RunnerProcess } from "../backends/backend.ts";
import type { RemoteContainer, RemoteLayout, RemoteMachine, RemotePrograms } from "../remote/backend.ts";
import { type ClusterClient, createClusterClient } from "./client.ts";
import { buildLaunchScript, PROGRAM_DIRECTORY } from "./container-scripts.ts";
import { type ContainerSlot, createContainerSlot } from "./container-slot.ts";
import { createLease } from "./lease.ts";
import { ensureNetworkPolicy } from "./network-policy.ts";
import { type Pod, startPod } from "./pod.ts";
import { readPodFile } from "./pod-file.ts";
import { buildPodSpec, CHECKOUT_LABEL, EMPTY_LAYOUT, type PodLayout, RUNNER_LABELS, SERVER_LABEL } from "./pod-spec.ts";
import { createPodWatch } from "./pod-watch.ts";
import { BROWSER_SCRIPT_NAME, createProgramInstaller, installBrowserPrograms } from "./programs.ts";
import type { KubernetesOptions } from "./settings.ts";

/** The scripts that nearly every chat needs for its first step. */
const PRESTARTED_SCRIPTS = [
  ["mirror", "mirror.cjs"],
  ["main", "runner.cjs"],
  ["git", "runner.cjs"],
] as const;

export interface PodMachine extends RemoteMachine {
  /** Labels the pod with the id of its checkout, for administrators. */
  setCheckoutLabel(checkoutId: string): void;
}

export interface Cluster {
  client: ClusterClient;
  createPod(layout: PodLayout): Promise<Pod>;
  installPrograms(pod: Pod): Promise<RemotePrograms>;
  createMachine(layout: RemoteLayout): Promise<PodMachine>;
  /** Starts the browser's process in a pod of `image`, which is deleted when the process exits. */
  startBrowser(image: string, checkoutId?: string): Promise<RunnerProcess>;
  /** Deletes every pod. */
  close(): Promise<void>;
}

const createRandomId = (): string => randomBytes(5).toString("hex");

async function prepareMachine(pod: Pod, programs: RemotePrograms): Promise<PodMachine> {
  const slots = new Map<RemoteContainer, ContainerSlot>();
  const getSlot = (container: RemoteContainer): ContainerSlot =>
    slots.getOrInsertComputed(container, () =>
      createContainerSlot((command) => pod.exec(container, command), buildLaunchScript(container)),
    );
  await Promise.all(
    PRESTARTED_SCRIPTS.map(([container, name]) => getSlot(container).prestart(`${programs.directory}/${name}`)),
  );
  return {
    name: pod.name,
    lost: pod.lost,
    release: pod.release,
    programs,
    start: (container, scriptName) => getSlot(container).start(`${programs.directory}/${scriptName}`),
    // Nothing depends on the label, and `doctor` reports a missing permission.
    setCheckoutLabel: (checkoutId) => void pod.addLabels({ [CHECKOUT_LABEL]: checkoutId }).catch(() => {}),
  };
}

export async function connectCluster(options: KubernetesOptions): Promise<Cluster> {
  const podFile = await readPodFile(options.podFilePath);
  const client = createClusterClient(options.namespace);
  const serverId = createRandomId();
  const labels = { ...podFile.labels, ...RUNNER_LABELS, [SERVER_LABEL]: serverId };
  const lease = createLease(client, { metadata: { labels }, spec: buildPodSpec(options.image, EMPTY_LAYOUT, podFile) });
  const watch = createPodWatch(client, `${SERVER_LABEL}=${serverId}`);
  const installPrograms = createProgramInstaller(options);
  const pods = new Set<Pod>();
  let isClosed = false;

  async function createPod(layout: PodLayout, image = options.image, extraLabels = {}): Promise<Pod> {
    await ensureNetworkPolicy(client);
    if (isClosed) throw new AppError("sandbox_closed");
    const name = `glassbox-${layout.browser ? "browser" : "runner"}-${createRandomId()}`;
    const pod = await startPod(client, watch, name, {
      metadata: {
        name,
        labels: { ...labels, ...extraLabels },
        annotations: podFile.annotations,
        ownerReferences: [await lease.getOwner()],
      },
      spec: buildPodSpec(image, layout, podFile),
    });
    pods.add(pod);
    void pod.lost.then(() => pods.delete(pod));
    return pod;
  }

  return {
    client,
    createPod,
    installPrograms,
    async createMachine(layout) {
      const pod = await createPod(layout);
      try {
        return await prepareMachine(pod, await installPrograms(pod));
      } catch (error) {
        await pod.release();
        throw error;
      }
    },
    async startBrowser(image, checkoutId) {
      const pod = await createPod({ browser: [] }, image, { [CHECKOUT_LABEL]: checkoutId });
      try {
        await installBrowserPrograms(pod, options);
        const command = ["env", "HOME=/tmp", "node", `${PROGRAM_DIRECTORY}/${BROWSER_SCRIPT_NAME}`];
        const process = await pod.exec("browser", command);
        void process.exited.then(() => pod.release());
        return process;
      } catch (error) {
        await pod.release();
        throw error;
      }
    },
    async close() {
      isClosed = true;
      watch.close();
      await Promise.all([lease.close(), ...pods.values().map((pod) => pod.release())]);
    },
  };
}
