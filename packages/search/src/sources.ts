// What the search index needs from the rest of a checkout.
import type { Entry, RunnerApi } from "@glassbox/runner-protocol";
import type { Vector } from "./vectors.ts";

export type SearchRunner = Pick<
  RunnerApi,
  "listIndexableFiles" | "listFilesWithSecrets" | "findCandidateFiles" | "chunkFiles" | "readChunks"
>;

/** A live view of the checkout's files, by encoded path. */
export interface FileSnapshot {
  getVersion(path: string): Entry | null;
  listPaths(): string[];
  countPaths(): number;
  /** Increases with every change. */
  getRevision(): number;
  /** Returns the paths that have changed since `revision`, or undefined if that is too long ago. */
  listChangedPaths(revision: number): string[] | undefined;
}

/** Checkpoints implement this. They already track every change, so the index needs no watcher of its own. */
export interface SnapshotSource {
  getSnapshot(): Promise<FileSnapshot>;
  /** Brings the snapshot up to date first. */
  sync(): Promise<FileSnapshot>;
}

export interface Embedder {
  /** Vectors are compared only with vectors that have the same `modelId`. */
  modelId: string;
  /** Whether the model runs in this process and has a fixed vector for each word. */
  isStatic?: boolean;
  /** Returns one vector for each text. */
  embedTexts(texts: string[]): Promise<Vector[]>;
}
