import { getPriority, setPriority } from "node:os";

const BACKGROUND_NICE_VALUE = 10;

/** Keeps a higher nice value that the thread has inherited, because lowering it needs a privilege. */
export function setLowThreadPriority(): void {
  // Only on Linux does this set the priority of the thread and not of the whole process.
  if (process.platform === "linux") setPriority(Math.max(getPriority(), BACKGROUND_NICE_VALUE));
}
