import { setImmediate } from "node:timers/promises";

const TIME_SLICE_MS = 3;

/** For a long synchronous loop. The returned function yields to the event loop once in each time slice. */
export function createTimeSlicer(signal?: AbortSignal): () => Promise<void> {
  let yieldedAt = performance.now();
  return async () => {
    if (performance.now() - yieldedAt <= TIME_SLICE_MS) return;
    await setImmediate(undefined, { signal });
    yieldedAt = performance.now();
  };
}
