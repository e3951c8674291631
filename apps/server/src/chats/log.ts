import { addAbortListener } from "node:events";
import {
  type Actor,
  AppError,
  accumulateDelta,
  type ChatEvent,
  closeStreams,
  type DeltaBody,
  type ErrorInfo,
  type EventBody,
  type Image,
  type StoredEvent,
  toErrorInfo,
} from "@glassbox/protocol";
import type { ChatRepository } from "@glassbox/store";
import pLimit from "p-limit";

/** The minimum time between two batches of deltas, which bounds the rate of messages from a fast model. */
const FRAME_INTERVAL_MS = 2;
/** How long a staged event waits for others to share its commit: longer than a read takes, and under one display frame. */
const STAGING_DELAY_MS = 15;
const DRAFT_INTERVAL_MS = 700;

/** `fresh` marks the first batch, which includes every open stream from its start. */
export type ChatListener = (events: ChatEvent[], fresh?: true) => void;

/** An event before the log assigns its `seq` and timestamp. */
export interface PendingEvent {
  body: EventBody;
  actor: Actor;
  turnId: string | null;
}

/** Lets a turn continue while its events are being committed. After a commit fails, every method rejects. */
export interface StagingWriter {
  /** The committed events, followed by the staged ones. */
  readonly events: readonly StoredEvent[];
  /** Adds `event` to `events`. It is committed and broadcast within `STAGING_DELAY_MS`. */
  stage(event: PendingEvent): Promise<StoredEvent>;
  /** Resolves once every staged event is committed. */
  flush(): Promise<void>;
  /** Like `flush`, but does not make the commit happen sooner. */
  waitForCommit(): Promise<void>;
}

/** It is replaced when a commit fails, because its readers have seen events that will never exist. */
interface Staging {
  events: StoredEvent[];
  /** The staged events, each after the unsent deltas that preceded it. */
  unpublished: ChatEvent[];
  timer?: NodeJS.Timeout;
  /** Resolves when the commit that `timer` would start has ended, whatever starts it. */
  nextCommit?: PromiseWithResolvers<void>;
  error?: unknown;
}

/** Returns `staging.nextCommit`, which the caller must resolve. */
function cancelCommitTimer(staging: Staging): Staging["nextCommit"] {
  const { timer, nextCommit } = staging;
  clearTimeout(timer);
  staging.timer = staging.nextCommit = undefined;
  return nextCommit;
}

export type ChatLogStore = Pick<ChatRepository, "append" | "listEvents" | "getDraft" | "saveDraft">;

/** One chat's event log in memory. An event is committed and then broadcast; a delta is only broadcast. */
export class ChatLog {
  readonly id: string;
  readonly events: StoredEvent[] = [];
  readonly #store: ChatLogStore;
  readonly #listeners = new Set<ChatListener>();
  /** What has been broadcast of each open stream, for listeners that subscribe in the middle of one. */
  readonly #sentDeltas = new Map<string, DeltaBody>();
  readonly #unsentDeltas = new Map<string, DeltaBody>();
  readonly #mutex = pLimit(1);
  /** The number of tasks of `#runExclusive` that are running or queued. */
  #exclusiveTaskCount = 0;
  #staging: Staging = { events: [], unpublished: [] };
  #writeFailure: ErrorInfo | undefined;
  #pendingSyncs = Promise.resolve();
  #isFrameScheduled = false;
  /** The batches that `events` and the open streams include, but that the listeners have not received. */
  readonly #undeliveredBatches: ChatEvent[][] = [];
  #lastFrameAt = -Infinity;
  #draftTimer: NodeJS.Timeout | undefined;

  constructor(id: string, store: ChatLogStore) {
    this.id = id;
    this.#store = store;
  }

  /** The content of the open streams, which no stored event has yet. */
  get openStreams(): DeltaBody[] {
    return [...this.#sentDeltas.values()];
  }

  /** Set while the last turn has stopped, but its end is not stored because of this error. */
  get writeFailure(): ErrorInfo | undefined {
    return this.#writeFailure;
  }

  /** Loads the stored events that `events` lacks: all of them at first, and later those that another process added. */
  loadNewEvents(): Promise<void> {
    return this.#runExclusive(async () => this.#publish(await this.#store.listEvents(this.id, this.events.length)));
  }

  /** Commits what `buildEvents` returns. It runs under the write lock, so `events` cannot change before the commit. */
  append(buildEvents: () => PendingEvent[], commandId?: string, images?: Image[]): Promise<StoredEvent[]> {
    return this.#runExclusive(async () => {
      const events = buildEvents().map((event, index) => this.#toStoredEvent(event, this.events.length + index + 1));
      await this.#commit(events, commandId, images);
      this.#publish(events);
      return events;
    });
  }

  openWriter(): StagingWriter {
    const staging = this.#staging;
    function assertUsable(): void {
      if (staging.error) throw staging.error;
    }
    const stageEvent = async (pendingEvent: PendingEvent): Promise<StoredEvent> => {
      assertUsable();
      const event = this.#toStoredEvent(pendingEvent, staging.events.length + 1);
      staging.events.push(event);
      staging.unpublished.push(...this.#takeUnsentDeltas(), event);
      staging.timer ??= setTimeout(() => this.#mutex(() => this.#commitStaged()), STAGING_DELAY_MS);
      return event;
    };
    const flush = (): Promise<void> => this.#mutex(() => this.#commitStaged()).then(assertUsable);
    return {
      events: staging.events,
      // An event can be staged while earlier ones are being committed, but an exclusive task assigns `seq` too.
      stage: (event) => (this.#exclusiveTaskCount ? this.#runExclusive(() => stageEvent(event)) : stageEvent(event)),
      flush,
      waitForCommit() {
        if (!staging.timer) return flush();
        staging.nextCommit ??= Promise.withResolvers();
        return staging.nextCommit.promise.then(assertUsable);
      },
    };
  }

  /** Makes the commits of later events wait for `synced` too, before they are broadcast. It must not reject. */
  addPendingSync(synced: Promise<void>): void {
    this.#pendingSyncs = this.#pendingSyncs.then(() => synced);
  }

  /**
   * Broadcasts the deltas of one event loop iteration as one batch, unless a staged event must precede them. Text
   * and output then start its commit.
   */
  streamDelta(delta: DeltaBody): void {
    accumulateDelta(this.#unsentDeltas, delta);
    this.#draftTimer ??= setTimeout(() => this.#saveDraft(), DRAFT_INTERVAL_MS).unref();
    if (this.#staging.timer && delta.type !== "arguments.delta") void this.#mutex(() => this.#commitStaged());
    if (this.#isFrameScheduled) return;
    this.#isFrameScheduled = true;
    const delayMs = this.#lastFrameAt + FRAME_INTERVAL_MS - performance.now();
    if (delayMs > 0) setTimeout(() => this.#sendFrame(), delayMs);
    else setImmediate(() => this.#sendFrame());
  }

  /** Restores `openStreams` from the draft that a crashed process saved. */
  loadDraft(): Promise<void> {
    return this.#mutex(async () => {
      if (this.#sentDeltas.size) return;
      const { seq, deltas } = await this.#store.getDraft(this.id);
      for (const delta of deltas) accumulateDelta(this.#sentDeltas, delta);
      for (const event of this.events.slice(seq)) closeStreams(this.#sentDeltas, event);
    });
  }

  /** Sets `writeFailure`, and broadcasts it as `log.failed`, which is never stored. Later subscribers get it too. */
  reportWriteFailure(error: unknown): void {
    if (this.#writeFailure) return;
    this.#writeFailure = toErrorInfo(error);
    this.#broadcast(this.#listFailureEvents());
  }

  /** Calls `listener` with the events after `afterSeq`, then with each new batch, with no gap. Returns the unsubscribe function. */
  subscribe(afterSeq: number, listener: ChatListener): () => void {
    this.#deliverBatches();
    listener(
      [...this.events.slice(afterSeq), ...this.#toChatEvents(this.#sentDeltas), ...this.#listFailureEvents()],
      true,
    );
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Returns the first event after `afterSeq` that satisfies `predicate`, waiting for one if necessary. */
  async waitForEvent<Match extends StoredEvent>(
    afterSeq: number,
    predicate: (event: StoredEvent) => event is Match,
    signal: AbortSignal,
  ): Promise<Match> {
    signal.throwIfAborted();
    const { promise, resolve, reject } = Promise.withResolvers<Match>();
    using cleanup = new DisposableStack();
    cleanup.use(addAbortListener(signal, () => reject(signal.reason)));
    cleanup.defer(
      this.subscribe(afterSeq, (events) => {
        for (const event of events) if ("seq" in event && predicate(event)) resolve(event);
      }),
    );
    return await promise;
  }

  /** Runs `task` under the write lock, with no event staged. */
  #runExclusive<Result>(task: () => Promise<Result>): Promise<Result> {
    this.#exclusiveTaskCount++;
    return this.#mutex(async () => {
      try {
        await this.#commitStaged();
        return await task();
      } finally {
        this.#exclusiveTaskCount--;
      }
    });
  }

  #toStoredEvent({ body, actor, turnId }: PendingEvent, seq: number): StoredEvent {
    return { ...body, chatId: this.id, seq, at: Date.now(), actor, turnId };
  }

  async #commit(events: StoredEvent[], commandId?: string, images?: Image[]): Promise<void> {
    try {
      if (events.length) await Promise.all([this.#store.append(events, commandId, images), this.#pendingSyncs]);
    } catch (cause) {
      throw new AppError("chat_save_failed", { reason: toErrorInfo(cause) }, { cause });
    }
  }

  /** A failure is reported only to the writers. */
  async #commitStaged(): Promise<void> {
    const staging = this.#staging;
    const { unpublished } = staging;
    const batchLength = unpublished.length;
    if (!batchLength) return;
    const nextCommit = cancelCommitTimer(staging);
    try {
      await this.#commit(staging.events.slice(this.events.length));
    } catch (error) {
      staging.error = error;
      cancelCommitTimer(staging)?.resolve();
      this.#staging = { events: [...this.events], unpublished: [] };
    }
    nextCommit?.resolve();
    const batch = staging.error
      ? unpublished.splice(0).filter((event) => !("seq" in event))
      : unpublished.splice(0, batchLength);
    this.#applyBatch(unpublished.length ? batch : [...batch, ...this.#takeUnsentDeltas()]);
    // A tool call that waits for this commit reaches the runner first, and runs while the clients are served.
    setImmediate(() => this.#deliverBatches());
  }

  #saveDraft(): void {
    this.#draftTimer = undefined;
    this.#runExclusive(async () => {
      const deltas = this.openStreams.filter(({ type }) => type !== "arguments.delta");
      if (deltas.length) await this.#store.saveDraft(this.id, this.events.length, deltas);
    }).catch(() => {
      // A draft matters only after a crash. If the disk is full, the next append fails too and reports it.
    });
  }

  #listFailureEvents(): ChatEvent[] {
    const error = this.#writeFailure;
    return error ? [{ type: "log.failed", chatId: this.id, reason: error.message, error }] : [];
  }

  #toChatEvents(deltas: Map<string, DeltaBody>): ChatEvent[] {
    return Array.from(deltas.values(), (delta) => ({ ...delta, chatId: this.id }));
  }

  #takeUnsentDeltas(): ChatEvent[] {
    const deltas = this.#toChatEvents(this.#unsentDeltas);
    this.#unsentDeltas.clear();
    return deltas;
  }

  #sendFrame(): void {
    this.#isFrameScheduled = false;
    if (this.#staging.unpublished.length) return;
    this.#lastFrameAt = performance.now();
    this.#broadcast(this.#takeUnsentDeltas());
  }

  /** Broadcasts committed `events` that were not staged. */
  #publish(events: StoredEvent[]): void {
    for (const event of events) this.#staging.events.push(event);
    this.#broadcast([...this.#takeUnsentDeltas(), ...events]);
  }

  #broadcast(batch: ChatEvent[]): void {
    this.#applyBatch(batch);
    this.#deliverBatches();
  }

  #deliverBatches(): void {
    for (const batch of this.#undeliveredBatches.splice(0)) for (const listener of this.#listeners) listener(batch);
  }

  /** Applies `batch` to `events` and the open streams, and queues it for the listeners. */
  #applyBatch(batch: ChatEvent[]): void {
    for (const event of batch) {
      if ("seq" in event) {
        this.events.push(event);
        if (event.type === "run.finished") this.#writeFailure = undefined;
        closeStreams(this.#sentDeltas, event);
      } else if (event.type !== "log.failed") {
        const { chatId: _, ...delta } = event;
        accumulateDelta(this.#sentDeltas, delta);
      }
    }
    if (batch.length) this.#undeliveredBatches.push(batch);
  }
}
