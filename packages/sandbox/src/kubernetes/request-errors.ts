import { AppError } from "@glassbox/protocol";
import { tryOrDefault } from "@glassbox/system";

interface RequestContext {
  /** The RBAC verb and resource, such as "create pods". */
  action: string;
  server: string;
  namespace: string;
}

/** The fields of the client's three kinds of failure: a REST call's, a watch's and a WebSocket's. */
interface ClientError {
  message?: string;
  code?: number | string;
  statusCode?: number;
  body?: string;
  cause?: ClientError;
}

const UNAVAILABLE_STATUS_CODES = [502, 503, 504];

function getStatusCode({ code, statusCode, message }: ClientError): number | undefined {
  // A DOMException has a numeric code too.
  if (typeof code === "number" && code >= 400) return code;
  return statusCode ?? (Number(message?.match(/^Unexpected server response: (\d+)/)?.[1]) || undefined);
}

export function toRequestError(error: unknown, { action, server, namespace }: RequestContext): AppError {
  const clientError = error as ClientError;
  const { body, cause, message } = clientError;
  const statusCode = getStatusCode(clientError);
  if (!statusCode || UNAVAILABLE_STATUS_CODES.includes(statusCode)) {
    const reason = statusCode ? `HTTP ${statusCode}` : cause?.message || cause?.code || message;
    return new AppError("kubernetes_unreachable", { server, reason: String(reason) });
  }
  const statusMessage = tryOrDefault((): string | undefined => JSON.parse(body ?? "").message);
  if (statusCode === 401) return new AppError("kubernetes_unauthorized");
  // Quotas and admission controllers respond with 403 too.
  if (statusCode === 403 && statusMessage?.includes("exceeded quota"))
    return new AppError("kubernetes_quota_exceeded", { namespace, reason: statusMessage });
  if (statusCode === 403 && (!statusMessage || /cannot \w+ resource/.test(statusMessage)))
    return new AppError("kubernetes_permission_missing", { permissions: [action], namespace });
  return new AppError("kubernetes_request_rejected", { action, reason: statusMessage ?? `HTTP ${statusCode}` });
}
