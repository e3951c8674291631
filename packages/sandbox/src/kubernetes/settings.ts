import type { HostDirectories } from "../remote/layout.ts";

export interface KubernetesSettings {
  image: string;
  /** An image with Chromium. Without it, `browse` uses the server's browser. */
  browserImage?: string;
  /** Overrides the namespace of the kubeconfig's context, or of the service account. */
  namespace?: string;
  warmPodCount: number;
  idleTimeoutMs: number;
  /** The path of a YAML file that customizes the pods. */
  podFilePath?: string;
}

export interface KubernetesOptions extends KubernetesSettings, HostDirectories {
  /** The directory with the runner's bundle. */
  programDirectory: string;
  /** Holds the binaries that were downloaded for pods of another platform. */
  cacheDirectory: string;
}
