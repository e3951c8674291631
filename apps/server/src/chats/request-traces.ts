// Stores each model request and response exactly as sent and received, for the Inspector. A request is stored as its
// difference from the previous one in its chain, so that storage grows linearly with the chat, not quadratically.
// A chain is the requests of one chat that share a URL, a model and an agent.
import { setImmediate } from "node:timers/promises";
import { promisify } from "node:util";
import { deflate, deflateSync, inflate } from "node:zlib";
import type { SentRequest } from "@glassbox/model";
import { AppError, type RequestTrace } from "@glassbox/protocol";
import type { TraceRepository, TraceRow } from "@glassbox/store";
import { LRUCache } from "lru-cache";
import pLimit from "p-limit";
import type { LogError } from "../logger.ts";

/** Traces are not part of the event log, so they are written in batches that no step waits for. */
const FLUSH_DELAY_MS = 250;
const MAX_CACHED_CHARACTERS = 32e6;
/** A shorter response takes less time to compress than to pass to the thread pool. */
const MAX_SYNC_COMPRESSION_LENGTH = 32_000;

export interface RequestTraces {
  /**
   * Saves `request` under the `seq` of its event, and returns a callback that saves its response.
   * `agentId` puts the requests of a sub-agent in their own chain.
   */
  save(chatId: string, seq: number, request: SentRequest, agentId?: string): (response: string) => void;
  get(chatId: string, seq: number): Promise<RequestTrace>;
  /** Writes the pending traces. It never rejects. */
  flush(): Promise<void>;
}

interface FullRequest {
  seq: number;
  /** The JSON of everything but the messages. */
  frame: string;
  items: string[];
}

function countCommonPrefix(a: string[], b: string[], isEqual = (x: string, y: string): boolean => x === y): number {
  const index = a.findIndex((item, index) => index >= b.length || !isEqual(item, b[index] as string));
  return index === -1 ? a.length : index;
}

/** The cache marker moves to the newest message in each request, which must not make older messages look changed. */
function stripCacheMarker(item: string): string {
  return item
    .replace(',"cache_control":{"type":"ephemeral"}', "")
    .replace(/\[\{"type":"text","text":(".*")\}\]/s, "$1");
}

const isSameMessage = (a: string, b: string): boolean => a === b || stripCacheMarker(a) === stripCacheMarker(b);

/** The fields contain the tools, which would take longer to serialize again than the rest of a row does. */
const serializeFrame = ({ url, headers, serializedFields, listName }: SentRequest): string =>
  `${JSON.stringify({ url, headers }).slice(0, -1)},"fields":${serializedFields},"listName":${JSON.stringify(listName)}}`;

async function compressResponse(response: string): Promise<string> {
  const compress = response.length > MAX_SYNC_COMPRESSION_LENGTH ? promisify(deflate) : deflateSync;
  return (await compress(response, { level: 3 })).toString("base64");
}

export function createRequestTraces(repository: TraceRepository, logError: LogError): RequestTraces {
  const latestByChain = new LRUCache<string, FullRequest>({
    maxSize: MAX_CACHED_CHARACTERS,
    sizeCalculation: ({ frame, items }) => items.reduce((sum, item) => sum + item.length, frame.length),
  });
  /** Each row with its response, if it has one. That is compressed with the batch, when no step waits for it. */
  const pendingRows = new Map<TraceRow, string | undefined>();
  const mutex = pLimit(1);
  let flushTimer: NodeJS.Timeout | undefined;

  /** A failure loses traces but must not fail the chat. The cache is cleared so that no new row builds on a lost one. */
  function enqueueTask<Result>(task: () => Promise<Result>): Promise<Result | undefined> {
    return mutex(task).catch((error: unknown) => {
      latestByChain.clear();
      logError(error, "save a request trace");
      return undefined;
    });
  }

  async function writePendingRows(): Promise<void> {
    clearTimeout(flushTimer);
    flushTimer = undefined;
    const batch = [...pendingRows];
    pendingRows.clear();
    const rows = await Array.fromAsync(batch, async ([row, response]) =>
      response === undefined ? row : { ...row, reply: await compressResponse(response) },
    );
    if (rows.length) await repository.save(rows);
  }

  const flushRows = (): Promise<void> => enqueueTask(writePendingRows);

  function scheduleWrite(row: TraceRow, response?: string): void {
    pendingRows.set(row, response);
    flushTimer ??= setTimeout(flushRows, FLUSH_DELAY_MS);
  }

  /** Rebuilds the last request of `chain` up to `seq`, and the request that it is based on. */
  async function rebuildRequest(
    chatId: string,
    chain: string,
    seq: number,
  ): Promise<{ request?: FullRequest; previous?: FullRequest }> {
    const rows = await repository.listChain(chatId, chain, seq);
    const rowsBySeq = new Map(rows.map((row) => [row.seq, row]));
    const newestFirst: typeof rows = [];
    for (let row = rows.at(-1); row; row = rowsBySeq.get(row.base ?? 0)) newestFirst.push(row);
    // The oldest row refers to a base that was lost with a batch.
    if (!newestFirst.length || newestFirst.at(-1)?.base) return {};
    const request: FullRequest = { seq: 0, frame: "", items: [] };
    let previous: FullRequest | undefined;
    for (const row of newestFirst.toReversed()) {
      if (row === newestFirst[0] && request.seq) previous = { ...request, items: [...request.items] };
      request.items.length = row.common_count;
      for (const item of row.added ? row.added.split("\n") : []) request.items.push(item);
      request.seq = row.seq;
      request.frame = row.frame ?? request.frame;
    }
    return { request, previous };
  }

  async function buildRow(chatId: string, seq: number, request: SentRequest, agentId?: string): Promise<TraceRow> {
    const { items } = request;
    const chain = JSON.stringify([request.url, request.fields.model, agentId ?? Boolean(request.fields.tools)]);
    const cacheKey = `${chatId} ${chain}`;
    let base = latestByChain.get(cacheKey);
    if (!base) {
      await writePendingRows();
      base = (await rebuildRequest(chatId, chain, seq)).request;
    }
    const frame = serializeFrame(request);
    const commonCount = countCommonPrefix(items, base?.items ?? []);
    latestByChain.set(cacheKey, { seq, frame, items });
    return {
      chat_id: chatId,
      seq,
      chain,
      base: base?.seq ?? null,
      frame: frame === base?.frame ? null : frame,
      common_count: commonCount,
      added: items.slice(commonCount).join("\n"),
      reply: null,
    };
  }

  return {
    flush: flushRows,

    save(chatId, seq, request, agentId) {
      const pendingRow = enqueueTask(async () => {
        // Yields, so that building the row does not delay sending the request.
        await setImmediate();
        const row = await buildRow(chatId, seq, request, agentId);
        scheduleWrite(row);
        return row;
      });
      return (response) =>
        void enqueueTask(async () => {
          const row = await pendingRow;
          if (row) scheduleWrite(row, response);
        });
    },

    async get(chatId, seq) {
      await flushRows();
      const row = await repository.getResponse(chatId, seq);
      const { request, previous } = row ? await rebuildRequest(chatId, row.chain, seq) : {};
      if (!row || !request) throw new AppError("request_trace_not_found");
      return {
        ...JSON.parse(request.frame),
        items: request.items,
        firstNewIndex: countCommonPrefix(request.items, previous?.items ?? [], isSameMessage),
        fieldsChanged: request.frame !== previous?.frame,
        reply: row.reply === null ? null : String(await promisify(inflate)(Buffer.from(row.reply, "base64"))),
      };
    },
  };
}
