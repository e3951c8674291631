import { RateLimiterMemory } from "rate-limiter-flexible";
import type { Logger } from "../logger.ts";

const FAILED_ATTEMPT_LIMIT = { points: 10, duration: 60 };

/** Counts the invalid credentials that each client address sends. */
interface FailureLimiter {
  isBlocked(address: string): Promise<boolean>;
  recordFailures(address: string, failureCount: number): Promise<void>;
}

export function createFailureLimiter(logger: Logger): FailureLimiter {
  const limiter = new RateLimiterMemory(FAILED_ATTEMPT_LIMIT);
  return {
    isBlocked: async (address) => (await limiter.get(address))?.remainingPoints === 0,

    async recordFailures(address, failureCount) {
      const { remainingPoints } = await limiter.penalty(address, failureCount);
      logger.warn({ event: "signin.failed", address, blocked: remainingPoints === 0 });
    },
  };
}
