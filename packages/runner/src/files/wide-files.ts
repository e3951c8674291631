// Finds the UTF-16 and UTF-32 files that ripgrep takes for binary: all but UTF-16 with a byte order mark. Searching for
// them reads every file, so only those are examined that a checkpoint has not shown to be free of NUL bytes.
import { closeSync, readSync } from "node:fs";
import { basename, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import {
  createAttachmentReader,
  decodePath,
  listAncestors,
  type RpcResult,
  type ScanParams,
} from "@glassbox/runner-protocol";
import { lstatIfExists, openNoFollow, tryOrDefault } from "@glassbox/system";
import type { Scanner } from "../checkpoints/scanner.ts";
import { detectEncoding } from "../text/detect-encoding.ts";
import { isWideEncoding } from "../text/encoding.ts";
import { listMatchingFiles, type RipgrepOptions, SKIPPED_DIRECTORIES, toWorkspacePath } from "./ripgrep.ts";

const HEAD_BYTES = 2000;
/** Never text, and a project can have thousands. */
const BINARY_EXTENSIONS =
  "png,jpg,jpeg,gif,webp,avif,ico,woff,woff2,ttf,otf,mp3,mp4,wav,pdf,zip,gz,jar,class,pyc,o,a,so";
const RIPGREP_ARGS = ["--files-with-matches", "--text", `--iglob=!*.{${BINARY_EXTENSIONS}}`, "--regexp=\\x00", "./"];
const BINARY_FILE_PATTERN = new RegExp(`\\.(${BINARY_EXTENSIONS.replaceAll(",", "|")})$`, "i");
/** With more files to examine than this, a search of every file is faster. */
const MAX_EXAMINED_PATH_COUNT = 500;
const PRUNING_BATCH_SIZE = 25;

export interface WideFileIndex {
  /** Returns the workspace paths of such files in `options.directory`. With `fileName`, it considers only that file. */
  listPaths(options: RipgrepOptions, fileName?: string): Promise<string[]>;
  /** Must be called with the parameters and the result of each page of a scan. */
  observeScan(params: ScanParams, page: NonNullable<RpcResult<"scanFiles">>): void;
}

/** Reads only the start of the file, since most files with a NUL byte are binary. */
function isWideText(absolutePath: string): boolean {
  using resources = new DisposableStack();
  const buffer = Buffer.alloc(HEAD_BYTES);
  const head = buffer.subarray(0, readSync(resources.adopt(openNoFollow(absolutePath), closeSync), buffer));
  return head.includes(0) && isWideEncoding(detectEncoding(head, head)?.encoding ?? "");
}

export function createWideFileIndex(root: string, scanner: Pick<Scanner, "listUnscannedPaths">): WideFileIndex {
  /** Includes every scanned file that is UTF-16 or UTF-32. */
  const candidates = new Set<string>();
  let isPruning = false;

  const isWideFile = (path: string): boolean => tryOrDefault(() => isWideText(join(root, path)), false);

  const isSearchedDirectory = (path: string): boolean =>
    !SKIPPED_DIRECTORIES.includes(basename(path)) &&
    Boolean(tryOrDefault(() => lstatIfExists(join(root, path)))?.isDirectory());

  function addCandidate(encodedPath: string): void {
    if (!BINARY_FILE_PATTERN.test(encodedPath)) candidates.add(decodePath(encodedPath));
  }

  async function pruneCandidates(): Promise<void> {
    isPruning = true;
    for (const [index, path] of [...candidates].entries()) {
      if (index % PRUNING_BATCH_SIZE === 0) await setImmediate(undefined, { ref: false });
      if (!isWideFile(path)) candidates.delete(path);
    }
    isPruning = false;
  }

  /** Returns the paths, relative to `directory`, that can be or contain such a file. Returns undefined if any can. */
  async function findScope(directory: string): Promise<string[] | undefined> {
    const unscannedPaths = await scanner.listUnscannedPaths();
    if (!unscannedPaths || unscannedPaths.length + candidates.size > MAX_EXAMINED_PATH_COUNT) return undefined;
    if ([directory, ...listAncestors(directory)].some((path) => unscannedPaths.includes(path))) return undefined;
    for (const path of candidates) if (!isWideFile(path)) candidates.delete(path);
    const prefix = directory && `${directory}/`;
    return [...candidates, ...unscannedPaths.filter((path) => isWideFile(path) || isSearchedDirectory(path))]
      .filter((path) => path.startsWith(prefix))
      .map((path) => path.slice(prefix.length));
  }

  return {
    async listPaths(options, fileName) {
      if (fileName) return [toWorkspacePath(options.directory, fileName)].filter(isWideFile);
      const scope = options.includeIgnored ? undefined : await findScope(options.directory.path);
      if (candidates.size > MAX_EXAMINED_PATH_COUNT && !isPruning) void pruneCandidates();
      return (await listMatchingFiles(options, RIPGREP_ARGS, scope)).filter(isWideFile);
    },

    observeScan({ knownEntries = [] }, { entries, attachment }) {
      // The scanner does not read a file that the host already has.
      for (const [path, kind] of knownEntries) if (kind === "file") addCandidate(path);
      const readChunk = createAttachmentReader(attachment);
      for (const { path, entry, byteLength } of entries)
        if (
          entry?.kind === "file" &&
          (byteLength === undefined || readChunk(byteLength).subarray(0, HEAD_BYTES).includes(0))
        )
          addCandidate(path);
    },
  };
}
