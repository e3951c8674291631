import { getActiveEvents, type RestoreResult, type StoredEvent } from "@glassbox/protocol";
import type { DeclaredWrites, Head, Heads } from "@glassbox/runner-protocol";
import type { ChangeSet, Version } from "./changes.ts";
import type { RecordRow } from "./database.ts";
import type { SkippedPath } from "./restore-plan.ts";

/** The position of a step or a restore in a chat's event log. */
export interface StepRef {
  chatId: string;
  turnId: string | null;
  seq: number;
}

/** A change of one repository's HEAD during a step. */
export interface HeadMove {
  directory: string;
  before: Head;
  after: Head;
  /** False if the step could not write to `.git`, so that a user moved HEAD. */
  isOwn: boolean;
  /**
   * Whether the step moved a branch together with its files, as a merge, pull or reset does. False for a commit, whose
   * changes to files are its hooks'. Undefined if that is not known.
   */
  isCheckout?: boolean;
}

/** A move of the branch `ref` from one commit to another. */
export interface BranchMove {
  ref: string;
  before: string;
  after: string;
}

/** The changes that one step or one restore made. */
export interface ChangeRecord extends StepRef {
  id: string;
  /** A `command` record can contain what a user changed while the command ran, marked as `ambiguous`. */
  source: "tool" | "command" | "restore";
  changes: ChangeSet;
  /** The last time at which the step was known to be running. */
  aliveAt: number;
  /** Absent in a record that 0.1.0 wrote, as are the optional fields below. */
  startedAt?: number;
  /** The repositories' heads when the step started. */
  heads?: Heads;
  headMoves?: HeadMove[];
  /** For a restore, the branches that it reset, by the directory of their repository. */
  branchMoves?: [directory: string, move: BranchMove][];
  /** Kept only while the step is running, for recovery. */
  writes?: DeclaredWrites;
  /** When a command ended, if no `stat` of every file followed it. A later scan may then find more of its changes. */
  unscannedUntil?: number;
  /** The output directories in which a command may have deleted more than `changes` has. */
  partialDirectories?: string[];
  /** The renames that a file tool reported, and those of a command that only similar content reveals. */
  moves?: [from: string, to: string][];
  /** What changed outside any step while a process that this step started was running. */
  backgroundChanges?: ChangeSet;
  /** For a restore of steps that switched branches: the branch that they started on. */
  branch?: RestoreResult["branch"];
  /** For a restore, the paths that it did not revert. */
  skipped?: Map<string, SkippedPath>;
  /** For a restore, the files that it reverted although their changes were `isInferred`. It is not stored. */
  inferredPaths?: string[];
}

type StoredChanges = [
  path: string,
  change: { before: Version; after: Version; unsure?: boolean; isInferred?: boolean },
][];

/** The stored format of `RecordRow.body`. */
interface RecordBody
  extends Pick<
    ChangeRecord,
    | "aliveAt"
    | "startedAt"
    | "heads"
    | "headMoves"
    | "branchMoves"
    | "writes"
    | "unscannedUntil"
    | "partialDirectories"
    | "moves"
    | "branch"
  > {
  by: ChangeRecord["source"];
  changes: StoredChanges;
  backgroundChanges?: StoredChanges;
  left?: [path: string, skipped: SkippedPath][];
}

const serializeChanges = (changes: ChangeSet): StoredChanges =>
  [...changes].map(([path, { before, after, ambiguous, isInferred }]) => [
    path,
    { before, after, unsure: ambiguous, isInferred },
  ]);

const deserializeChanges = (changes: StoredChanges): ChangeSet =>
  new Map(changes.map(([path, { unsure, ...change }]) => [path, { ...change, ambiguous: unsure }]));

export function serializeRecord(record: ChangeRecord, isOpen: boolean): RecordRow {
  const { id, chatId, turnId, seq, source, changes, backgroundChanges, skipped, ...fields } = record;
  const body: RecordBody = {
    by: source,
    ...fields,
    writes: isOpen ? record.writes : undefined,
    changes: serializeChanges(changes),
    backgroundChanges: backgroundChanges && serializeChanges(backgroundChanges),
    left: skipped && [...skipped],
  };
  return {
    id,
    chat_id: chatId,
    turn_id: turnId,
    seq,
    open_by: isOpen ? process.pid : null,
    body: JSON.stringify(body),
  };
}

export function deserializeRecord({ id, chat_id: chatId, turn_id: turnId, seq, body }: RecordRow): ChangeRecord {
  const { by, changes, backgroundChanges, left, ...fields }: RecordBody = JSON.parse(body);
  return {
    ...fields,
    id,
    chatId,
    turnId,
    seq,
    source: by,
    changes: deserializeChanges(changes),
    backgroundChanges: backgroundChanges && deserializeChanges(backgroundChanges),
    skipped: left && new Map(left),
  };
}

/** Returns the records of `turnId` whose steps have not been rewound, or all of `records` if `turnId` is omitted. */
export function selectTurnRecords(
  records: ChangeRecord[],
  events: readonly StoredEvent[],
  turnId?: string,
): ChangeRecord[] {
  if (!turnId) return records;
  const activeSeqs = new Set(getActiveEvents(events).map(({ seq }) => seq));
  return records.filter((record) => record.turnId === turnId && activeSeqs.has(record.seq));
}
