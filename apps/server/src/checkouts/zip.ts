import { Readable } from "node:stream";
import { setImmediate } from "node:timers/promises";
import { AppError, type ZipOmission } from "@glassbox/protocol";
import { type RpcResult, type SandboxClient, unpackFiles } from "@glassbox/runner-protocol";
import { createZipWriter } from "./zip-writer.ts";

const MAX_FILE_COUNT = 100_000;
const BATCH_SIZE = 300;
const MAX_LISTED_OMISSIONS = 50;
const SKIPPED_FILES_NAME = "LEFT-OUT-OF-THIS-ZIP.txt";
const SKIPPED_FILES_MODE = 0o100644;
/** A zip treats a backslash as a separator, and forbids a drive letter. */
const UNSUPPORTED_NAME = /^[a-z]:|\\/i;

type SkipReason = Exclude<ZipOmission["reason"], "ignored">;

const SKIP_REASON_TEXTS: Record<SkipReason, string> = {
  secret: "contains a secret",
  masked: "included, with masks in place of its passwords",
  large: "larger than 16 MiB",
  unreadable: "cannot be read",
  name: "a zip cannot hold this name",
};

type ZipClient = Pick<SandboxClient, "listArchiveFiles" | "packFiles">;
type ZipEntry = { path: string } & (ReturnType<typeof unpackFiles>[number] | { skipReason: SkipReason });

const getOmissionReason = (entry: ZipEntry): SkipReason | undefined =>
  "skipReason" in entry ? entry.skipReason : entry.isMasked ? "masked" : undefined;

async function listZipFiles(client: ZipClient): Promise<RpcResult<"listArchiveFiles">> {
  const listing = await client.listArchiveFiles({ limit: MAX_FILE_COUNT });
  if (listing.total > MAX_FILE_COUNT) throw new AppError("zip_too_many_files", { maxCount: MAX_FILE_COUNT });
  return listing;
}

/** Reads some of the files from `offset` on. An empty batch marks the end. */
async function readBatch(client: ZipClient, paths: string[], offset: number, dryRun = false): Promise<ZipEntry[]> {
  if (offset >= paths.length) return [];
  const params = { paths: paths.slice(offset, offset + BATCH_SIZE) };
  return unpackFiles(await client.packFiles(params, { dryRun })).map((file, index) => {
    const path = paths[offset + index] ?? "";
    return UNSUPPORTED_NAME.test(path) ? { path, skipReason: "name" } : { path, ...file };
  });
}

/** Returns what `createZipStream` omits, by reason. */
export async function listZipOmissions(client: ZipClient): Promise<ZipOmission[]> {
  const { paths, ignoredPaths } = await listZipFiles(client);
  const pathsByReason = new Map<ZipOmission["reason"], string[]>();
  for (let offset = 0; offset < paths.length;) {
    const batch = await readBatch(client, paths, offset, true);
    for (const entry of batch) {
      const reason = getOmissionReason(entry);
      if (reason) pathsByReason.getOrInsert(reason, []).push(entry.path);
    }
    offset += batch.length;
  }
  if (ignoredPaths.length) pathsByReason.set("ignored", ignoredPaths);
  return Array.from(pathsByReason, ([reason, omitted]) => ({
    reason,
    paths: omitted.slice(0, MAX_LISTED_OMISSIONS),
    count: omitted.length,
  }));
}

async function* encodeFiles(client: ZipClient, paths: string[]): AsyncGenerator<Buffer> {
  const writer = createZipWriter();
  const skippedLines: string[] = [];

  async function encodeBatch(batch: ZipEntry[]): Promise<Buffer> {
    // Compression blocks this thread, so the request for the next batch must be sent first.
    await setImmediate();
    const parts: Buffer[] = [];
    for (const entry of batch) {
      const reason = getOmissionReason(entry);
      if (reason) skippedLines.push(`${entry.path}: ${SKIP_REASON_TEXTS[reason]}\n`);
      if ("bytes" in entry) parts.push(...(await writer.encodeEntry(entry.path, entry.bytes, entry)));
    }
    return Buffer.concat(parts);
  }

  for (let offset = 0, batch = await readBatch(client, paths, 0); batch.length;) {
    offset += batch.length;
    const [nextBatch, bytes] = await Promise.all([readBatch(client, paths, offset), encodeBatch(batch)]);
    batch = nextBatch;
    yield bytes;
  }
  const metadata = { mode: SKIPPED_FILES_MODE, mtimeMs: Date.now() };
  if (skippedLines.length)
    yield* await writer.encodeEntry(SKIPPED_FILES_NAME, Buffer.from(skippedLines.join("")), metadata);
  yield writer.encodeEnd();
}

/** Streams a zip of the workspace. Only one batch is read ahead, so a slow download uses little memory. */
export async function createZipStream(client: ZipClient): Promise<NodeJS.ReadableStream> {
  const { paths } = await listZipFiles(client);
  return Readable.from(encodeFiles(client, paths), { objectMode: false });
}
