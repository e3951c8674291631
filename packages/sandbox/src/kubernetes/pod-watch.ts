// One watch for all the pods of this server.
import type { AppError } from "@glassbox/protocol";
import { makeInformer, type V1Pod, type V1PodList } from "@kubernetes/client-node";
import type { ClusterClient } from "./client.ts";
import { toRequestError } from "./request-errors.ts";

const RECONNECT_DELAY_MS = 1000;

interface PodListener {
  onChange(pod: V1Pod, isDeleted: boolean): void;
  /** The watch reconnects by itself, and then reports the changes that it missed. */
  onWatchError(error: AppError): void;
  onClose(): void;
}

export interface PodWatch {
  subscribe(podName: string, listener: PodListener): Disposable;
  close(): void;
}

export function createPodWatch(client: ClusterClient, labelSelector: string): PodWatch {
  const { config, core, namespace, server } = client;
  const listeners = new Map<string, PodListener>();
  let lastAction = "";
  let reconnectTimer: NodeJS.Timeout | undefined;
  let isClosed = false;

  const listPods = async (): Promise<V1PodList> => {
    lastAction = "list pods";
    const pods = await core.listNamespacedPod({ namespace, labelSelector });
    lastAction = "watch pods";
    return pods;
  };
  const informer = makeInformer(config, `/api/v1/namespaces/${namespace}/pods`, listPods, labelSelector);
  const startInformer = (): void => void informer.start().catch(handleError);

  function handleError(error: unknown): void {
    if (isClosed) return;
    const requestError = toRequestError(error, { action: lastAction, server, namespace });
    for (const listener of listeners.values()) listener.onWatchError(requestError);
    clearTimeout(reconnectTimer);
    reconnectTimer = setTimeout(startInformer, RECONNECT_DELAY_MS).unref();
  }

  for (const verb of ["add", "update", "delete"] as const)
    informer.on(verb, (pod) => listeners.get(pod.metadata?.name ?? "")?.onChange(pod, verb === "delete"));
  informer.on("error", handleError);
  startInformer();

  return {
    subscribe(podName, listener) {
      listeners.set(podName, listener);
      return { [Symbol.dispose]: () => void listeners.delete(podName) };
    },
    close() {
      isClosed = true;
      clearTimeout(reconnectTimer);
      for (const listener of listeners.values()) listener.onClose();
      void informer.stop();
    },
  };
}
