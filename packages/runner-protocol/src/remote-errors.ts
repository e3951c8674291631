// How an error crosses the channel.
import {
  CONTEXT_SOURCE_ERRORS,
  type ErrorCode,
  ErrorInfo,
  fromErrorInfo,
  isAppError,
  LANGUAGE_SERVER_ERRORS,
  RUNNER_ERRORS,
  SANDBOX_ERRORS,
  STORAGE_ERRORS,
  TERMINAL_ERRORS,
  toErrorInfo,
} from "@glassbox/protocol";
import { z } from "zod";

const MAX_STACK_LENGTH = 8000;

/** The catalogs of the code that runs in a runner. Any other code could steer the host, as a denied permission does. */
const REMOTE_CATALOGS = [
  RUNNER_ERRORS,
  SANDBOX_ERRORS,
  STORAGE_ERRORS,
  CONTEXT_SOURCE_ERRORS,
  LANGUAGE_SERVER_ERRORS,
  TERMINAL_ERRORS,
];

/** The codes of other catalogs that a runner also throws. */
const SHARED_CODES: ErrorCode[] = ["git_command_failed", "package_manifest_unsupported"];

const isRemoteCode = (code: string): boolean =>
  SHARED_CODES.some((sharedCode) => sharedCode === code) ||
  REMOTE_CATALOGS.some((catalog) => Object.hasOwn(catalog, code));

const Scalar = z.union([z.string(), z.number(), z.boolean(), z.null()]);
const FlatParam = z.union([Scalar, z.array(Scalar)]);
const NestedError = ErrorInfo.extend({
  code: z.string().refine(isRemoteCode),
  params: z.record(z.string(), FlatParam),
});
const ExpectedError = NestedError.extend({ params: z.record(z.string(), z.union([FlatParam, NestedError])) });
const UnexpectedError = z.object({ message: z.string(), stack: z.string().optional().catch(undefined) });

/** Converts `error` to JSON. Only an unexpected error has a `stack`, and only if `includeStack`. */
export function serializeError(error: unknown, includeStack: boolean): ErrorInfo & { stack?: string } {
  const stack = includeStack && error instanceof Error && !isAppError(error) ? error.stack : undefined;
  return { ...toErrorInfo(error), stack };
}

/** Rebuilds an error from untrusted JSON: an `AppError` if it is valid, otherwise an `Error` with the remote stack. */
export function parseRemoteError(input: unknown): Error {
  const expected = ExpectedError.safeParse(input).data;
  if (expected) return fromErrorInfo(expected);
  const { message = "The runner sent a malformed error.", stack } = UnexpectedError.safeParse(input).data ?? {};
  const error = new Error(message);
  if (stack) error.stack = stack.slice(0, MAX_STACK_LENGTH);
  return error;
}
