// The schema of the environment variables that configure Glassbox.
import { availableParallelism } from "node:os";
import { AppError, ModelApi, type VariableFormat } from "@glassbox/protocol";
import { isLoopbackHost } from "@glassbox/system";
import { z } from "zod";
import { ADMISSION_RULE_PATTERN } from "../auth/oidc/rules.ts";
import { expandHomePath } from "../home-path.ts";

const MIN_TOKEN_LENGTH = 16;

const HttpUrl = z.string().refine((value) => URL.canParse(value) && /^https?:/.test(value));
const Origin = HttpUrl.transform((url) => new URL(url).origin);
const NumberString = z.string().transform(Number);
const Port = z.int().min(1).max(65_535);

/** Splits a variable into the matches of `itemPattern`. An unset variable is an empty list. */
const createListSchema = (itemPattern: RegExp): z.ZodType<string[], string | undefined> =>
  z
    .string()
    .transform((value): string[] => value.match(itemPattern) ?? [])
    .default([]);

const AdmissionRuleList = createListSchema(/[^\s,][^,]*/g)
  .pipe(z.array(z.string().trim().regex(ADMISSION_RULE_PATTERN)))
  .describe("admissionRules");

/** Each variable that can be invalid describes itself with the `VariableFormat` that its error reports. */
const Variables = z.object({
  OPENAI_BASE_URL: HttpUrl.default("https://api.openai.com/v1").describe("url"),
  OPENAI_MODEL: z.string().optional(),
  GLASSBOX_MODEL_API: ModelApi.optional().describe("modelApi"),
  GLASSBOX_STALL_SECONDS: NumberString.pipe(z.number().positive().max(3600)).optional().describe("seconds"),
  HF_ENDPOINT: HttpUrl.optional().describe("url"),

  GLASSBOX_TOKEN: z.string().min(MIN_TOKEN_LENGTH).optional(),
  GLASSBOX_ORIGINS: createListSchema(/[^\s,]+/g)
    .pipe(z.array(Origin))
    .describe("urlList"),
  GLASSBOX_PUBLIC_URL: HttpUrl.refine((url) => URL.parse(url)?.pathname === "/")
    .pipe(Origin)
    .optional()
    .describe("origin"),
  GLASSBOX_PROXY_HOPS: NumberString.pipe(z.int().min(1)).optional().describe("count"),
  GLASSBOX_METRICS_TOKEN: z.string().min(MIN_TOKEN_LENGTH).optional(),
  GLASSBOX_TLS: createListSchema(/[^,]+/g),
  GLASSBOX_PREVIEW_PORTS: z
    .string()
    .regex(/^\d+(-\d+)?$/)
    .transform((range) => range.split("-").map(Number))
    .transform(([first, last = first]) => ({ first, last }))
    .pipe(z.object({ first: Port, last: Port }).refine(({ first, last }) => first <= last))
    .prefault("4710-4799")
    .describe("portRange"),
  GLASSBOX_TURNS_AT_ONCE: z
    .string()
    .regex(/^[1-9]\d*$/)
    .transform(Number)
    .default(24)
    .describe("count"),
  GLASSBOX_CHECKPOINT_MB: NumberString.pipe(z.number().min(1)).default(2048).describe("megabytes"),

  GLASSBOX_OIDC_ISSUER: HttpUrl.refine(
    (url) => url.startsWith("https:") || isLoopbackHost(URL.parse(url)?.hostname ?? ""),
  )
    .optional()
    .describe("issuer"),
  GLASSBOX_OIDC_CLIENT_ID: z.string().optional(),
  GLASSBOX_OIDC_CLIENT_SECRET: z.string().trim().optional(),
  GLASSBOX_OIDC_SCOPES: createListSchema(/[^\s,]+/g),
  GLASSBOX_OIDC_EDITORS: AdmissionRuleList,
  GLASSBOX_OIDC_VIEWERS: AdmissionRuleList,

  GLASSBOX_SANDBOX: z.enum(["os", "docker", "podman", "kubernetes", "none"]).default("os").describe("sandbox"),
  GLASSBOX_SANDBOX_MEMORY_MB: NumberString.pipe(z.number().min(1)).optional().describe("megabytes"),
  GLASSBOX_SANDBOX_TMP_MB: NumberString.pipe(z.number().min(1)).optional().describe("megabytes"),
  GLASSBOX_SANDBOX_PROCESSES: NumberString.pipe(z.int().min(1)).optional().describe("count"),
  GLASSBOX_CONTAINER_IMAGE: z.string().default("docker.io/library/node:26"),
  GLASSBOX_CONTAINER_MEMORY: z.string().default("4g"),
  GLASSBOX_CONTAINER_CPUS: z.string().default(() => String(Math.min(4, availableParallelism()))),
  GLASSBOX_CONTAINER_PROCESSES: z.string().default("1024"),
  GLASSBOX_CONTAINER_FLAGS: createListSchema(/\S+/g),
  GLASSBOX_KUBERNETES_BROWSER_IMAGE: z.string().optional(),
  GLASSBOX_KUBERNETES_NAMESPACE: z
    .string()
    .regex(/^[a-z0-9-]{1,63}$/)
    .optional()
    .describe("namespace"),
  GLASSBOX_KUBERNETES_WARM_PODS: NumberString.pipe(z.int().min(0)).default(2).describe("countOrZero"),
  GLASSBOX_KUBERNETES_IDLE_SECONDS: NumberString.pipe(z.number().positive().max(3600)).default(900).describe("seconds"),
  GLASSBOX_KUBERNETES_POD_FILE: z
    .string()
    .transform((path) => expandHomePath(path))
    .optional(),
});
export type Variables = z.infer<typeof Variables>;

/** An empty variable counts as unset. Throws an `AppError` for the first variable that is invalid. */
export function parseVariables(source: NodeJS.Dict<string>): Variables {
  const result = Variables.safeParse(Object.fromEntries(Object.entries(source).filter(([, value]) => value)));
  if (result.success) return result.data;
  const name = result.error.issues[0]?.path[0] as keyof Variables;
  // A token has its own error, which does not repeat the value.
  if (name.endsWith("_TOKEN")) throw new AppError("token_too_short", { name, minLength: MIN_TOKEN_LENGTH });
  const format = Variables.shape[name].description as VariableFormat;
  throw new AppError("variable_invalid", { name, value: source[name] ?? "", format });
}
