// Selects events by type, so that a spec reads their fields with the compiler's checks.
import type { ChatEvent } from "@glassbox/protocol";

type EventType = ChatEvent["type"];
export type ChatEventOfType<Type extends EventType> = Extract<ChatEvent, { type: Type }>;

export function filterEvents<Type extends EventType>(events: ChatEvent[], type: Type): ChatEventOfType<Type>[] {
  return events.filter((event): event is ChatEventOfType<Type> => event.type === type);
}

/** Returns the event at `index` among those of `type`; a negative index counts from the end. Throws if there is none. */
export function getEvent<Type extends EventType>(events: ChatEvent[], type: Type, index = 0): ChatEventOfType<Type> {
  const matches = filterEvents(events, type);
  const event = matches.at(index);
  if (!event) throw new Error(`Expected a ${type} event at index ${index}, but found ${matches.length} of that type.`);
  return event;
}
