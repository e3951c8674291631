import { z } from "zod";
import { ErrorInfo } from "../errors/info.ts";
import { CheckResult } from "./checks.ts";

/** A name or value as the model wrote it, and as Glassbox read it. Without `to`, the argument has no effect. */
const Normalization = z.object({ from: z.string(), to: z.string().optional() });
export type Normalization = z.infer<typeof Normalization>;

export const ToolCall = z.object({
  id: z.string(),
  name: z.string(),
  /** The JSON text, as the model sent it unless there are `normalizations`. Later requests repeat it byte for byte. */
  arguments: z.string(),
  /** Set if `arguments` is not a complete JSON object. Such a call is never executed. */
  fault: z.enum(["cut", "malformed"]).optional(),
  /** The markup from which the call was recovered, if the model wrote it as text. */
  textFormat: z.string().optional(),
  normalizations: z.array(Normalization).optional(),
  /** Provider metadata that must be sent back with the call. */
  echo: z.record(z.string(), z.unknown()).optional(),
});
export type ToolCall = z.infer<typeof ToolCall>;

/** Token counts. `input` includes `cached` and `cacheWritten`. */
export const TokenUsage = z.object({
  input: z.number(),
  cached: z.number(),
  cacheWritten: z.number().optional(),
  output: z.number(),
});
export type TokenUsage = z.infer<typeof TokenUsage>;

/** A `failed` step completed with an error. A `denied`, `stopped` or `interrupted` step did not complete. */
export const StepOutcome = z.enum(["done", "failed", "denied", "stopped", "interrupted"]);
export type StepOutcome = z.infer<typeof StepOutcome>;

const Hunk = z.object({ oldStart: z.number(), newStart: z.number(), lines: z.array(z.string()) });
export type Hunk = z.infer<typeof Hunk>;

export const FileChange = z.object({
  path: z.string(),
  kind: z.enum(["created", "changed", "moved", "deleted"]),
  from: z.string().optional(),
  /** The version that was edited. Absent if the model supplied the entire content. */
  base: z.string().optional(),
  version: z.string().optional(),
  added: z.number(),
  removed: z.number(),
  hunks: z.array(Hunk),
  /** `hunks` is truncated. */
  cut: z.boolean(),
});
export type FileChange = z.infer<typeof FileChange>;

export const FileMatches = z.object({
  path: z.string(),
  /** `start` and `end` are the offsets of the match in `text`. A context line only surrounds a match. */
  hits: z.array(
    z.object({
      line: z.number(),
      text: z.string(),
      start: z.number(),
      end: z.number(),
      isContext: z.boolean().optional(),
    }),
  ),
  more: z.boolean(),
});
export type FileMatches = z.infer<typeof FileMatches>;

export const countMatches = (files: FileMatches[]): number =>
  files.flatMap(({ hits }) => hits).filter(({ isContext }) => !isContext).length;

const CodeChunk = z.object({ line: z.int(), endLine: z.int(), name: z.string() });
/** A file's highest-ranked chunk with some of its lines, and its other matching chunks. */
const CodeSearchResult = CodeChunk.extend({
  path: z.string(),
  rows: z.array(z.object({ line: z.int(), text: z.string() })),
  others: z.array(CodeChunk),
});
export type CodeSearchResult = z.infer<typeof CodeSearchResult>;

/** An access that the sandbox denied to a command. */
const SandboxViolation = z.object({
  kind: z.enum(["host", "port", "folder", "writable-folder", "registry", "git", "network", "private"]),
  value: z.string(),
  /** The sandbox is a pod, and the server runs no command outside it. */
  isRemote: z.literal(true).optional(),
});
export type SandboxViolation = z.infer<typeof SandboxViolation>;

export interface Image {
  mediaType: string;
  base64: string;
}

/** Something that happened in a page of the agent's browser. `dialog` is an accepted one; `result` is of `evaluate`. */
export const PageNote = z.object({
  kind: z.enum(["error", "warning", "request", "dialog", "dismissedDialog", "download", "result"]),
  text: z.string(),
});
export type PageNote = z.infer<typeof PageNote>;

/** The data for rendering a step, in addition to the text that the model received. */
export const StepDetails = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("page"),
    path: z.string(),
    version: z.string().optional(),
    firstLine: z.number(),
    /** The number of file lines that follow the first line of the step's text. */
    lineCount: z.number(),
    totalLines: z.number().optional(),
    /** At least one line is truncated. */
    cut: z.boolean(),
  }),
  /** The image is stored separately from the log, under `id`. */
  z.object({ kind: z.literal("image"), path: z.string(), id: z.string(), width: z.number(), height: z.number() }),
  z.object({ kind: z.literal("found"), found: z.array(CodeSearchResult) }),
  /** Content from outside the workspace, rendered as Markdown. The model also receives the images. */
  z.object({
    kind: z.literal("outside"),
    imageId: z.string().optional(),
    /** The images after the first. */
    extraImageIds: z.array(z.string()).optional(),
    /** The tools that `search_tools` loaded. */
    toolNames: z.array(z.string()).optional(),
  }),
  z.object({ kind: z.literal("hits"), files: z.array(FileMatches), more: z.boolean() }),
  z.object({ kind: z.literal("changes"), files: z.array(FileChange) }),
  z.object({
    kind: z.literal("checks"),
    /** The directory that the call specified, if any. */
    folder: z.string().optional(),
    /** The call selected some kinds or files, so it does not replace the check at the end of the turn. */
    isPartial: z.boolean().optional(),
    checks: z.array(CheckResult),
    blocked: z.array(SandboxViolation).optional(),
  }),
  z.object({
    kind: z.literal("scaffold"),
    files: z.array(z.object({ path: z.string(), version: z.string().optional() })),
    blocked: z.array(SandboxViolation).optional(),
  }),
  z.object({
    kind: z.literal("visit"),
    url: z.string(),
    /** The id of the screenshot, which is stored separately from the log. */
    imageId: z.string().optional(),
    /** The model also receives the screenshot. */
    shown: z.boolean().optional(),
    notes: z.array(PageNote),
    blocked: z.array(SandboxViolation).optional(),
  }),
  z.object({ kind: z.literal("listing"), paths: z.array(z.string()), total: z.number() }),
  z.object({
    kind: z.literal("command"),
    exitCode: z.number().nullable(),
    /** The output with its ANSI colours. Absent if it equals the step's text after the first line. */
    output: z.string().optional(),
    /** The id of the background process, if the command is still running. */
    processId: z.string().optional(),
    /** The lines that Glassbox added to the output, for translation. */
    notices: z.array(ErrorInfo).optional(),
    blocked: z.array(SandboxViolation).optional(),
  }),
]);
export type StepDetails = z.infer<typeof StepDetails>;
