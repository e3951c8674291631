// Syntax checks of the markup in Vue and Svelte components.
import type { LineError } from "./author-state.ts";

const CODE_BLOCK = /(<(script|style)\b(?:[^>"]|"[^"]*")*>)(.*?)(<\/\2>)/gs;

/** Scripts are checked separately, and a style can be in any language. Line numbers do not change. */
const removeCode = (text: string): string =>
  text.replace(CODE_BLOCK, (_, startTag, _name, code: string, endTag) => startTag + code.replace(/.+/g, "") + endTag);

async function findVueError(text: string): Promise<LineError | undefined> {
  const { parse } = await import("@vue/compiler-dom");
  const errors: LineError[] = [];
  parse(text, {
    parseMode: "sfc",
    prefixIdentifiers: true,
    expressionPlugins: ["typescript"],
    onError: ({ message, loc }) => errors.push({ line: loc?.start.line ?? 1, message }),
  });
  return errors[0];
}

async function findSvelteError(text: string): Promise<LineError | undefined> {
  const { parse } = await import("svelte/compiler");
  try {
    parse(removeCode(text), { modern: true });
    return undefined;
  } catch (error) {
    const { start, message } = error as Error & { start?: { line: number } };
    // An exception with no position is the parser's own failure.
    return start && { line: start.line, message: message.replace(/\n.*/s, "") };
  }
}

export const findMarkupError = (text: string, path: string): Promise<LineError | undefined> =>
  path.endsWith(".vue") ? findVueError(text) : findSvelteError(text);
