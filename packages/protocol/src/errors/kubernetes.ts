// Errors of the Kubernetes backend. A `reason` is the cluster's own text.
import { defineError } from "./definition.ts";

interface Reason {
  reason: string;
}

interface PodParams {
  pod: string;
}

const POD_REPLACEMENT = "The next step gets a new pod with the files of every finished step.";

export const KUBERNETES_ERRORS = {
  kubernetes_config_missing: defineError(
    "setup",
    () => "No Kubernetes cluster is configured. Set KUBECONFIG, or run Glassbox in a pod with a service account.",
  ),
  kubernetes_config_invalid: defineError(
    "setup",
    ({ reason }: Reason) => `The Kubernetes configuration cannot be loaded. Check KUBECONFIG. ${reason}`,
  ),
  kubernetes_pod_file_invalid: defineError(
    "setup",
    ({ path, reason }: Reason & { path: string }) => `GLASSBOX_KUBERNETES_POD_FILE (${path}) is invalid: ${reason}`,
  ),
  kubernetes_unreachable: defineError(
    "failed",
    ({ server, reason }: Reason & { server: string }) =>
      `The Kubernetes API server at ${server} is unreachable, and may be restarting (${reason}). Try again shortly.`,
  ),
  kubernetes_unauthorized: defineError(
    "setup",
    () => "The Kubernetes API server rejected Glassbox's credentials. They may have expired.",
  ),
  kubernetes_permission_missing: defineError(
    "setup",
    ({ permissions, namespace }: { permissions: string[]; namespace: string }) =>
      `Glassbox lacks permission to ${permissions.join(", ")} in the Kubernetes namespace ${namespace}. Add that to its role.`,
  ),
  kubernetes_quota_exceeded: defineError(
    "conflict",
    ({ namespace, reason }: Reason & { namespace: string }) =>
      `The resource quota of the Kubernetes namespace ${namespace} is full. Wait until an idle pod is released, or raise the quota. ${reason}`,
  ),
  kubernetes_request_rejected: defineError(
    "failed",
    ({ action, reason }: Reason & { action: string }) => `Kubernetes rejected the request to ${action}: ${reason}`,
  ),
  kubernetes_network_policy_invalid: defineError(
    "setup",
    ({ name, namespace }: { name: string; namespace: string }) =>
      `The NetworkPolicy ${name} in the namespace ${namespace} must deny all traffic of Glassbox's pods, so no pod was started. Remove its rules, or delete it.`,
  ),
  kubernetes_image_pull_failed: defineError(
    "setup",
    ({ image, reason }: Reason & { image: string }) =>
      `Kubernetes cannot pull the image ${image}. Check its name, and the pod file's imagePullSecrets. ${reason}`,
  ),
  kubernetes_image_unusable: defineError(
    "setup",
    ({ image, minVersion, reason }: Reason & { image: string; minVersion: number }) =>
      `The image ${image} must have Node.js ${minVersion} or newer, bash and git. ${reason}`,
  ),
  kubernetes_binaries_unavailable: defineError(
    "setup",
    ({ architecture, reason }: Reason & { architecture: string }) =>
      `npm could not download ripgrep and node-pty for the pod's architecture (${architecture}). ${reason}`,
  ),
  kubernetes_upload_failed: defineError(
    "failed",
    ({ pod, reason }: PodParams & Reason) => `The runner could not be copied to the pod ${pod}. ${reason}`,
  ),
  kubernetes_pod_start_timed_out: defineError(
    "failed",
    ({ pod, seconds, reason }: PodParams & Reason & { seconds: number }) =>
      `The pod ${pod} did not start within ${seconds} seconds. ${reason}`,
  ),
  kubernetes_pod_deleted: defineError(
    "failed",
    ({ pod }: PodParams) => `The pod ${pod} was deleted. ${POD_REPLACEMENT}`,
  ),
  kubernetes_pod_evicted: defineError(
    "failed",
    ({ pod, reason }: PodParams & Reason) => `The pod ${pod} was evicted (${reason}). ${POD_REPLACEMENT}`,
  ),
  kubernetes_pod_out_of_memory: defineError(
    "failed",
    ({ pod, container }: PodParams & { container: string }) =>
      `The container ${container} of the pod ${pod} exceeded its memory limit. ${POD_REPLACEMENT}`,
  ),
  kubernetes_pod_failed: defineError(
    "failed",
    ({ pod, reason }: PodParams & Reason) => `The pod ${pod} stopped (${reason}). ${POD_REPLACEMENT}`,
  ),
  kubernetes_pod_released: defineError("failed", ({ pod }: PodParams) => `Glassbox released the pod ${pod}.`),
  kubernetes_stream_dropped: defineError(
    "failed",
    ({ pod }: PodParams) =>
      `The stream to the pod ${pod} was dropped, by the network or by a restart of the Kubernetes API server. The next step reconnects.`,
  ),
  kubernetes_local_sandbox_unavailable: defineError(
    "setup",
    () =>
      "This server has no local sandbox, so nothing can run in the workspace itself. Start an isolated chat, which runs in a pod.",
  ),
};
