// Lists and reads the files of a workspace's zip.
import { isUtf8 } from "node:buffer";
import { execFile } from "node:child_process";
import { type Dirent, lstatSync, readdirSync, readFileSync, readlinkSync, type Stats } from "node:fs";
import { join } from "node:path";
import { getFileKind, hashChunk, isSampleFile, type RpcParams, type RpcResult } from "@glassbox/runner-protocol";
import { tryOrDefault } from "@glassbox/system";
import ignore, { type Ignore } from "ignore";
import { assertNotIgnored } from "../paths/ignored.ts";
import { type Masker, replaceSpans, type Span } from "../secrets/masker.ts";
import type { CleanHashes } from "../secrets/secret-registry.ts";
import { analyzeBytes } from "../text/analyze.ts";
import { UTF8 } from "../text/encoding.ts";
import { readBytes } from "../text/open-file.ts";
import { decodeTextFile } from "../text/text-file.ts";
import { type FileSource, listVisibleFiles } from "./list.ts";
import { SKIPPED_DIRECTORIES } from "./ripgrep.ts";

/** A batch ends once it has read more bytes than this. */
const MAX_BATCH_BYTES = 1.5e6;
const MIN_TOKEN_LENGTH = 20;
/** The published defaults of development databases, which protect nothing. */
const DEFAULT_PASSWORD = /^(?:postgres|mysql|mariadb|mongo|redis|rabbitmq|minioadmin|root|admin|guest|example|test)$/;
const IGNORED_FLAGS = ["--others", "--ignored", "--exclude-standard", "--directory"];
const IGNORE_FILE_NAMES = [".gitignore", ".ignore"];

type PackedFiles = RpcResult<"packFiles">;

type FileContent =
  { bytes: Buffer; stats: Stats; isMasked?: boolean } | Extract<PackedFiles["files"][number], { skipReason: string }>;

/** The patterns of an ignore file, which apply below `prefix`. */
interface IgnoreRules {
  prefix: string;
  patterns: Ignore;
}

/** Returns no paths if `directory` is in no repository, or git is missing. */
function listGitPaths(directory: string, flags: string[] = []): Promise<string[]> {
  const { promise, resolve } = Promise.withResolvers<string[]>();
  const args = ["-c", "safe.directory=*", "-c", "core.fsmonitor=false", "ls-files", "-z", ...flags];
  execFile("git", args, { cwd: directory, maxBuffer: Infinity }, (error, stdout) =>
    resolve(error ? [] : stdout.split("\0").slice(0, -1)),
  );
  return promise;
}

/** The last rules that match decide. The path of a directory ends with a slash. */
function isIgnored(rules: IgnoreRules[], path: string): boolean {
  const results = rules.map(({ prefix, patterns }) => patterns.test(path.slice(prefix.length)));
  return results.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}

const parseRules = (prefix: string, patterns: string | string[]): IgnoreRules => ({
  prefix,
  patterns: ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns),
});

/**
 * Ripgrep decides which files are ignored, as for the file tree. It lists neither symbolic links nor what it skips, so
 * a walk finds those.
 */
export async function listArchiveFiles(
  source: FileSource,
  { limit }: RpcParams["listArchiveFiles"],
): Promise<RpcResult<"listArchiveFiles">> {
  const { root } = source;
  const listedPaths = await listVisibleFiles(source);
  if (listedPaths.length > limit) return { paths: [], total: listedPaths.length, ignoredPaths: [] };
  /** Also contains each ancestor directory, with a trailing slash. */
  const includedPaths = new Set<string>();
  /** Git also applies `.git/info/exclude`, and the rules above the workspace. */
  const gitIgnoredPaths = new Set<string>();
  const paths: string[] = [];
  const ignoredPaths: string[] = [];

  function includePath(path: string): void {
    includedPaths.add(path);
    const parent = path.slice(0, path.lastIndexOf("/", path.length - 2) + 1);
    if (parent && !includedPaths.has(parent)) includePath(parent);
  }

  async function walkDirectory(prefix: string, parentRules: IgnoreRules[], isInIgnored: boolean): Promise<void> {
    const directory = join(root, prefix);
    const entries: Dirent[] | undefined = tryOrDefault(() => readdirSync(directory, { withFileTypes: true }));
    // `packFiles` reports the directory as empty or unreadable.
    if (!entries || (prefix && !entries.length)) return void paths.push(prefix);
    if (!prefix || entries.some(({ name }) => name === ".git")) {
      const [tracked, ignored] = await Promise.all([listGitPaths(directory), listGitPaths(directory, IGNORED_FLAGS)]);
      for (const path of tracked) includePath(prefix + path);
      for (const path of ignored) gitIgnoredPaths.add(prefix + path);
    }
    const ignoreFiles = entries.filter((entry) => entry.isFile() && IGNORE_FILE_NAMES.includes(entry.name));
    const rules = parentRules.concat(
      ignoreFiles.map(({ name }) =>
        parseRules(
          prefix,
          tryOrDefault(() => readFileSync(join(directory, name), "utf8"), ""),
        ),
      ),
    );
    for (const entry of entries) {
      const path = prefix + entry.name + (entry.isDirectory() ? "/" : "");
      if (entry.name === ".git") ignoredPaths.push(path);
      else if (entry.isFile()) (includedPaths.has(path) ? paths : ignoredPaths).push(path);
      else {
        // ripgrep lists nothing in a directory that a rule matches.
        const matchesRule =
          isInIgnored || gitIgnoredPaths.has(path) || (!unignoredPaths.has(path) && isIgnored(rules, path));
        // A submodule is tracked under its name alone.
        if (matchesRule && !includedPaths.has(path) && !includedPaths.has(prefix + entry.name)) ignoredPaths.push(path);
        else if (entry.isDirectory()) await walkDirectory(path, rules, matchesRule);
        else paths.push(path);
      }
    }
  }

  for (const path of listedPaths) includePath(path);
  const unignoredPaths = new Set(includedPaths);
  await walkDirectory(
    "",
    [
      parseRules(
        "",
        SKIPPED_DIRECTORIES.map((name) => `${name}/`),
      ),
    ],
    false,
  );
  return { paths: paths.sort().slice(0, limit), total: paths.length, ignoredPaths: ignoredPaths.sort() };
}

const containsToken = (spans: Span[]): boolean => spans.some(({ start, end }) => end - start >= MIN_TOKEN_LENGTH);

/**
 * Whether a file with `spans` is omitted: a `.env` or key file, or one with a known, distinctive value. So is one with a
 * token, except a test or a template, whose token is usually a sample and is masked instead.
 */
function containsSecret(path: string, text: string, spans: Span[], masker: Masker): boolean {
  if (!spans.length) return false;
  if (["env", "key"].includes(getFileKind(path))) return true;
  if (containsToken(spans) && !isSampleFile(path)) return true;
  return masker
    .findKnownSpans(text)
    .some((span) => masker.secrets.some(({ mask, isMaskedEverywhere }) => isMaskedEverywhere && mask === span.mask));
}

function readContent(root: string, path: string, masker: Masker, cleanHashes: CleanHashes): FileContent {
  try {
    // `path` is from a walk that follows no link, and `readBytes` rejects one that has since replaced a directory.
    const location = { absolute: join(root, path).replace(/\/$/, ""), path };
    assertNotIgnored(root, location.absolute, true);
    const linkStats = lstatSync(location.absolute);
    if (linkStats.isDirectory() && !readdirSync(location.absolute).length)
      return { bytes: Buffer.alloc(0), stats: linkStats };
    if (linkStats.isSymbolicLink()) return { bytes: readlinkSync(location.absolute, "buffer"), stats: linkStats };
    const { bytes, stats, isOversized } = readBytes(location, linkStats);
    if (isOversized) return { skipReason: "large" };
    // Unlike `decodeTextFile`, this keeps the line endings and the byte order mark.
    const isExactText = isUtf8(bytes) && !bytes.includes(0);
    const encoding = isExactText ? UTF8 : analyzeBytes(location, bytes).encoding;
    const text = isExactText ? bytes.toString() : decodeTextFile(path, bytes, encoding ?? "latin1").text;
    const hash = isExactText ? hashChunk(bytes) : undefined;
    // Binary data can resemble a secret by chance, so only known values count in it.
    const spans = encoding && !(hash && cleanHashes.has(hash)) ? masker.findSpans(text) : masker.findKnownSpans(text);
    if (containsSecret(path, text, spans, masker)) return { skipReason: "secret" };
    if (hash && !spans.length) cleanHashes.set(hash, true);
    const passwords = spans.filter(({ start, end }) => !DEFAULT_PASSWORD.test(text.slice(start, end)));
    if (!passwords.length || (isSampleFile(path) && !containsToken(spans))) return { bytes, stats };
    // A short password may be real or a sample, so the file is kept without it, unless that would change other bytes.
    if (!isExactText) return { skipReason: "secret" };
    return { bytes: Buffer.from(replaceSpans(text, passwords)), stats, isMasked: true };
  } catch {
    // One unreadable file must not fail the whole zip.
    return { skipReason: "unreadable" };
  }
}

export function packFiles(
  root: string,
  { paths }: RpcParams["packFiles"],
  masker: Masker,
  cleanHashes: CleanHashes,
  dryRun = false,
): PackedFiles {
  const files: PackedFiles["files"] = [];
  const contents: Buffer[] = [];
  let batchBytes = 0;
  for (const path of paths) {
    const content = readContent(root, path, masker, cleanHashes);
    if ("skipReason" in content) files.push(content);
    else {
      const { bytes, stats, isMasked } = content;
      files.push({ byteLength: dryRun ? 0 : bytes.length, mode: stats.mode, mtimeMs: stats.mtimeMs, isMasked });
      if (!dryRun) contents.push(bytes);
      batchBytes += bytes.length;
    }
    if (batchBytes > MAX_BATCH_BYTES) break;
  }
  return { files, attachment: contents };
}
