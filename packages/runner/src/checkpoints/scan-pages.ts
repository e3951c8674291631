// Divides a traversal of the checkout into the pages that the host stores.
import type { RpcResult, ScanEntry } from "@glassbox/runner-protocol";
import type { ReportedEntry } from "./entry-reporter.ts";

const MAX_PAGE_BYTES = 4e6;
/** Added to a page's size for each entry. */
const ENTRY_OVERHEAD = 200;
/** Scanning blocks the runner, so this bounds how long another operation waits. */
const MAX_PAGE_MS = 25;

/**
 * Yields undefined where there is nothing to report but the page may end, and a promise that it must wait for. In an
 * asynchronous generator, each entry would cost several promises.
 */
export type Traversal<Result = void> = Generator<ReportedEntry | Promise<void> | undefined, Result>;

type ScanPage = NonNullable<RpcResult<"scanFiles">>;

/** The `await` of a traversal. */
export function* waitForResult<Result>(promise: Promise<Result>): Traversal<Result> {
  let result: Result | undefined;
  yield promise.then((value) => {
    result = value;
  });
  return result as Result;
}

/** Advances `source` by one page. `completeEntry` is called for each entry, before it is added. */
export async function readPage(source: Traversal, completeEntry: (entry: ReportedEntry) => void): Promise<ScanPage> {
  const entries: ScanEntry[] = [];
  const chunks: Buffer[] = [];
  const deadline = performance.now() + MAX_PAGE_MS;
  let more = true;
  for (let pageBytes = 0; more && pageBytes < MAX_PAGE_BYTES && performance.now() < deadline;) {
    const { done, value } = source.next();
    more = !done;
    if (value instanceof Promise) await value;
    else if (value) {
      const { bytes } = value;
      completeEntry(value);
      value.byteLength = bytes?.length;
      value.bytes = undefined;
      entries.push(value);
      if (bytes) chunks.push(bytes);
      pageBytes += ENTRY_OVERHEAD + (bytes?.length ?? 0);
    }
  }
  return { entries, attachment: chunks, more };
}
