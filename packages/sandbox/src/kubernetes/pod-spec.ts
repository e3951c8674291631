// Builds a pod that meets the `restricted` Pod Security Standard.
import type { V1Container, V1PodSpec, V1ResourceRequirements, V1VolumeMount } from "@kubernetes/client-node";
import type { RemoteMount } from "../remote/backend.ts";
import { buildInitScript, PROGRAM_DIRECTORY } from "./container-scripts.ts";
import type { PodContainer, PodFile } from "./pod-file.ts";

export const RUNNER_LABELS = { "app.kubernetes.io/name": "glassbox-runner" };
export const SERVER_LABEL = "glassbox/server";
export const CHECKOUT_LABEL = "glassbox/checkout";

/** The containers of a pod, with their mounts. */
export type PodLayout = Partial<Record<PodContainer, RemoteMount[]>>;
export const EMPTY_LAYOUT: PodLayout = { main: [], mirror: [] };

const DEFAULT_USER_ID = 1000;
const DEFAULT_VOLUME_SIZE_LIMIT = "20Gi";

const AUXILIARY_RESOURCES = { requests: { cpu: "10m", memory: "64Mi" }, limits: { cpu: "2", memory: "2Gi" } };
const DEFAULT_RESOURCES: Record<PodContainer, V1ResourceRequirements> = {
  main: { requests: { cpu: "50m", memory: "256Mi" }, limits: { cpu: "4", memory: "4Gi" } },
  "read-only": AUXILIARY_RESOURCES,
  editor: AUXILIARY_RESOURCES,
  git: AUXILIARY_RESOURCES,
  mirror: AUXILIARY_RESOURCES,
  browser: { ...AUXILIARY_RESOURCES, requests: { cpu: "50m", memory: "256Mi" } },
};

const listVolumeMounts = (container: PodContainer, layout: PodLayout): V1VolumeMount[] => [
  { name: `tmp-${container}`, mountPath: "/tmp" },
  { name: "programs", mountPath: PROGRAM_DIRECTORY, readOnly: container !== "mirror" && container !== "browser" },
  ...(layout[container] ?? []).map(({ path, volume, subPath, access }) => ({
    name: volume,
    mountPath: path,
    subPath,
    readOnly: access === "read",
  })),
];

export function buildPodSpec(image: string, layout: PodLayout, podFile: PodFile): V1PodSpec {
  const { labels, annotations, imagePullPolicy, resources, runAsUser, volumeSizeLimit, ...specFields } = podFile;
  const userId = runAsUser ?? DEFAULT_USER_ID;
  const buildContainer = (name: PodContainer): V1Container => ({
    name,
    image,
    imagePullPolicy,
    command: ["bash", "-c", buildInitScript(name)],
    workingDir: "/",
    volumeMounts: listVolumeMounts(name, layout),
    resources: {
      requests: { ...DEFAULT_RESOURCES[name].requests, ...resources?.[name]?.requests },
      limits: { ...DEFAULT_RESOURCES[name].limits, ...resources?.[name]?.limits },
    },
    securityContext: { allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: { drop: ["ALL"] } },
  });
  // Containers start in this order. `mirror` creates the mount points that the others have inside read-only mounts.
  const containers = (Object.keys(layout) as PodContainer[])
    .sort((a, b) => Number(b === "mirror") - Number(a === "mirror"))
    .map(buildContainer);
  const volumeNames = new Set(containers.flatMap(({ volumeMounts = [] }) => volumeMounts.map(({ name }) => name)));
  return {
    ...specFields,
    containers,
    volumes: [...volumeNames].map((name) => ({
      name,
      emptyDir: { sizeLimit: volumeSizeLimit ?? DEFAULT_VOLUME_SIZE_LIMIT },
    })),
    restartPolicy: "Never",
    // With 0, a pod is removed from the API before the kubelet stops it, which can crash a kubelet that has no cgroups.
    terminationGracePeriodSeconds: 1,
    automountServiceAccountToken: false,
    enableServiceLinks: false,
    // The NetworkPolicy drops DNS queries, so a lookup with the cluster's resolver would wait for its timeout.
    dnsPolicy: "None",
    dnsConfig: { nameservers: ["127.0.0.1"] },
    securityContext: {
      runAsNonRoot: true,
      runAsUser: userId,
      runAsGroup: userId,
      fsGroup: userId,
      seccompProfile: { type: "RuntimeDefault" },
    },
  };
}
