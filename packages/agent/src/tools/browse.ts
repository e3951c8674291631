import { AppError, type Image, isPageError, type PageNote } from "@glassbox/protocol";
import type { BrowseResult } from "@glassbox/runner-protocol";
import { z } from "zod";
import { type CommandDependencies, createExecution } from "./command-execution.ts";
import { createErrorResult, defineTool, type Tool, type ToolResult } from "./tool.ts";

/** Shared equally by all the snapshots of one call. */
const MAX_SNAPSHOT_TEXT_LENGTH = 16_000;
/** Shared equally by the downloads and the results of `evaluate`. */
const MAX_VALUE_TEXT_LENGTH = 8000;
const NOTE_LABELS: Record<PageNote["kind"], string> = {
  error: "Console error",
  warning: "Warning",
  request: "Failed request",
  dialog: "Accepted",
  dismissedDialog: "Dismissed",
  download: "Download",
  result: "Result",
};

interface BrowseDependencies extends CommandDependencies {
  saveImage(image: Image): Promise<string>;
}

const target = z.string().min(1).max(1000);
const actionSchema = z
  .strictObject({
    click: target,
    double_click: target,
    hover: target,
    fill: target.describe("A field or select"),
    with: z.coerce.string().max(10_000).describe("The text for fill"),
    press: target.describe("A key, such as Enter"),
    wait_for: target,
    open: target.describe("A path to load or reload. Storage is kept"),
    read: z.boolean().describe("Return the text here too"),
    upload: z.preprocess((paths) => [paths].flat(), z.array(target).min(1).max(10)).describe("With click"),
    dismiss: z.boolean().describe("Its dialog"),
    viewport: z.array(z.number().min(100).max(4000).transform(Math.round)).min(2).max(2).describe("Width, height"),
    evaluate: z.string().min(1).max(10_000).describe("JS"),
  })
  .partial()
  .refine((action) => (action.fill === undefined) === (action.with === undefined), "argument_fill_unpaired");

function omitNullFields(action: unknown): unknown {
  if (!action || typeof action !== "object") return action;
  return Object.fromEntries(Object.entries(action).filter(([, value]) => value !== null));
}

const inputSchema = z.object({
  url: z.string().min(1).max(4000).describe("A full URL, or a path on the running server"),
  steps: z.array(z.preprocess(omitNullFields, actionSchema)).max(60).optional(),
  look: z.boolean().optional().describe("Also show you a screenshot of the end"),
});

function formatBrowseResult({ url, title, snapshots, notes, failedAction, blocked }: BrowseResult): string {
  const maxLength = Math.floor(MAX_SNAPSHOT_TEXT_LENGTH / snapshots.length);
  const finalHeading = `[${url}${title ? `, titled ${JSON.stringify(title)}` : ""}]`;
  return [
    ...snapshots.flatMap(({ after, text }, index) => [
      index < snapshots.length - 1 ? `[After step ${after}]` : finalHeading,
      text.length > maxLength ? `${text.slice(0, maxLength)}\n[The rest is omitted.]` : text || "[The page is blank.]",
    ]),
    ...notes.map(({ kind, text }) => `${NOTE_LABELS[kind]}: ${text}`),
    ...(failedAction || notes.some(isPageError) ? [] : ["No console errors or failed requests."]),
    ...blocked.map(
      ({ value }) => `[${value} is not an allowed host. Use a package or a local file, or tell the user.]`,
    ),
  ].join("\n");
}

const isValueNote = ({ kind }: PageNote): boolean => kind === "download" || kind === "result";

function truncateValueNotes(notes: PageNote[]): PageNote[] {
  const maxLength = Math.floor(MAX_VALUE_TEXT_LENGTH / notes.filter(isValueNote).length);
  return notes.map((note) =>
    isValueNote(note) && note.text.length > maxLength
      ? { ...note, text: `${note.text.slice(0, maxLength).toWellFormed()}\n[The rest is omitted.]` }
      : note,
  );
}

/** The browser runs outside the runner, so every text that it returns is masked here. */
async function createBrowseResult(
  { workspace, saveImage }: BrowseDependencies,
  result: BrowseResult,
  showsScreenshot: boolean | undefined,
  signal: AbortSignal,
): Promise<ToolResult> {
  const { screenshot, failedAction, blocked } = result;
  // Notes are masked before they are truncated, which could leave an unrecognizable part of a secret.
  const noteTexts = await workspace.maskTexts({ texts: result.notes.map(({ text }) => text) }, { signal });
  const notes = truncateValueNotes(result.notes.map(({ kind }, index) => ({ kind, text: noteTexts[index] ?? "" })));
  const texts = [formatBrowseResult({ ...result, notes }), result.url, failedAction?.reason ?? ""];
  const [text = "", url = "", reason = ""] = await workspace.maskTexts({ texts }, { signal });
  const failure =
    failedAction && createErrorResult(new AppError("browse_step_failed", { step: failedAction.step, reason }));
  return {
    ...failure,
    text: [failure?.text, text].filter(Boolean).join("\n"),
    details: {
      kind: "visit",
      url,
      imageId: screenshot && (await saveImage({ mediaType: "image/jpeg", base64: screenshot })),
      shown: showsScreenshot,
      notes,
      blocked: blocked.length ? blocked : undefined,
    },
  };
}

export function createBrowseTool(dependencies: BrowseDependencies): Tool {
  return defineTool({
    name: "browse",
    description:
      "Open a page with empty storage, take steps in it, and return its accessibility tree, console errors and failed requests. Waits for a server that is starting. Name an element by its text, label or placeholder (exact names and controls win, then the first), or as css=SELECTOR.",
    inputSchema,
    concurrency: "exclusive",
    checkpoint: "command",
    preservesCode: true,
    prepare: ({ url, steps = [], look }, context) => ({
      permission: { kind: "browse", program: [url, ...steps.map((step) => JSON.stringify(step))].join("\n") },
      async execute() {
        const { options, signal } = createExecution(dependencies, context);
        const result = await dependencies.workspace.browsePage({ url, steps }, options);
        return createBrowseResult(dependencies, result, look, signal);
      },
    }),
  });
}
