// Every request contains the whole history, so the encoding of its messages is cached, alone and in blocks.
import { memoizeByObject } from "./memoize.ts";
import type { SentRequest } from "./response.ts";
import { isJsonObject } from "./text-calls/json.ts";

const BLOCK_MESSAGE_COUNT = 32;

export const serializeMessage = memoizeByObject((message: object) => JSON.stringify(message));

/** The definitions of the tools are most of `fields`, and rarely change. */
export function serializeFields(fields: Record<string, unknown>): string {
  const { tools } = fields;
  if (!Array.isArray(tools) || !tools.every(isJsonObject)) return JSON.stringify(fields);
  const members = Object.entries(fields).map(
    ([name, value]) =>
      `${JSON.stringify(name)}:${name === "tools" ? `[${tools.map((tool) => serializeMessage(tool))}]` : JSON.stringify(value)}`,
  );
  return `{${members}}`;
}

/** Returns the cache entry of the block that starts with `message`. */
const getBlockCache = memoizeByObject((_message: object): { items?: string[]; bytes?: Buffer } => ({}));

function encodeBlock(firstMessage: object, items: string[]): Buffer {
  if (items.length < BLOCK_MESSAGE_COUNT) return Buffer.from(items.join());
  const cache = getBlockCache(firstMessage);
  if (!cache.bytes || items.some((item, index) => item !== cache.items?.[index])) {
    cache.items = items;
    cache.bytes = Buffer.from(items.join());
  }
  return cache.bytes;
}

const [SEPARATOR, SUFFIX] = [Buffer.from(","), Buffer.from("]}")];

/** Returns the parts of the JSON body. `items` must be the results of `serializeMessage` for `messages`, and `fields` not empty. */
export function encodeRequestBody({ serializedFields, listName, items }: SentRequest, messages: object[]): Buffer[] {
  const parts: Buffer[] = [Buffer.from(`${serializedFields.slice(0, -1)},${JSON.stringify(listName)}:[`)];
  for (let offset = 0; offset < items.length; offset += BLOCK_MESSAGE_COUNT) {
    if (offset) parts.push(SEPARATOR);
    parts.push(encodeBlock(messages[offset] as object, items.slice(offset, offset + BLOCK_MESSAGE_COUNT)));
  }
  return [...parts, SUFFIX];
}
