import { hash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";

export function matchesSecret(expected: string | undefined, actual: string): boolean {
  // Hashing gives the equal lengths that timingSafeEqual requires.
  return expected ? timingSafeEqual(hash("sha256", expected, "buffer"), hash("sha256", actual, "buffer")) : false;
}

export const getBearerToken = ({ headers }: IncomingMessage): string | undefined =>
  headers.authorization?.match(/^Bearer (.*)/i)?.[1];
