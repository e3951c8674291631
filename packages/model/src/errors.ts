import { AppError, getErrorMessage, type ModelEndpoint } from "@glassbox/protocol";
import type { ModelResponse } from "./response.ts";
import { redactSecrets } from "./secrets.ts";
import { getHost } from "./settings.ts";

/** Tells the caller how to recover from a failed request. */
export type ModelErrorKind =
  // Transient: the same request may succeed later.
  | "rateLimited"
  | "busy"
  | "stalled"
  | "unreachable"
  // A quirk of the model was detected, so the next request will differ.
  | "adjusted"
  // The request must omit earlier reasoning and signatures.
  | "metadataRejected"
  // The request exceeds the context window.
  | "overflow"
  // The provider rejected the request for a reason that is not recognized.
  | "invalid"
  // Only the user can fix the cause.
  | "permanent";

/** How many times in a row a request is sent again after an error of the kind `adjusted`. */
export const MAX_ADJUSTMENT_COUNT = 8;

interface ModelErrorDetails {
  kind: ModelErrorKind;
  retryAfterMs?: number;
  responseBody?: string;
}

/** A failed model request. Its message, `params` and `responseBody` never contain a secret. */
export class ModelError extends AppError {
  kind: ModelErrorKind;
  /** The delay that the provider requested before a retry. */
  readonly retryAfterMs: number | undefined;
  /** The provider's error response, if it sent one. */
  readonly responseBody: string | undefined;
  /** What had been received when the response failed. It is set only if the provider is likely to charge for it. */
  partialResponse: ModelResponse | undefined;

  constructor(details: ModelErrorDetails, ...args: ConstructorParameters<typeof AppError>) {
    super(...args);
    this.kind = details.kind;
    this.retryAfterMs = details.retryAfterMs;
    this.responseBody = details.responseBody;
  }
}

/** Returns the code of a system error, such as ECONNREFUSED, and the message of any other error. */
function describeNetworkError(error: unknown, endpoint: ModelEndpoint): string {
  const code = String((error as NodeJS.ErrnoException | undefined)?.code);
  // Only the message of ERR_PROXY_TUNNEL names the proxy and its response.
  if (/^E[A-Z_]+$/.test(code) && code !== "ERR_PROXY_TUNNEL") return code;
  return redactSecrets(getErrorMessage(error), endpoint);
}

/** Node's own errors of these classes have a `code`, and report invalid input such as a URL or a header value. */
const isProgrammingError = (error: unknown): boolean =>
  (error instanceof TypeError || error instanceof RangeError || error instanceof ReferenceError) && !("code" in error);

/**
 * Converts the failure of a connection, and rethrows a programming error. `hasResponse` is true once the response
 * headers have arrived.
 */
export function toModelError(error: unknown, endpoint: ModelEndpoint, hasResponse = false): ModelError {
  let rootCause = error;
  while (rootCause instanceof Error && !(rootCause instanceof ModelError) && rootCause.cause)
    rootCause = rootCause.cause;
  if (rootCause instanceof ModelError) return rootCause;
  if (isProgrammingError(rootCause)) throw rootCause;
  const params = { host: getHost(endpoint), reason: describeNetworkError(rootCause, endpoint) };
  return hasResponse
    ? new ModelError({ kind: "busy" }, "model_stream_interrupted", params, { cause: error })
    : new ModelError({ kind: "unreachable" }, "model_connection_failed", params, { cause: error });
}

export const createContentFilterError = (endpoint: ModelEndpoint): ModelError =>
  new ModelError({ kind: "permanent" }, "model_content_filtered", { host: getHost(endpoint) });
