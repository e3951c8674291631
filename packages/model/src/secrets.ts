import type { ModelEndpoint } from "@glassbox/protocol";
import { parseBaseUrl } from "./settings.ts";

/** The names of headers and query parameters that never contain a secret. */
const PUBLIC_FIELD_NAME = /^(x-title|(http-)?referer|user-agent|accept.*|content-type|.*-(beta|version))$/i;
/** A shorter value is a placeholder for a local server that needs no key. */
const MIN_SECRET_LENGTH = 8;

/** Returns the API key, and every header and query value that may be a credential. */
export function listSecrets({ apiKey = "", headers = {}, baseUrl }: Partial<ModelEndpoint>): string[] {
  const fields = [...Object.entries(headers), ...(baseUrl ? parseBaseUrl(baseUrl).url.searchParams : [])];
  const values = fields.flatMap(([name, value]) =>
    PUBLIC_FIELD_NAME.test(name) ? [] : value.replace(/^(Bearer|Basic) /, ""),
  );
  return [apiKey, ...values].filter((value) => value.length >= MIN_SECRET_LENGTH);
}

/** Replaces each secret in `text`, also in JSON with escaped slashes. Providers often quote the key in an error. */
export const redactSecrets = (text: string, endpoint: ModelEndpoint): string =>
  listSecrets(endpoint).reduce(
    (redacted, secret) => redacted.replaceAll(secret, "[key]").replaceAll(secret.replaceAll("/", "\\/"), "[key]"),
    text,
  );
