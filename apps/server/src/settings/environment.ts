// Reads the settings that come from environment variables and `.env` files. They are fixed when the process starts.
import { accessSync, constants, mkdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import type { ModelSettings } from "@glassbox/model";
import { AppError } from "@glassbox/protocol";
import type { ResourceLimits } from "@glassbox/runner-protocol";
import type { BackendChoice, KubernetesSettings } from "@glassbox/sandbox";
import { getErrnoCode } from "@glassbox/system";
import { expandHomePath } from "../home-path.ts";
import { type OidcSettings, toOidcSettings } from "./oidc.ts";
import { readEnvFile } from "./settings-file.ts";
import { parseVariables, type Variables } from "./variables.ts";

export interface Environment {
  /** The real path of the directory that contains Glassbox's data. */
  home: string;
  /** A bearer token with the owner's rights. */
  token?: string;
  /** Other origins that may use the API and the socket. */
  origins: string[];
  /** The origin at which users reach the server through a reverse proxy. */
  publicOrigin?: string;
  /** The number of reverse proxies in front of the server, whose X-Forwarded-For entries are trusted. */
  proxyHopCount?: number;
  /** The bearer token of `/metrics`. */
  metricsToken?: string;
  oidc?: OidcSettings;
  /** The paths of the certificate and the key; empty without TLS. */
  tlsFiles: string[];
  maxConcurrentTurns: number;
  model: Pick<ModelSettings, "baseUrl" | "apiKey" | "api" | "stallTimeoutMs"> & { model?: string };
  /** The address of a Hugging Face mirror, for the embeddings model. */
  hubEndpoint?: string;
  sandbox: BackendChoice;
  /** Present if isolated chats run in pods. `sandbox` then applies to the other chats. */
  kubernetes?: KubernetesSettings;
  sandboxLimits?: Partial<ResourceLimits>;
  /** The quota of each checkout's checkpoints. */
  checkpointQuotaBytes: number;
  previewPorts: { first: number; last: number };
}

type RawVariables = NodeJS.Dict<string>;

/** Copies the file's variables to `process.env`, except those that are already set, and returns all of them. */
function loadEnvFile(path: string | undefined): RawVariables {
  const variables = path ? readEnvFile(path) : {};
  for (const [name, value] of Object.entries(variables)) process.env[name] ||= value;
  return variables;
}

/**
 * Returns the key from the source that sets the base URL, or else from a file that sets no base URL. The shell's key is
 * often meant only for OpenAI, so it is never sent to a base URL from a file.
 */
function selectApiKey(shell: RawVariables, files: RawVariables[]): string | undefined {
  const baseUrlSource = [shell, ...files].find(({ OPENAI_BASE_URL }) => OPENAI_BASE_URL) ?? shell;
  const sources = [baseUrlSource, ...files.filter(({ OPENAI_BASE_URL }) => !OPENAI_BASE_URL)];
  return sources.map(({ OPENAI_API_KEY }) => OPENAI_API_KEY?.trim()).find(Boolean);
}

function createHome(): string {
  const path = expandHomePath(process.env.GLASSBOX_HOME || "~/.glassbox");
  try {
    mkdirSync(path, { recursive: true, mode: 0o700 });
    accessSync(path, constants.W_OK | constants.X_OK);
    return realpathSync(path);
  } catch (cause) {
    throw new AppError("home_not_writable", { path, errno: getErrnoCode(cause) ?? "EIO" }, { cause });
  }
}

function toBackendChoice(variables: Variables): BackendChoice {
  const backend = variables.GLASSBOX_SANDBOX;
  if (backend === "kubernetes") return "os";
  if (backend === "os" || backend === "none") return backend;
  return {
    engine: backend,
    image: variables.GLASSBOX_CONTAINER_IMAGE,
    memory: variables.GLASSBOX_CONTAINER_MEMORY,
    cpus: variables.GLASSBOX_CONTAINER_CPUS,
    maxProcesses: variables.GLASSBOX_CONTAINER_PROCESSES,
    flags: variables.GLASSBOX_CONTAINER_FLAGS,
  };
}

function toKubernetesSettings(variables: Variables): KubernetesSettings | undefined {
  if (variables.GLASSBOX_SANDBOX !== "kubernetes") return undefined;
  return {
    image: variables.GLASSBOX_CONTAINER_IMAGE,
    browserImage: variables.GLASSBOX_KUBERNETES_BROWSER_IMAGE,
    namespace: variables.GLASSBOX_KUBERNETES_NAMESPACE,
    warmPodCount: variables.GLASSBOX_KUBERNETES_WARM_PODS,
    idleTimeoutMs: variables.GLASSBOX_KUBERNETES_IDLE_SECONDS * 1000,
    podFilePath: variables.GLASSBOX_KUBERNETES_POD_FILE,
  };
}

/** Loads the `.env` files into `process.env`, creates the home, and validates every variable. */
export function readEnvironment(): Environment {
  const shell = { ...process.env };
  const extraFile = loadEnvFile(process.env.GLASSBOX_ENV_FILE);
  const home = createHome();
  const homeFile = loadEnvFile(join(home, ".env"));
  // If set for another program, these would make LangChain upload every chat.
  for (const name of Object.keys(process.env)) if (/^LANG(SMITH|CHAIN)_/.test(name)) delete process.env[name];

  const variables = parseVariables(process.env);
  const { GLASSBOX_PUBLIC_URL: publicOrigin, GLASSBOX_STALL_SECONDS: stallSeconds } = variables;
  return {
    home,
    token: variables.GLASSBOX_TOKEN,
    origins: variables.GLASSBOX_ORIGINS.concat(publicOrigin ?? []),
    publicOrigin,
    proxyHopCount: variables.GLASSBOX_PROXY_HOPS,
    metricsToken: variables.GLASSBOX_METRICS_TOKEN,
    oidc: toOidcSettings(variables),
    tlsFiles: variables.GLASSBOX_TLS.map((path) => expandHomePath(path.trim())),
    maxConcurrentTurns: variables.GLASSBOX_TURNS_AT_ONCE,
    model: {
      baseUrl: variables.OPENAI_BASE_URL,
      apiKey: selectApiKey(shell, [extraFile, homeFile]),
      model: variables.OPENAI_MODEL,
      api: variables.GLASSBOX_MODEL_API,
      stallTimeoutMs: stallSeconds && stallSeconds * 1000,
    },
    hubEndpoint: variables.HF_ENDPOINT,
    sandbox: toBackendChoice(variables),
    kubernetes: toKubernetesSettings(variables),
    sandboxLimits: {
      memoryBytes: variables.GLASSBOX_SANDBOX_MEMORY_MB && variables.GLASSBOX_SANDBOX_MEMORY_MB * 2 ** 20,
      tempBytes: variables.GLASSBOX_SANDBOX_TMP_MB && variables.GLASSBOX_SANDBOX_TMP_MB * 2 ** 20,
      maxProcesses: variables.GLASSBOX_SANDBOX_PROCESSES,
    },
    checkpointQuotaBytes: variables.GLASSBOX_CHECKPOINT_MB * 2 ** 20,
    previewPorts: variables.GLASSBOX_PREVIEW_PORTS,
  };
}
