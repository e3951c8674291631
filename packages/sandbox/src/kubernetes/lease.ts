// Makes the cluster delete the pods of a server that was killed. Their owner is a Job that runs nothing, and whose
// deadline the server keeps extending. Past the deadline, the cluster deletes the Job and everything that it owns.
import { randomBytes } from "node:crypto";
import type { V1OwnerReference, V1PodTemplateSpec } from "@kubernetes/client-node";
import { type ClusterClient, ignoreStatus, MERGE_PATCH } from "./client.ts";

const LEASE_SECONDS = 30;
const RENEWAL_INTERVAL_MS = 5000;

export interface Lease {
  /** Renews the lease, and returns the owner for a new pod. Replaces a Job that has expired. */
  getOwner(): Promise<V1OwnerReference>;
  /** Deletes the Job and its pods. Never rejects, because the deadline does the same. */
  close(): Promise<void>;
}

interface OwnerJob {
  reference: V1OwnerReference;
  createdAt: number;
}

/** A Job must have a `template`, which admission controllers validate although it is never instantiated. */
export function createLease({ batch, namespace, awaitResponse }: ClusterClient, template: V1PodTemplateSpec): Lease {
  let job: OwnerJob | undefined;
  let pendingOwner: Promise<V1OwnerReference> | undefined;

  async function createJob(): Promise<OwnerJob> {
    const name = `glassbox-lease-${randomBytes(5).toString("hex")}`;
    const createdAt = Date.now();
    const body = {
      metadata: { name, labels: template.metadata?.labels },
      spec: { parallelism: 0, activeDeadlineSeconds: LEASE_SECONDS, ttlSecondsAfterFinished: 0, template },
    };
    const { metadata } = await awaitResponse("create jobs", batch.createNamespacedJob({ namespace, body }));
    return { reference: { apiVersion: "batch/v1", kind: "Job", name, uid: metadata?.uid ?? "" }, createdAt };
  }

  /** Resolves to false if the Job has expired. */
  async function extendDeadline({ reference: { name }, createdAt }: OwnerJob): Promise<boolean> {
    const body = { spec: { activeDeadlineSeconds: Math.ceil((Date.now() - createdAt) / 1000) + LEASE_SECONDS } };
    const patched = await awaitResponse(
      "patch jobs",
      batch.patchNamespacedJob({ namespace, name, body }, MERGE_PATCH).catch(ignoreStatus(404)),
    );
    const hasFailed = patched?.status?.conditions?.some(({ type }) => type.startsWith("Fail"));
    return Boolean(patched && !patched.metadata?.deletionTimestamp && !hasFailed);
  }

  async function ensureJob(): Promise<V1OwnerReference> {
    if (job && (await extendDeadline(job))) return job.reference;
    job = await createJob();
    // Without the permission to patch, every pod would be deleted at the first deadline.
    await extendDeadline(job);
    return job.reference;
  }

  // The next renewal repeats one that failed.
  const timer = setInterval(() => job && extendDeadline(job).catch(() => {}), RENEWAL_INTERVAL_MS).unref();

  return {
    getOwner() {
      pendingOwner ??= ensureJob().finally(() => {
        pendingOwner = undefined;
      });
      return pendingOwner;
    },
    async close() {
      clearInterval(timer);
      await Promise.allSettled([pendingOwner]);
      if (!job) return;
      const deletion = batch.deleteNamespacedJob({
        namespace,
        name: job.reference.name,
        propagationPolicy: "Background",
      });
      await Promise.allSettled([awaitResponse("delete jobs", deletion)]);
    },
  };
}
