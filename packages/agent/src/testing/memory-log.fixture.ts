import { EventEmitter, once } from "node:events";
import type { Actor, EventBody, EventOfType, Image, StoredEvent } from "@glassbox/protocol";
import type { TurnLog } from "../turn-log.ts";

/** A `TurnLog` in memory. Events are copied through JSON, as the store does. */
export interface MemoryLog extends TurnLog {
  append(body: EventBody, actor?: Actor): Promise<StoredEvent>;
  filterEvents<Type extends EventBody["type"]>(type: Type): EventOfType<Type>[];
}

export function createMemoryLog(initialEvents: readonly StoredEvent[] = []): MemoryLog {
  const events = [...initialEvents];
  const images: Image[] = [];
  const emitter = new EventEmitter();
  const log: MemoryLog = {
    events,
    stage: (body) => log.append(body),
    async flush() {},
    async append(body, actor = { kind: "agent" }) {
      const seq = events.length + 1;
      const turnId = body.type === "run.started" ? `turn_${seq}` : (events.at(-1)?.turnId ?? null);
      const event: StoredEvent = JSON.parse(
        JSON.stringify({ ...body, chatId: "chat", seq, at: Date.now(), actor, turnId }),
      );
      events.push(event);
      emitter.emit("append");
      return event;
    },
    async next(seq, predicate, signal) {
      for (;;) {
        const event = events.slice(seq).find(predicate);
        if (event) return event;
        await once(emitter, "append", { signal });
      }
    },
    stream() {},
    saveRequestTrace: () => () => {},
    saveImage: async (image) => String(images.push(image) - 1),
    getImage: async (id) => images[Number(id)],
    filterEvents: <Type extends EventBody["type"]>(type: Type) =>
      events.filter((event): event is EventOfType<Type> => event.type === type),
  };
  return log;
}
