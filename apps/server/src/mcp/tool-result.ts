// Converts the content of tool results, resources and prompts to the text and images that a model accepts.
import { isDeepStrictEqual } from "node:util";
import type { ExternalTool } from "@glassbox/agent";
import type { Image } from "@glassbox/protocol";
import { tryOrDefault } from "@glassbox/system";
import type { CallToolResult, ContentBlock } from "@modelcontextprotocol/client";

const SUPPORTED_IMAGE_TYPE_PATTERN = /^image\/(png|jpeg|gif|webp)$/;
const TEXT_TYPE_PATTERN = /^text\/|[/+](json|xml|yaml)\b/;
const MAX_IMAGE_BASE64_LENGTH = 5e6;
const MAX_IMAGE_COUNT = 10;

export type ExternalToolResult = Awaited<ReturnType<ExternalTool["call"]>>;

/** In the text, a placeholder stands for each image, and for each block that a model cannot read. */
export function convertContent(blocks: ContentBlock[]): { text: string; images: Image[] } {
  const images: Image[] = [];

  function formatBinary(base64: string, mediaType = "binary data"): string {
    if (TEXT_TYPE_PATTERN.test(mediaType)) return Buffer.from(base64, "base64").toString();
    if (!SUPPORTED_IMAGE_TYPE_PATTERN.test(mediaType) || !base64) return `[${mediaType}, omitted: unsupported]`;
    if (base64.length >= MAX_IMAGE_BASE64_LENGTH) return `[${mediaType}, omitted: too large]`;
    if (images.length === MAX_IMAGE_COUNT) return `[${mediaType}, omitted: more than ${MAX_IMAGE_COUNT} images]`;
    return `[image ${images.push({ mediaType, base64 })}]`;
  }

  function formatBlock(block: ContentBlock): string {
    switch (block.type) {
      case "text":
        return block.text;
      case "resource": {
        const { resource } = block;
        const text = "text" in resource ? resource.text : formatBinary(resource.blob, resource.mimeType);
        return `[resource ${resource.uri}]\n${text}`;
      }
      case "resource_link": {
        const { uri, name, title, description, mimeType } = block;
        return `[resource_link ${uri}] ${[name, title, description, mimeType].filter(Boolean).join("; ")}`;
      }
      default:
        return formatBinary(block.data, block.mimeType);
    }
  }

  return { text: blocks.map(formatBlock).join("\n"), images };
}

/** Structured content is appended, unless a text block already has it as JSON. */
export function convertToolResult({ content, structuredContent, isError }: CallToolResult): ExternalToolResult {
  const isRedundant =
    structuredContent === undefined ||
    content.some(
      (block) =>
        block.type === "text" &&
        isDeepStrictEqual(
          tryOrDefault(() => JSON.parse(block.text)),
          structuredContent,
        ),
    );
  const blocks = isRedundant
    ? content
    : [...content, { type: "text", text: JSON.stringify(structuredContent) } as const];
  return { ...convertContent(blocks), failed: isError === true };
}
