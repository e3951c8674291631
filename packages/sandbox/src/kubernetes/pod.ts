// The life of one pod: its creation, its processes, the detection of its loss, and its deletion.
import { setTimeout as sleep } from "node:timers/promises";
import { AppError } from "@glassbox/protocol";
import type { V1Pod } from "@kubernetes/client-node";
import type { RunnerExit, RunnerProcess } from "../backends/backend.ts";
import { type ClusterClient, ignoreStatus, MERGE_PATCH } from "./client.ts";
import { STREAM_CLOSED, startExec } from "./exec.ts";
import type { PodContainer } from "./pod-file.ts";
import { findPodFailure, getPendingReason, isPodRunning } from "./pod-status.ts";
import type { PodWatch } from "./pod-watch.ts";

/** Allows for a first pull of the image, or a new node from an autoscaler. */
const START_TIMEOUT_SECONDS = 180;
/** The kubelet reports an eviction or an exceeded memory limit up to this long after it killed the processes. */
const STATUS_DELAY_MS = 2000;
const DELETE_RETRY_DELAY_MS = 5000;
const SIGKILL_EXIT_CODE = 137;

export interface Pod {
  name: string;
  ipAddress: string;
  /** Resolves with the cause once the pod is deleted, evicted or released. */
  lost: Promise<AppError>;
  /** If the pod or the stream fails, this rejects with the cause, or the result's `exited` has it. */
  exec(container: PodContainer, command: string[]): Promise<RunnerProcess>;
  addLabels(labels: Record<string, string>): Promise<unknown>;
  /** Never rejects. A deletion that fails is repeated in the background. */
  release(cause?: AppError): Promise<void>;
}

/** Resolves once every container runs. A pod that fails to start is deleted. */
export async function startPod(client: ClusterClient, watch: PodWatch, name: string, body: V1Pod): Promise<Pod> {
  const { core, namespace, awaitResponse } = client;
  const running = Promise.withResolvers<V1Pod>();
  const lost = Promise.withResolvers<AppError>();
  const processes = new Set<RunnerProcess>();
  let lossCause: AppError | undefined;
  let deletion: Promise<void> | undefined;
  let pendingReason = "";

  const subscription = watch.subscribe(name, {
    onChange(pod, isDeleted) {
      const failure = findPodFailure(pod, isDeleted);
      pendingReason = getPendingReason(pod);
      if (failure) void releasePod(failure);
      else if (isPodRunning(pod)) running.resolve(pod);
    },
    // The watch of a pod that is starting survives a restart of the API server.
    onWatchError: (error) => error.code === "kubernetes_unreachable" || running.reject(error),
    onClose: () => running.reject(new AppError("sandbox_closed")),
  });

  async function deletePod(): Promise<void> {
    try {
      await awaitResponse("delete pods", core.deleteNamespacedPod({ namespace, name }).catch(ignoreStatus(404)));
    } catch (error) {
      if ((error as AppError).category !== "setup") setTimeout(deletePod, DELETE_RETRY_DELAY_MS).unref();
    }
  }

  function releasePod(cause = new AppError("kubernetes_pod_released", { pod: name })): Promise<void> {
    lossCause ??= cause;
    subscription[Symbol.dispose]();
    running.reject(lossCause);
    lost.resolve(lossCause);
    for (const process of processes) process.kill();
    deletion ??= deletePod();
    return deletion;
  }

  /** Returns why the pod is lost or the API server is unreachable, or undefined if neither is the case. */
  async function findFailure(): Promise<AppError | undefined> {
    if (lossCause) return lossCause;
    try {
      const pod = await awaitResponse("get pods", core.readNamespacedPod({ namespace, name }).catch(ignoreStatus(404)));
      // Only the watch has the last status of a pod that no longer exists, which tells an eviction from a deletion.
      if (!pod) await waitForStatus();
      const failure = findPodFailure(pod ?? body, !pod);
      if (failure) void releasePod(failure);
      return lossCause;
    } catch (error) {
      return lossCause ?? (error as AppError);
    }
  }

  const waitForStatus = (): Promise<unknown> =>
    Promise.race([lost.promise, sleep(STATUS_DELAY_MS, undefined, { ref: false })]);

  async function findExitCause({ status }: RunnerExit): Promise<AppError | undefined> {
    if (status === SIGKILL_EXIT_CODE) await waitForStatus();
    if (status !== STREAM_CLOSED) return lossCause;
    return (await findFailure()) ?? new AppError("kubernetes_stream_dropped", { pod: name });
  }

  async function execInPod(container: PodContainer, command: string[]): Promise<RunnerProcess> {
    if (lossCause) throw lossCause;
    const process = await startExec(client, name, container, command).catch(async (error: unknown) => {
      throw (await findFailure()) ?? error;
    });
    let isKilled = false;
    processes.add(process);
    if (lossCause) process.kill();
    return {
      stream: process.stream,
      exited: process.exited.then(async (exit) => {
        processes.delete(process);
        return { ...exit, cause: isKilled ? lossCause : await findExitCause(exit) };
      }),
      kill() {
        isKilled = processes.has(process);
        process.kill();
      },
    };
  }

  const failWithTimeout = (): void =>
    running.reject(
      new AppError("kubernetes_pod_start_timed_out", {
        pod: name,
        seconds: START_TIMEOUT_SECONDS,
        reason: pendingReason,
      }),
    );

  try {
    using _startTimer = setTimeout(failWithTimeout, START_TIMEOUT_SECONDS * 1000).unref();
    const creation = awaitResponse("create pods", core.createNamespacedPod({ namespace, body }));
    // The deletion below must not overtake the creation.
    const [{ status }] = await Promise.all([running.promise, creation]).finally(() => creation);
    return {
      name,
      ipAddress: status?.podIP ?? "",
      lost: lost.promise,
      exec: execInPod,
      addLabels: (labels) =>
        awaitResponse(
          "patch pods",
          core.patchNamespacedPod({ namespace, name, body: { metadata: { labels } } }, MERGE_PATCH),
        ),
      release: releasePod,
    };
  } catch (error) {
    await releasePod();
    throw error;
  }
}
