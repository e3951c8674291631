// Tracks the requests in progress on one connection, so that a server's question reaches the chat whose call caused it.
import { AsyncLocalStorage } from "node:async_hooks";
import type { AskUser } from "@glassbox/agent";
import { createPausableTimeout } from "@glassbox/system";
import { type ElicitRequestParams, type ElicitResult, UrlElicitationRequiredError } from "@modelcontextprotocol/client";
import pLimit from "p-limit";
import pTimeout from "p-timeout";
import { askForInput } from "./elicitation.ts";

export interface Caller {
  /** The time that a user takes to answer does not count. */
  timeoutMs: number;
  /** The turn's signal, which also identifies the turn. */
  signal?: AbortSignal;
  askUser?: AskUser;
  /** Called if a question of the server could not be shown to a user. */
  onUnanswered?(message: string): void;
}

export interface CallerTracker {
  /** Runs `send`, whose signal aborts with the caller's, or at its timeout. */
  runRequest<Result>(caller: Caller, send: (signal: AbortSignal) => Promise<Result>): Promise<Result>;
  /** `signal` aborts if the server withdraws its request. */
  handleElicitation(params: ElicitRequestParams, signal: AbortSignal): Promise<ElicitResult>;
}

interface ActiveRequest {
  caller: Caller;
  requestInput: CallerTracker["handleElicitation"];
  /** Resolves when the request has ended: to true with a result, and to false if it failed or was aborted. */
  ended: Promise<boolean>;
}

const countTurns = (requests: ActiveRequest[]): number => new Set(requests.map(({ caller }) => caller.signal)).size;

export function createCallerTracker(server: string, maskSecrets: (text: string) => string): CallerTracker {
  const currentRequest = new AsyncLocalStorage<ActiveRequest>();
  const activeRequests = new Set<ActiveRequest>();
  /** Set once the server has asked a question that names no request. Turns then call it one at a time. */
  let serializesTurns = false;
  let unroutedQuestionCount = 0;

  const findBlockingRequest = ({ signal, askUser }: Caller): ActiveRequest | undefined =>
    serializesTurns && askUser ? activeRequests.values().find(({ caller }) => caller.signal !== signal) : undefined;

  /**
   * In the legacy protocol over stdio or SSE, a question does not name its request, and it must not reach another chat.
   * The request that caused it cannot finish without the answer, so this waits until those of the other turns have.
   */
  async function findAskingRequest(): Promise<ActiveRequest | undefined> {
    let candidates = [...activeRequests];
    serializesTurns = true;
    unroutedQuestionCount++;
    using _counter = { [Symbol.dispose]: () => void unroutedQuestionCount-- };
    while (countTurns(candidates) > 1) {
      // If every turn is waiting for an answer, none can finish until one question is cancelled.
      if (unroutedQuestionCount >= countTurns(candidates)) return undefined;
      // A request that has failed may be the one that asked.
      if (!(await Promise.race(candidates.map(({ ended }) => ended)))) return undefined;
      candidates = candidates.filter((request) => activeRequests.has(request));
    }
    return candidates[0];
  }

  return {
    async runRequest(caller, send) {
      using timeout = createPausableTimeout(caller.timeoutMs);
      using cleanup = new DisposableStack();
      const endController = new AbortController();
      // A step shows one request at a time.
      const mutex = pLimit(1);

      async function requestInput(params: ElicitRequestParams, signal: AbortSignal): Promise<ElicitResult> {
        const message = maskSecrets(params.message);
        const questionSignal = AbortSignal.any([signal, endController.signal]);
        const askUser = caller.askUser ?? (() => Promise.reject(new Error("The request has no chat.")));
        const runDialog = (): Promise<ElicitResult> =>
          askForInput(server, { ...params, message }, (request) => askUser(request, questionSignal));
        return mutex(() => timeout.pauseDuring(runDialog)).catch(() => {
          caller.onUnanswered?.(message);
          return { action: "cancel" };
        });
      }

      const signal = AbortSignal.any([timeout.signal, ...(caller.signal ? [caller.signal] : [])]);
      const { promise: ended, resolve: resolveEnded } = Promise.withResolvers<boolean>();
      const request = { caller, requestInput, ended };
      let hasResult = false;
      cleanup.defer(() => {
        activeRequests.delete(request);
        endController.abort();
        resolveEnded(hasResult);
      });
      async function sendRequest(): ReturnType<typeof send> {
        const result = await currentRequest.run(request, send, signal);
        hasResult = true;
        return result;
      }
      for (let blocker = findBlockingRequest(caller); blocker; blocker = findBlockingRequest(caller)) {
        const { ended: blockerEnded } = blocker;
        await timeout.pauseDuring(() => pTimeout(blockerEnded, { milliseconds: Number.POSITIVE_INFINITY, signal }));
      }
      activeRequests.add(request);
      try {
        return await sendRequest();
      } catch (error) {
        if (timeout.signal.aborted) throw new Error(`No response within ${caller.timeoutMs / 1000} s.`);
        if (!(error instanceof UrlElicitationRequiredError)) throw error;
        for (const params of error.elicitations)
          if ((await requestInput(params, signal)).action !== "accept") throw error;
        return await sendRequest();
      }
    },

    async handleElicitation(params, signal) {
      const current = currentRequest.getStore();
      const request = current && activeRequests.has(current) ? current : await findAskingRequest();
      return request && !signal.aborted ? request.requestInput(params, signal) : { action: "cancel" };
    },
  };
}
