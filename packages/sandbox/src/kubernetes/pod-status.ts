// Interprets the status of a pod.
import { AppError } from "@glassbox/protocol";
import type { V1Pod } from "@kubernetes/client-node";
import { MIN_NODE_VERSION } from "../backends/container.ts";

const PULL_FAILURE_REASON = /^(ErrImage|ImagePullBackOff|InvalidImageName)/;

export const isPodRunning = ({ status }: V1Pod): boolean =>
  status?.phase === "Running" && Boolean(status.containerStatuses?.every(({ state }) => state?.running));

/** Returns the cluster's explanation of why the pod is not running yet. */
export function getPendingReason({ status }: V1Pod): string {
  const waiting = status?.containerStatuses?.find(({ state }) => state?.waiting)?.state?.waiting;
  const scheduling = status?.conditions?.find(({ type }) => type === "PodScheduled");
  return scheduling?.message ?? waiting?.message ?? waiting?.reason ?? "";
}

/** Returns why the pod can no longer be used, or undefined if it is starting or running. */
export function findPodFailure({ metadata, status = {} }: V1Pod, isDeleted = false): AppError | undefined {
  const pod = metadata?.name ?? "";
  const disruption = status.conditions?.find(({ type, status }) => type === "DisruptionTarget" && status === "True");
  if (disruption || status.reason === "Evicted")
    return new AppError("kubernetes_pod_evicted", { pod, reason: status.message ?? disruption?.message ?? "Evicted" });
  if (isDeleted || metadata?.deletionTimestamp) return new AppError("kubernetes_pod_deleted", { pod });
  for (const { name, image, state: { waiting, terminated } = {} } of status.containerStatuses ?? []) {
    if (PULL_FAILURE_REASON.test(waiting?.reason ?? ""))
      return new AppError("kubernetes_image_pull_failed", { image, reason: waiting?.message ?? "" });
    if (!terminated) continue;
    if (terminated.reason === "OOMKilled")
      return new AppError("kubernetes_pod_out_of_memory", { pod, container: name });
    const reason = terminated.message ?? `${name}: exit code ${terminated.exitCode}`;
    return reason.includes("executable file not found")
      ? new AppError("kubernetes_image_unusable", { image, minVersion: MIN_NODE_VERSION, reason })
      : new AppError("kubernetes_pod_failed", { pod, reason });
  }
  if (status.phase !== "Failed") return undefined;
  return new AppError("kubernetes_pod_failed", { pod, reason: status.message ?? status.phase });
}
