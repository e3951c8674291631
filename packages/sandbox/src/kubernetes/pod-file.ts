// The file that customizes the pods. It has no field that could weaken their security context.
import { readFile } from "node:fs/promises";
import { AppError, getErrorMessage } from "@glassbox/protocol";
import { parse } from "yaml";
import { z } from "zod";
import { REMOTE_CONTAINERS } from "../remote/backend.ts";

const PodContainer = z.enum([...REMOTE_CONTAINERS, "browser"]);
export type PodContainer = z.infer<typeof PodContainer>;

const StringMap = z.record(z.string(), z.string());
const Quantity = z.union([z.string(), z.number().transform(String)]);
const Quantities = z.record(z.string(), Quantity).optional();

const PodFile = z
  .strictObject({
    labels: StringMap,
    annotations: StringMap,
    nodeSelector: StringMap,
    tolerations: z.array(z.looseObject({})),
    affinity: z.looseObject({}),
    imagePullSecrets: z.array(z.strictObject({ name: z.string() })),
    imagePullPolicy: z.enum(["Always", "IfNotPresent", "Never"]),
    runtimeClassName: z.string(),
    priorityClassName: z.string(),
    runAsUser: z.int().min(1),
    volumeSizeLimit: Quantity,
    resources: z.partialRecord(PodContainer, z.strictObject({ requests: Quantities, limits: Quantities })),
  })
  .partial();
export type PodFile = z.infer<typeof PodFile>;

export async function readPodFile(path: string | undefined): Promise<PodFile> {
  if (!path) return {};
  try {
    return PodFile.parse(parse(await readFile(path, "utf8")) ?? {});
  } catch (error) {
    const reason = error instanceof z.ZodError ? z.prettifyError(error) : getErrorMessage(error);
    throw new AppError("kubernetes_pod_file_invalid", { path, reason });
  }
}
