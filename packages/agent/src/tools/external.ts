import { AppError, type Image } from "@glassbox/protocol";
import type { SandboxClient } from "@glassbox/runner-protocol";
import { z } from "zod";
import { type AskUser, defineTool, type Tool, type ToolContext, type ToolInput, type ToolResult } from "./tool.ts";

const MAX_RESULT_LENGTH = 30_000;

/** A tool that the owner has configured: one of an MCP server's, or web search. */
export interface ExternalTool {
  name: string;
  /** The name of its server, which an approver is shown. */
  server: string;
  description: string;
  /** A JSON Schema. */
  parameters: object;
  /** Its calls have no side effects, and need no approval. */
  readOnly: boolean;
  /** All calls of one turn have the same `signal`. `input` can have null values and raw JSON numbers. */
  call(
    input: ToolInput,
    signal?: AbortSignal,
    askUser?: AskUser,
  ): Promise<{ text: string; images?: Image[]; failed?: boolean }>;
}

interface ExternalToolDependencies {
  workspace: Pick<SandboxClient, "maskTexts">;
  saveImage(image: Image): Promise<string>;
}

/** The tool's own server validates the input. */
const inputSchema = z.looseObject({});

export function createExternalTool(
  externalTool: ExternalTool,
  { workspace, saveImage }: ExternalToolDependencies,
): Tool {
  const { name, server, description, parameters, readOnly } = externalTool;

  async function callTool(input: ToolInput, { signal, askUser }: ToolContext): Promise<ToolResult> {
    const { text: rawText, images = [], failed } = await externalTool.call(input, signal, askUser);
    // Masks more than is kept, so that truncation cannot expose the start of a secret.
    const [maskedText = ""] = await workspace.maskTexts(
      { texts: [rawText.slice(0, 2 * MAX_RESULT_LENGTH)] },
      { signal },
    );
    const notice = maskedText.length > MAX_RESULT_LENGTH ? "\n[The rest is omitted. Ask for less.]" : "";
    const text = maskedText.slice(0, MAX_RESULT_LENGTH).toWellFormed() + notice;
    if (failed) throw new AppError("external_tool_failed", { output: text });
    const [imageId, ...extraImageIds] = await Array.fromAsync(images, (image) => saveImage(image));
    return {
      text: text || "It returned no text.",
      details: { kind: "outside", imageId, extraImageIds: extraImageIds.length ? extraImageIds : undefined },
    };
  }

  return defineTool({
    name,
    description,
    inputSchema,
    parameters: { ...parameters },
    keepsRawArguments: true,
    concurrency: readOnly ? "parallel" : "exclusive",
    checkpoint: readOnly ? "none" : "command",
    prepare: (input, context) => ({
      permission: readOnly
        ? { kind: "read" }
        : { kind: "extension", server, program: `${name} ${JSON.stringify(input, null, 2)}` },
      execute: () => callTool(input, context),
    }),
  });
}
