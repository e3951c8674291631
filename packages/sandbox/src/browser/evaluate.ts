// Evaluates the expression of an `evaluate` action in a page.
import { AppError } from "@glassbox/protocol";
import type { Page } from "playwright-core";
import { raceSignal } from "race-signal";

const EVALUATION_TIMEOUT_SECONDS = 10;
/** Bounds the transfer from the page. The tool truncates further, after it has masked secrets. */
const MAX_RESULT_LENGTH = 200_000;

/** Runs in the page, so it cannot refer to this module. A function is called, and a promise is awaited. */
async function formatValue(input: unknown, maxLength: number): Promise<string> {
  const value: unknown = await (typeof input === "function" ? input() : input);
  const ancestors: unknown[] = [];
  const json = JSON.stringify(value, function (this: unknown, _key, field: unknown) {
    if (typeof field === "bigint" || field instanceof Error) return String(field);
    if (!field || typeof field !== "object") return field;
    if ("outerHTML" in field) return field.outerHTML;
    ancestors.length = ancestors.indexOf(this) + 1;
    if (ancestors.includes(field)) return "[circular]";
    const container = !Array.isArray(field) && Symbol.iterator in field ? [...(field as Iterable<unknown>)] : field;
    ancestors.push(...new Set([field, container]));
    return container;
  });
  return (typeof value === "object" || value === "" ? json : String(value)).slice(0, maxLength);
}

/** Runs `script` as the browser's console does. Playwright's own evaluation rejects a top-level `await`. */
async function runScript(page: Page, script: string): Promise<string> {
  const session = await page.context().newCDPSession(page);
  const evaluation = await session.send("Runtime.evaluate", { expression: script, replMode: true, userGesture: true });
  const { objectId, value, unserializableValue } = evaluation.result;
  const { result: globalObject } = await session.send("Runtime.evaluate", { expression: "globalThis" });
  const { result, exceptionDetails } = evaluation.exceptionDetails
    ? evaluation
    : await session.send("Runtime.callFunctionOn", {
        objectId: globalObject.objectId,
        functionDeclaration: String(formatValue),
        arguments: [{ objectId, value, unserializableValue }, { value: MAX_RESULT_LENGTH }],
        awaitPromise: true,
      });
  if (exceptionDetails) throw new Error(result.description ?? String(result.value));
  return result.value;
}

/** Returns the value of the last statement of `expression`: a string as it is, and an object as JSON. */
export async function evaluateExpression(page: Page, expression: string): Promise<string> {
  // As a statement, an object literal or an anonymous function would be a block or a syntax error.
  const isLiteral = /^\s*(\{|(async\s+)?function\b)/.test(expression) && /\}\s*$/.test(expression);
  // The block keeps the script's declarations from conflicting with the page's.
  const evaluation = runScript(page, isLiteral ? `(${expression})` : `{${expression}\n}`);
  const text = await raceSignal(evaluation, AbortSignal.timeout(EVALUATION_TIMEOUT_SECONDS * 1000), {
    translateError: () => new AppError("browser_evaluation_timed_out", { seconds: EVALUATION_TIMEOUT_SECONDS }),
  });
  return text.toWellFormed();
}
