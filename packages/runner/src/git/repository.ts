// Reads and writes a repository's objects and index with git's plumbing. Git's input and output are handled as latin1,
// so paths stay encoded as by `encodePath`.
import { spawn } from "node:child_process";
import { hash } from "node:crypto";
import { once } from "node:events";
import { cpSync, existsSync } from "node:fs";
import { resolve } from "node:path";
import { buffer, text } from "node:stream/consumers";
import { AppError } from "@glassbox/protocol";
import { decodePath, type GitContext } from "@glassbox/runner-protocol";

export interface GitEntry {
  mode: string;
  oid: string;
}

/** Entries by their path relative to the workspace. Null removes a path. */
export type EntryUpdates = [path: string, entry: GitEntry | null][];

interface RunOptions {
  input?: string;
  indexFile?: string;
  /** Also accepts exit code 1, with which some subcommands report that nothing matched. */
  allowNoMatch?: boolean;
}

export interface Repository {
  root: string;
  /** The workspace's path in the repository, with a trailing slash, or "" at its root. */
  prefix: string;
  /** Undefined before the first commit. */
  head: string | undefined;
  /** Returns git's standard output. */
  run(args: string[], options?: RunOptions): Promise<string>;
  /** Both return the entries below the workspace, by their path relative to it. */
  readHeadEntries(): Promise<Map<string, GitEntry>>;
  readIndexEntries(): Promise<Map<string, GitEntry>>;
  readBlob(oid: string): Promise<string>;
  /** Returns the size of each blob, or 0 if it does not exist. */
  readBlobSizes(oids: string[]): Promise<number[]>;
  /** Returns the content of each blob that exists, by its id. */
  readBlobs(oids: string[]): Promise<Map<string, string>>;
  computeBlobId(content: string): string;
  /** Updates `indexFile`, by default the repository's index. */
  updateIndex(updates: EntryUpdates, indexFile?: string): Promise<void>;
  writeBlobs(contents: string[]): Promise<void>;
}

export const splitRecords = (output: string): string[] => output.split("\0").slice(0, -1);

export const isSameEntry = (a: GitEntry | null | undefined, b: GitEntry | null | undefined): boolean =>
  a?.oid === b?.oid && a?.mode === b?.mode;

export const SUBMODULE_MODE = "160000";

export const hashBlob = (objectFormat: string, content: string): string =>
  hash(objectFormat, Buffer.from(`blob ${content.length}\0${content}`, "latin1"));

const toLines = (items: string[]): string => items.map((item) => `${item}\n`).join("");

/** Creates `indexFile` with the entries of the repository's index. */
export async function copyIndex({ root, run }: Repository, indexFile: string): Promise<void> {
  const indexPath = resolve(root, decodePath((await run(["rev-parse", "--git-path", "index"])).slice(0, -1)));
  // A copy keeps the cached stat data, without which git would hash every file. That depends on its mtime.
  if (existsSync(indexPath)) cpSync(indexPath, indexFile, { preserveTimestamps: true, dereference: true });
  else await run(["read-tree", "--empty"], { indexFile });
}

export async function openRepository(root: string, { options, env }: GitContext): Promise<Repository> {
  async function runGit(args: string[], { input = "", indexFile, allowNoMatch }: RunOptions = {}): Promise<string> {
    const child = spawn("git", [...options, ...args], {
      cwd: root,
      env: { ...process.env, ...env, ...(indexFile && { GIT_INDEX_FILE: indexFile }) },
    });
    // A write fails only if git has exited, which its exit code reports.
    child.stdin.on("error", () => {}).end(input, "latin1");
    const [stdout, stderr] = await Promise.all([buffer(child.stdout), text(child.stderr), once(child, "close")]);
    if (child.exitCode === 0 || (allowNoMatch && child.exitCode === 1)) return stdout.toString("latin1");
    throw new AppError("git_command_failed", { subcommand: args[0] ?? "", output: stderr.trim() });
  }

  /** `recordPattern` captures the mode, the object id and the path. */
  async function readEntries(args: string[], recordPattern: RegExp): Promise<Map<string, GitEntry>> {
    const matches = (await runGit(args)).matchAll(recordPattern);
    return new Map(matches.map(([, mode = "", oid = "", path = ""]) => [path, { mode, oid }]));
  }

  const [objectFormat, prefix, head] = (
    await Promise.all([
      runGit(["rev-parse", "--show-object-format"]),
      runGit(["rev-parse", "--show-prefix"]),
      runGit(["rev-parse", "--verify", "--quiet", "HEAD"], { allowNoMatch: true }),
    ])
  ).map((output) => output.slice(0, -1)) as [string, string, string];
  const computeBlobId = (content: string): string => hashBlob(objectFormat, content);
  const removal = { mode: "0", oid: "0".repeat(computeBlobId("").length) };

  return {
    root,
    prefix,
    head: head || undefined,
    run: runGit,
    computeBlobId,
    readHeadEntries: async () =>
      head ? readEntries(["ls-tree", "-r", "-z", head], /(\d+) \w+ (\w+)\t([^\0]+)\0/g) : new Map(),
    readIndexEntries: () => readEntries(["ls-files", "--stage", "-z"], /(\d+) (\w+) \d\t([^\0]+)\0/g),
    readBlob: (oid) => runGit(["cat-file", "blob", oid]),

    async readBlobSizes(oids) {
      const output = await runGit(["cat-file", "--batch-check=%(objectsize)"], { input: toLines(oids) });
      return output.split("\n", oids.length).map((line) => (/^\d+$/.test(line) ? Number(line) : 0));
    },

    async readBlobs(oids) {
      const output = await runGit(["cat-file", "--batch=%(objectsize)"], { input: toLines(oids) });
      const contents = new Map<string, string>();
      let offset = 0;
      for (const oid of oids) {
        const header = output.slice(offset, output.indexOf("\n", offset));
        offset += header.length + 1;
        if (header.endsWith("missing")) continue;
        contents.set(oid, output.slice(offset, offset + Number(header)));
        offset += Number(header) + 1;
      }
      return contents;
    },

    async updateIndex(updates, indexFile) {
      // Removals come first, so that a file can replace a directory.
      const records = updates
        .toSorted(([, a], [, b]) => Number(a !== null) - Number(b !== null))
        .map(([path, entry]) => `${(entry ?? removal).mode} ${(entry ?? removal).oid}\t${prefix}${path}\0`);
      if (records.length) await runGit(["update-index", "-z", "--index-info"], { input: records.join(""), indexFile });
    },

    async writeBlobs(contents) {
      const input = contents.map((content) => `blob\ndata ${content.length}\n${content}\n`).join("");
      if (input) await runGit(["fast-import", "--quiet"], { input });
    },
  };
}
