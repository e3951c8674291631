import type { V1PodStatus } from "@kubernetes/client-node";
import { expect, test } from "vitest";
import { findPodFailure } from "./pod-status.ts";
import { toRequestError } from "./request-errors.ts";

const createApiError = (code: number, message: string): object => ({ code, body: JSON.stringify({ message }) });

test.each([
  ["kubernetes_unreachable", new TypeError("fetch failed", { cause: new Error("connect ECONNREFUSED") })],
  ["kubernetes_unreachable", new DOMException("timeout", "TimeoutError")],
  ["kubernetes_unreachable", { code: 503, body: "<html>" }],
  ["kubernetes_unauthorized", createApiError(401, "Unauthorized")],
  ["kubernetes_permission_missing", createApiError(403, 'User "a" cannot create resource "pods" in API group ""')],
  ["kubernetes_permission_missing", { message: "Unexpected server response: 403" }],
  ["kubernetes_permission_missing", { message: "Forbidden", statusCode: 403 }],
  ["kubernetes_quota_exceeded", createApiError(403, 'pods "a" is forbidden: exceeded quota: team')],
  ["kubernetes_request_rejected", createApiError(403, "maximum cpu usage per Container is 1, but limit is 4")],
  ["kubernetes_request_rejected", createApiError(404, 'namespaces "a" not found')],
])("toRequestError returns %s for %o", (code, error) => {
  expect(toRequestError(error, { action: "create pods", server: "https://cluster", namespace: "a" }).code).toBe(code);
});

const createContainerStatus = (state: object): V1PodStatus => ({
  containerStatuses: [{ name: "main", image: "node", imageID: "", ready: false, restartCount: 0, state }],
});

test.each([
  [undefined, createContainerStatus({ waiting: { reason: "ContainerCreating" } })],
  [undefined, { conditions: [{ type: "DisruptionTarget", status: "False" }] }],
  ["kubernetes_pod_evicted", { phase: "Failed", reason: "Evicted", message: "The node was low on memory." }],
  ["kubernetes_pod_evicted", { conditions: [{ type: "DisruptionTarget", status: "True" }] }],
  ["kubernetes_image_pull_failed", createContainerStatus({ waiting: { reason: "ImagePullBackOff" } })],
  ["kubernetes_pod_out_of_memory", createContainerStatus({ terminated: { reason: "OOMKilled", exitCode: 137 } })],
  ["kubernetes_image_unusable", createContainerStatus({ terminated: { message: "bash: executable file not found" } })],
  ["kubernetes_pod_failed", createContainerStatus({ terminated: { exitCode: 1 } })],
  ["kubernetes_pod_failed", { phase: "Failed", reason: "OutOfcpu" }],
])("findPodFailure returns %s for %j", (code, status) => {
  expect(findPodFailure({ status })?.code).toBe(code);
});
