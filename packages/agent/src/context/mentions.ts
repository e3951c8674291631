// Loads the small files that a message mentions with @, which saves the request in which the model would read them.
import { type ContextItem, DOCUMENT_ERRORS, isAppError, splitCodeBlocks } from "@glassbox/protocol";
import type { FileOperations, RpcResult } from "@glassbox/runner-protocol";

const MAX_MENTION_COUNT = 10;
const MAX_FILE_LENGTH = 12_000;
const MAX_TOTAL_LENGTH = 24_000;
const MAX_NOTE_LENGTH = 100;

type TextPage = Extract<RpcResult<"readFile">, { kind: "page" }>;

/** The @ of an email address is not a mention. A path with spaces is quoted. */
const MENTION = /(?<![\w.-])@(?:"([^"\n]+)"|([^\s@"`，。；：！？、）]+))/g;

/**
 * Returns the paths that each mention can stand for, since punctuation or Chinese text can follow without a space.
 * A code block, which can quote a previewed page, has no mentions.
 */
export function listMentions(messages: string[]): string[][] {
  return messages
    .flatMap((text) => splitCodeBlocks(text).filter((_, index) => index % 2 === 0))
    .flatMap((text) => [...text.matchAll(MENTION)])
    .map(([, quoted, word = ""]) =>
      quoted ? [quoted] : [...new Set([word, word.replace(/(?<=\.\w{1,10})\W[^./]{0,200}\.*$|[.,;:!?)]{1,5}$/, "")])],
    )
    .slice(0, MAX_MENTION_COUNT);
}

/** Returns the lines of a document that fit, and how to read the rest. */
function createDocumentItem({ path, lines, more, truncatedLines, version }: TextPage): ContextItem {
  let length = 0;
  const includedLines = lines.filter((line) => {
    length += line.length + 1;
    return length <= MAX_FILE_LENGTH - MAX_NOTE_LENGTH;
  });
  const isComplete = !more && !truncatedLines.length && includedLines.length === lines.length;
  const note = isComplete
    ? []
    : [`[This is only the start. Continue with read_file, offset=${includedLines.length + 1}.]`];
  return {
    kind: "file",
    name: path,
    text: [...includedLines, ...note].join("\n"),
    version: isComplete ? version : undefined,
  };
}

/**
 * Returns undefined unless `path` is a document, or a text file that is small and can be sent complete and in a certain
 * encoding. For a document that cannot be read, the item has the reason.
 */
async function loadFile(files: Pick<FileOperations, "readFile">, path: string): Promise<ContextItem | undefined> {
  const content = await files.readFile({ path }).catch((error: unknown) => {
    if (!isAppError(error)) throw error;
    return error;
  });
  if (content instanceof Error)
    return content.code in DOCUMENT_ERRORS
      ? { kind: "file", name: path, text: `Error: ${content.message}` }
      : undefined;
  if (content.kind === "page" && content.format) return createDocumentItem(content);
  if (content.kind !== "page" || content.more || content.truncatedLines.length || content.possibleEncodings)
    return undefined;
  const text = content.lines.join("\n");
  return text && text.length <= MAX_FILE_LENGTH
    ? { kind: "file", name: content.path, text, version: content.version }
    : undefined;
}

export async function loadMentionedFiles(
  files: Pick<FileOperations, "readFile">,
  messages: string[],
): Promise<ContextItem[]> {
  const itemsByPath = new Map<string, ContextItem>();
  let remainingLength = MAX_TOTAL_LENGTH;
  for (const candidates of listMentions(messages)) {
    let item: ContextItem | undefined;
    for (const path of candidates) item ??= path ? await loadFile(files, path) : undefined;
    if (!item || itemsByPath.has(item.name) || item.text.length > remainingLength) continue;
    itemsByPath.set(item.name, item);
    remainingLength -= item.text.length;
  }
  return [...itemsByPath.values()];
}
