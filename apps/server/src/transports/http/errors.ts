import { AppError, type ErrorCategory, getErrorMessage } from "@glassbox/protocol";
import type { ErrorRequestHandler, Response } from "express";
import type { LogError } from "../../logger.ts";

export const STATUS_BY_CATEGORY: Record<ErrorCategory, number> = {
  invalid: 400,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  setup: 409,
  rate_limited: 429,
  failed: 500,
};

/** The properties of the errors that Express and its body parser throw. */
interface HttpError {
  status?: number;
  limit?: number;
}

export function sendError(response: Response, error: AppError, status = STATUS_BY_CATEGORY[error.category]): void {
  if (status === 429) response.set("retry-after", "60");
  response.status(status).json({ error: error.message });
}

export function createErrorHandler(logError: LogError): ErrorRequestHandler {
  return (error: HttpError, _request, response, _next) => {
    // The dispatcher has already logged an AppError with an unexpected cause.
    if (error instanceof AppError) return sendError(response, error);
    const { status = 500, limit = 0 } = error;
    if (status === 413) return sendError(response, new AppError("request_body_too_large", { maxBytes: limit }), status);
    if (status >= 500) logError(error, "handle an HTTP request");
    response.status(status).json({ error: getErrorMessage(error) });
  };
}
