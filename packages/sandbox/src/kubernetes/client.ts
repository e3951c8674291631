// The connection to one namespace of the cluster. Every failed request becomes an `AppError` that names the cause.

import { AppError, getErrorMessage } from "@glassbox/protocol";
import {
  ApiException,
  AuthorizationV1Api,
  BatchV1Api,
  CoreV1Api,
  KubeConfig,
  NetworkingV1Api,
  PatchStrategy,
  setHeaderOptions,
} from "@kubernetes/client-node";
import { raceSignal } from "race-signal";
import { toRequestError } from "./request-errors.ts";

const REQUEST_TIMEOUT_MS = 15_000;
/** The client selects this server if it finds no configuration. */
const PLACEHOLDER_SERVER = "http://localhost:8080";

export const MERGE_PATCH = setHeaderOptions("Content-Type", PatchStrategy.MergePatch);

export interface ClusterClient {
  config: KubeConfig;
  server: string;
  namespace: string;
  core: CoreV1Api;
  batch: BatchV1Api;
  networking: NetworkingV1Api;
  authorization: AuthorizationV1Api;
  /** Waits for `response` with a timeout. `action` is the request's RBAC verb and resource, such as "create pods". */
  awaitResponse<Result>(action: string, response: Promise<Result>): Promise<Result>;
}

/** Returns a rejection handler that turns the HTTP status `statusCode` into undefined. */
export const ignoreStatus =
  (statusCode: number) =>
  (error: unknown): undefined => {
    if (!(error instanceof ApiException) || error.code !== statusCode) throw error;
  };

function loadConfig(): KubeConfig {
  const config = new KubeConfig();
  try {
    config.loadFromDefault();
  } catch (error) {
    // The later lines of a YAML error quote the file, which has credentials.
    throw new AppError("kubernetes_config_invalid", { reason: getErrorMessage(error).split("\n")[0] ?? "" });
  }
  return config;
}

export function createClusterClient(namespaceOverride: string | undefined): ClusterClient {
  const config = loadConfig();
  const server = config.getCurrentCluster()?.server;
  if (!server || (server === PLACEHOLDER_SERVER && !process.env.KUBECONFIG))
    throw new AppError("kubernetes_config_missing");
  const namespace = namespaceOverride ?? (config.getContextObject(config.currentContext)?.namespace || "default");
  return {
    config,
    server,
    namespace,
    core: config.makeApiClient(CoreV1Api),
    batch: config.makeApiClient(BatchV1Api),
    networking: config.makeApiClient(NetworkingV1Api),
    authorization: config.makeApiClient(AuthorizationV1Api),
    awaitResponse: (action, response) =>
      raceSignal(response, AbortSignal.timeout(REQUEST_TIMEOUT_MS)).catch((error: unknown) => {
        throw toRequestError(error, { action, server, namespace });
      }),
  };
}
