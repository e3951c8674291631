// Fills in the placeholders of an invoked skill or command, as Claude Code defines them.
import { dirname } from "node:path";

const PLACEHOLDER = /\$ARGUMENTS\[(\d+)\]|\$ARGUMENTS\b|\$(\d)(?!\w|[.,]\d)|\$\{CLAUDE_SKILL_DIR\}/g;
const WORD = /"([^"]*)"|'([^']*)'|\S+/g;
const INLINE_COMMAND = /(^|\s)!`[^`\n]+`/;

/** `argumentText` is what follows /name in the message. A placeholder without an argument is left unchanged. */
export function expandSkill({ body, path }: { body: string; path: string }, argumentText: string): string {
  const words = [...argumentText.matchAll(WORD)].map(
    ([word, doubleQuoted, singleQuoted]) => doubleQuoted ?? singleQuoted ?? word,
  );
  // In other formats, $1 is part of a shell script.
  const positionalWords = /(^|\/)\.claude\//.test(path) ? words : [];
  // $0 is the first argument, but earlier releases of Claude Code counted from $1.
  const firstPosition = /\$0(?!\w|[.,]\d)/.test(body) ? 0 : 1;
  const text = body.replace(PLACEHOLDER, (placeholder, index?: string, position?: string) => {
    if (index) return words[Number(index)] ?? placeholder;
    if (position) return positionalWords[Number(position) - firstPosition] ?? placeholder;
    return placeholder === "$ARGUMENTS" ? argumentText : dirname(path);
  });
  const origin = path.endsWith("/SKILL.md") ? `(From ${path}; its paths are relative to that directory.)` : "";
  const commandNote = INLINE_COMMAND.test(body) ? "(Each !`command` stands for its output: run it first.)" : "";
  return [text, origin, commandNote].filter(Boolean).join("\n");
}
