import { type BaseMessage, type ContentBlock, HumanMessage } from "langchain";
import { type HistoryEntry, markImageRejected } from "../state/history.ts";
import type { ImageOmissions } from "../state/image-omissions.ts";
import type { TurnLog } from "../turn-log.ts";

type ImageLoader = (id: string) => Promise<string | undefined>;

/** The returned loader reads a stored image as a data URL, and caches it. */
export function createImageLoader(log: TurnLog): ImageLoader {
  const urlsById = new Map<string, Promise<string | undefined>>();
  return (id) =>
    urlsById.getOrInsertComputed(id, async () => {
      const image = await log.getImage(id);
      return image && `data:${image.mediaType};base64,${image.base64}`;
    });
}

/** Returns the messages of `entries`. A tool result can hold only text, so images follow the results in a user message. */
export async function buildMessages(
  entries: HistoryEntry[],
  loadImageUrl: ImageLoader,
  omissions: Pick<ImageOmissions, "isOmitted">,
): Promise<BaseMessage[]> {
  const messages: BaseMessage[] = [];
  const imageBlocks: ContentBlock[] = [];
  for (const [index, { message, images = [] }] of entries.entries()) {
    messages.push(images.some(({ id }) => omissions.isOmitted(id)) ? markImageRejected(message) : message);
    for (const { id, label } of images) {
      const url = !omissions.isOmitted(id) && (await loadImageUrl(id));
      if (url) imageBlocks.push({ type: "text", text: `[${label}]` }, { type: "image_url", image_url: { url } });
    }
    if (imageBlocks.length && entries[index + 1]?.message.type !== "tool")
      messages.push(new HumanMessage({ content: imageBlocks.splice(0) }));
  }
  return messages;
}
