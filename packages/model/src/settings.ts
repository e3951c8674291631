import type { ModelApi, ModelDraft, ModelEndpoint } from "@glassbox/protocol";
import { isLocalNetworkHost } from "@glassbox/system";

/** A model's settings with its credentials resolved. */
export interface ModelSettings extends ModelDraft {
  /** The maximum interval between two chunks of a stream. */
  stallTimeoutMs?: number;
}

/** Includes the regional hosts, such as eu.api.openai.com. */
const OPENAI_HOST = /(^|\.)api\.openai\.com$/;
const AZURE_HOST = /\.(openai|cognitiveservices|services\.ai)\.azure\.(com|us|cn)$/;
const OPENAI_MODEL = /gpt-?\d|^o\d|codex/i;

interface ParsedBaseUrl {
  url: Readonly<URL>;
  isLocal: boolean;
}

const parsedBaseUrls = new Map<string, ParsedBaseUrl>();

/** Cached, because one request needs it a dozen times. */
export const parseBaseUrl = (baseUrl: string): ParsedBaseUrl =>
  parsedBaseUrls.getOrInsertComputed(baseUrl, () => {
    const url = new URL(baseUrl);
    return { url, isLocal: isLocalNetworkHost(url.hostname) };
  });

export const getHost = ({ baseUrl }: ModelEndpoint): string => parseBaseUrl(baseUrl).url.host;

/**
 * Azure also hosts models that have only Chat Completions, as does its older path /openai/deployments. A deployment
 * whose name does not reveal an OpenAI model is detected from its first error, as the quirk `responsesApi`.
 */
export function resolveApi({ api, baseUrl, model = "" }: ModelEndpoint & { model?: string }): ModelApi {
  if (api) return api;
  const { hostname, pathname } = parseBaseUrl(baseUrl).url;
  if (hostname === "api.anthropic.com") return "anthropic";
  const isAzureOpenAi = AZURE_HOST.test(hostname) && pathname.includes("/openai/v1") && OPENAI_MODEL.test(model);
  return isAzureOpenAi || OPENAI_HOST.test(hostname) ? "responses" : "completions";
}

/** Identifies the provider that may receive a response's reasoning and signatures back. It is stored in events. */
export const getProviderId = (endpoint: ModelEndpoint): string => `${resolveApi(endpoint)} ${getHost(endpoint)}`;

/** The key of a model in the caches of this package. */
export const getModelKey = ({ baseUrl, model }: ModelSettings): string => `${baseUrl} ${model}`;

/** Removes the query and any operation path from `baseUrl`. Appends /v1 for Anthropic, whose URL often lacks it. */
export function normalizeBaseUrl(endpoint: ModelEndpoint): string {
  const { origin, pathname } = parseBaseUrl(endpoint.baseUrl).url;
  const base = origin + pathname.replace(/\/+$/, "").replace(/\/(chat\/completions|responses|messages)$/, "");
  return resolveApi(endpoint) === "anthropic" && !base.endsWith("/v1") ? `${base}/v1` : base;
}

/** Whether the host name of `baseUrl` denotes this machine or its LAN. */
export const isLocalEndpoint = ({ baseUrl }: ModelEndpoint): boolean => parseBaseUrl(baseUrl).isLocal;
