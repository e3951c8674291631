import { type BirpcReturn, createBirpc } from "birpc";
import { useEffect, useRef, useState } from "react";
import type { HighlighterRpc, Token } from "./highlighter.worker.ts";
import { createWorkerChannel } from "./worker-channel.ts";

let highlighter: BirpcReturn<HighlighterRpc, object> | undefined;

function startHighlighter(): BirpcReturn<HighlighterRpc, object> {
  const worker = new Worker(new URL("./highlighter.worker.ts", import.meta.url), { type: "module" });
  return createBirpc<HighlighterRpc, object>({}, createWorkerChannel(worker));
}

const joinTokens = (tokens: Token[] = []): string => tokens.map(({ content }) => content).join("");

/**
 * Returns the tokens of each line, or `undefined` for a line that is not highlighted yet. At most one request is in
 * flight; meanwhile unchanged lines keep their previous tokens, which prevents flicker during streaming.
 */
export function useTokens(lines: string[], language: string | undefined): (Token[] | undefined)[] {
  const code = lines.join("\n");
  const [highlighted, setHighlighted] = useState<{ code?: string; lines: Token[][] }>({ lines: [] });
  const isPending = useRef(false);
  useEffect(() => {
    if (!language || isPending.current || highlighted.code === code) return;
    isPending.current = true;
    highlighter ??= startHighlighter();
    void highlighter
      .highlight(code, language.toLowerCase())
      // If a grammar fails to load, the code is displayed without highlighting.
      .catch(() => [])
      .then((tokens) => {
        isPending.current = false;
        setHighlighted({ code, lines: tokens });
      });
  }, [code, language, highlighted]);
  if (highlighted.code !== code) {
    const tokensByText = new Map(highlighted.lines.map((tokens) => [joinTokens(tokens), tokens]));
    return lines.map((line) => tokensByText.get(line));
  }
  return lines.map((line, index) => {
    const tokens = highlighted.lines[index];
    return joinTokens(tokens) === line ? tokens : undefined;
  });
}
