import type { SentRequest } from "@glassbox/model";
import type { DeltaBody, EventBody, Image, StoredEvent } from "@glassbox/protocol";

/** The part of a chat's event log that a turn uses. */
export interface TurnLog {
  readonly events: readonly StoredEvent[];
  /** Resolves once the event is committed and present in `events`. */
  append(body: EventBody): Promise<StoredEvent>;
  /**
   * Resolves once the event is present in `events`. It shares a commit with the next few events, and is broadcast only
   * after that. Call `flush` before any side effect that depends on it.
   */
  stage(body: EventBody): Promise<StoredEvent>;
  /** Resolves once every event in `events` is committed. */
  flush(): Promise<void>;
  /** Resolves with the first event after `seq` that satisfies `predicate`, whether it is already stored or arrives later. */
  next<Event extends StoredEvent>(
    seq: number,
    predicate: (event: StoredEvent) => event is Event,
    signal: AbortSignal,
  ): Promise<Event>;
  /** Broadcasts `delta` without storing it as an event. */
  stream(delta: DeltaBody): void;
  /**
   * Saves the request that the event `seq` started, for the Inspector, and returns a callback for its raw
   * response. `subAgentCallId` separates a sub-agent's requests from its parent's.
   */
  saveRequestTrace(seq: number, request: SentRequest, subAgentCallId?: string): (responseBody: string) => void;
  /** Stores an image outside the log and returns its id. */
  saveImage(image: Image): Promise<string>;
  getImage(id: string): Promise<Image | undefined>;
}
