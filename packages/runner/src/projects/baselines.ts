// Records what each file contained before the file tools began to change it. The records are files, because formatting
// can happen after a restart.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tryOrDefault } from "@glassbox/system";
import { z } from "zod";
import { tryFileAccess } from "../file-errors.ts";
import { computeVersion } from "../text/analyze.ts";

/** By then the step has ended, and the model is generating its next response. */
const WRITE_DELAY_MS = 20;

const BaselineRecord = z.object({
  /** The file's text before the first of a series of changes by tools. Empty if a tool created it. */
  baselineText: z.string(),
  /** The hash of the text after the last of those changes. Any other change ends the series. */
  textHash: z.string(),
  /** If the last change was a formatter's, its input. */
  unformattedText: z.string().optional(),
});
type BaselineRecord = z.infer<typeof BaselineRecord>;
type Baseline = Omit<BaselineRecord, "textHash">;

export interface BaselineStore {
  /** If no tool produced `text`, it is its own baseline. */
  getBaseline(path: string, text: string): Baseline;
  saveBaseline(path: string, text: string, baseline: Baseline): void;
  /** Writes the saved baselines now, instead of after `WRITE_DELAY_MS`. */
  flush(): void;
}

const hashText = (text: string): string => computeVersion(Buffer.from(text));

export function createBaselineStore(cacheDirectory: string): BaselineStore {
  const directory = join(cacheDirectory, "baselines");
  /** By workspace path. If the runner is killed before they are written, that only limits formatting. */
  const unwrittenRecords = new Map<string, BaselineRecord>();

  function readRecord(path: string): BaselineRecord | undefined {
    const recordPath = join(directory, hashText(path));
    // A missing or corrupt record is a cache miss. The test is much faster than an exception.
    if (!existsSync(recordPath)) return undefined;
    return tryOrDefault(() => BaselineRecord.parse(JSON.parse(readFileSync(recordPath, "utf8"))));
  }

  function writeRecords(): void {
    for (const [path, record] of unwrittenRecords)
      tryFileAccess(() => {
        mkdirSync(directory, { recursive: true });
        const recordPath = join(directory, hashText(path));
        // Truncating a file and writing it again makes ext4 flush it, which is much slower.
        rmSync(recordPath, { force: true });
        writeFileSync(recordPath, JSON.stringify(record));
      });
    unwrittenRecords.clear();
  }

  return {
    getBaseline(path, text) {
      const record = unwrittenRecords.get(path) ?? readRecord(path);
      return record && record.textHash === hashText(text) ? record : { baselineText: text };
    },
    saveBaseline(path, text, baseline) {
      if (!unwrittenRecords.size) setTimeout(writeRecords, WRITE_DELAY_MS).unref();
      unwrittenRecords.set(path, { ...baseline, textHash: hashText(text) });
    },
    flush: writeRecords,
  };
}
