// Keeps machines ready, so that a chat need not wait for a pod to start. A machine never returns to the pool.
import type { RemoteMachine } from "../remote/backend.ts";

/** A replacement waits this long, so that its start does not compete with that of the chat. */
const REFILL_DELAY_MS = 2000;
const RETRY_DELAY_MS = 30_000;

export interface WarmPool<Machine> {
  /** Removes a machine that is ready, or else one that is starting. Returns undefined if the pool is empty. */
  take(): Promise<Machine> | undefined;
  countReady(): number;
  /** Stops refilling. The caller releases the machines. */
  close(): void;
}

interface PoolEntry<Machine> {
  machine: Promise<Machine>;
  isReady: boolean;
}

export function createWarmPool<Machine extends Pick<RemoteMachine, "lost">>(
  size: number,
  createMachine: () => Promise<Machine>,
): WarmPool<Machine> {
  const entries = new Set<PoolEntry<Machine>>();
  let isClosed = false;
  let refillTimer: NodeJS.Timeout | undefined;

  function removeEntry(entry: PoolEntry<Machine>, refillDelayMs: number): void {
    if (!entries.delete(entry)) return;
    clearTimeout(refillTimer);
    refillTimer = setTimeout(fillPool, refillDelayMs).unref();
  }

  async function addEntry(): Promise<void> {
    const entry = { machine: createMachine(), isReady: false };
    entries.add(entry);
    // A chat that finds the pool empty creates its own machine, and gets the same error.
    const machine = await entry.machine.catch(() => undefined);
    entry.isReady = true;
    await machine?.lost;
    removeEntry(entry, machine ? REFILL_DELAY_MS : RETRY_DELAY_MS);
  }

  function fillPool(): void {
    while (!isClosed && entries.size < size) void addEntry();
  }

  const listReady = (): PoolEntry<Machine>[] => [...entries].filter(({ isReady }) => isReady);
  fillPool();

  return {
    take() {
      const [entry] = [...listReady(), ...entries];
      if (entry) removeEntry(entry, REFILL_DELAY_MS);
      return entry?.machine;
    },
    countReady: () => listReady().length,
    close() {
      isClosed = true;
    },
  };
}
