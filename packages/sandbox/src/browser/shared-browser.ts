// Keeps one browser for successive and concurrent visits.
import type { VisitOptions, VisitRequest, VisitResult } from "./visit.ts";

const IDLE_TIMEOUT_MS = 3 * 60_000;

export interface RunningBrowser {
  version: string;
  exited: Promise<unknown>;
  visitPage(request: VisitRequest, options: VisitOptions): Promise<VisitResult>;
  close(): Promise<void>;
}

export interface SharedBrowser {
  /** `task` gets a promise, so that it can prepare while the browser launches. */
  withBrowser<Result>(task: (browser: Promise<RunningBrowser>) => Promise<Result>): Promise<Result>;
  close(): Promise<void>;
}

/** The browser launches on first use, and closes when it is idle. */
export function createSharedBrowser(launchBrowser: () => Promise<RunningBrowser>): SharedBrowser {
  let current: Promise<RunningBrowser> | undefined;
  let idleTimer: NodeJS.Timeout | undefined;
  let taskCount = 0;

  async function closeBrowser(): Promise<void> {
    const launched = current;
    current = undefined;
    // A browser that failed to launch, or has crashed, needs no closing.
    await launched?.then((browser) => browser.close()).catch(() => {});
  }

  function getBrowser(): Promise<RunningBrowser> {
    if (current) return current;
    const launched = launchBrowser();
    const clearCurrent = (): void => {
      if (current === launched) current = undefined;
    };
    launched.then((browser) => browser.exited).then(clearCurrent, clearCurrent);
    current = launched;
    return launched;
  }

  return {
    close: closeBrowser,
    withBrowser(task) {
      clearTimeout(idleTimer);
      taskCount++;
      return task(getBrowser()).finally(() => {
        if (--taskCount === 0) idleTimer = setTimeout(closeBrowser, IDLE_TIMEOUT_MS).unref();
      });
    },
  };
}
