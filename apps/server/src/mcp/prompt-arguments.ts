import { AppError } from "@glassbox/protocol";
import type { PromptArgument } from "@modelcontextprotocol/client";

/** A word or a quoted text, with an optional `name=` before it. */
const TOKEN_PATTERN = /(?:([^\s="]+)=)?(?:"([^"]*)"(?!\S)|(\S+))/g;

export const formatPromptUsage = (parameters: PromptArgument[]): string =>
  parameters.map(({ name, required }) => (required ? `<${name}>` : `[${name}]`)).join(" ");

/**
 * Assigns the words of `input` to `parameters`: by `name=value`, and otherwise in order. The last parameter that is
 * left takes all remaining words, with the whitespace between them.
 */
export function parsePromptArguments(
  command: string,
  parameters: PromptArgument[],
  input: string,
): Record<string, string> {
  const values = new Map<string, string>();
  const words: { value: string; source: string }[] = [];
  let offset = 0;
  for (const { 0: token, 1: name, 2: quoted, 3: word = "", index } of input.matchAll(TOKEN_PATTERN)) {
    if (name && parameters.some((parameter) => parameter.name === name)) values.set(name, quoted ?? word);
    else words.push({ value: name ? token : (quoted ?? word), source: input.slice(offset, index + token.length) });
    offset = index + token.length;
  }
  const unnamed = parameters.filter(({ name }) => !values.has(name));
  for (const [index, { name, required }] of unnamed.entries()) {
    const takesRest = index === unnamed.length - 1 && words.length > unnamed.length;
    const rest = words.slice(index).map(({ source }) => source);
    const value = takesRest ? rest.join("").trim() : words[index]?.value;
    if (value !== undefined) values.set(name, value);
    else if (required)
      throw new AppError("mcp_prompt_argument_missing", {
        name,
        usage: `/${command} ${formatPromptUsage(parameters)}`,
      });
  }
  return Object.fromEntries(values);
}
