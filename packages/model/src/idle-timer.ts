/** It is created once, because the default reason captures a stack trace for every request. */
const DISPOSAL_REASON = new Error("The request has ended.");

/** Aborts `signal` when `timeoutMs` passes without a `refresh`, when `parentSignal` aborts, or on disposal. */
export interface IdleTimer extends Disposable {
  readonly signal: AbortSignal;
  readonly timeoutMs: number;
  refresh(): void;
  /** Restarts the timer with another timeout. */
  reset(timeoutMs: number): void;
}

export function startIdleTimer(initialTimeoutMs: number, parentSignal: AbortSignal): IdleTimer {
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  if (parentSignal.aborted) abort();
  parentSignal.addEventListener("abort", abort);
  let timeoutMs = initialTimeoutMs;
  let timer = setTimeout(abort, timeoutMs);
  return {
    signal: controller.signal,
    get timeoutMs() {
      return timeoutMs;
    },
    refresh() {
      timer.refresh();
    },
    reset(nextTimeoutMs) {
      clearTimeout(timer);
      timeoutMs = nextTimeoutMs;
      timer = setTimeout(abort, timeoutMs);
    },
    [Symbol.dispose]() {
      clearTimeout(timer);
      parentSignal.removeEventListener("abort", abort);
      controller.abort(DISPOSAL_REASON);
    },
  };
}
