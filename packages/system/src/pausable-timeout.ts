export interface PausableTimeout extends Disposable {
  signal: AbortSignal;
  /** Runs `task` without counting its duration. Calls must not overlap. */
  pauseDuring<Result>(task: () => Promise<Result>): Promise<Result>;
}

/** `signal` aborts after `timeoutMs` of unpaused time, unless the timeout has been disposed of. */
export function createPausableTimeout(timeoutMs: number): PausableTimeout {
  const controller = new AbortController();
  let remainingMs = timeoutMs;
  let resumedAt = 0;
  let timer: NodeJS.Timeout | undefined;
  let isDisposed = false;

  function resumeTimer(): void {
    resumedAt = performance.now();
    if (!isDisposed) timer = setTimeout(() => controller.abort(), Math.max(remainingMs, 1));
  }

  resumeTimer();
  return {
    signal: controller.signal,
    pauseDuring(task) {
      clearTimeout(timer);
      remainingMs -= performance.now() - resumedAt;
      return Promise.try(task).finally(resumeTimer);
    },
    [Symbol.dispose]() {
      isDisposed = true;
      clearTimeout(timer);
    },
  };
}
