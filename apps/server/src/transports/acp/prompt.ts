// Translates the content of an editor's prompt to a message.
import { basename, relative } from "node:path";
import { fileURLToPath } from "node:url";
import type { ContentBlock } from "@agentclientprotocol/sdk";
import { formatCodeBlock, type MessageInput } from "@glassbox/protocol";
import { isWithin, resolveRealPath, tryOrDefault } from "@glassbox/system";

type ImageInput = NonNullable<MessageInput["images"]>[number];

/** Saves an attachment in the workspace, and returns its path. */
type UploadFile = (file: { path: string; base64: string }) => Promise<string | undefined>;

/** Returns the path within `root` of a file URI, or undefined for any other URI. */
function findWorkspacePath(uri: string, root: string): string | undefined {
  const path = tryOrDefault(() => resolveRealPath(fileURLToPath(uri)));
  return path && isWithin(root, path) ? relative(root, path) || "." : undefined;
}

async function formatBlock(block: ContentBlock, root: string, uploadFile: UploadFile): Promise<string> {
  if (block.type === "text") return block.text;
  if (block.type !== "resource_link" && block.type !== "resource") return "";
  const resource = block.type === "resource" ? block.resource : block;
  const path = findWorkspacePath(resource.uri, root);
  if ("text" in resource) {
    // The editor's text can be a selection, whose lines are in the fragment, or have unsaved changes.
    const name = path ? path + (URL.parse(resource.uri)?.hash ?? "") : resource.uri;
    return `\n${name}:\n${formatCodeBlock(resource.text)}\n`;
  }
  if (path) return ` @"${path}" `;
  if (!("blob" in resource)) return ` ${resource.uri} `;
  const name = basename(tryOrDefault(() => fileURLToPath(resource.uri)) ?? resource.uri);
  return ` @"${await uploadFile({ path: `attachments/${name}`, base64: resource.blob })}" `;
}

export async function buildMessage(
  blocks: ContentBlock[],
  root: string,
  uploadFile: UploadFile,
): Promise<Pick<MessageInput, "text" | "images">> {
  const parts = await Array.fromAsync(blocks, (block) => formatBlock(block, root, uploadFile));
  const images = blocks
    .filter((block) => block.type === "image")
    // The command validates the type.
    .map(({ mimeType, data }) => ({ mediaType: mimeType as ImageInput["mediaType"], base64: data }));
  return { text: parts.join("").trim() || (images.length ? "See the image." : ""), images };
}
