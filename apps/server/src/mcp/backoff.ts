const MIN_DELAY_MS = 250;
const MAX_DELAY_MS = 30_000;
/** A stream that stayed open this long resets the delay. */
const STABLE_DURATION_MS = 5000;

/** The returned function gives the delay before a stream that has just closed is reopened. */
export function createBackoff(): () => number {
  let delayMs = 0;
  let reopenedAt = Number.NEGATIVE_INFINITY;
  return () => {
    const now = performance.now();
    delayMs = now - reopenedAt > STABLE_DURATION_MS ? MIN_DELAY_MS : Math.min(2 * delayMs, MAX_DELAY_MS);
    reopenedAt = now + delayMs;
    return delayMs;
  };
}
