// Highlights code in a worker, so that it never blocks typing or Stop. Grammars load on demand.
import { createBirpc } from "birpc";
import { createCssVariablesTheme, createHighlighterCore, type LanguageInput } from "shiki/core";
import { createJavaScriptRegexEngine } from "shiki/engine/javascript";
import { createWorkerChannel } from "./worker-channel.ts";

/** Maps a language id to its grammar loader, followed by its aliases and file extensions. */
const LANGUAGES: Record<string, [() => LanguageInput, ...string[]]> = {
  tsx: [() => import("shiki/langs/tsx.mjs"), "js", "jsx", "mjs", "cjs", "javascript"],
  typescript: [() => import("shiki/langs/typescript.mjs"), "ts", "mts", "cts"],
  jsonc: [() => import("shiki/langs/jsonc.mjs"), "json"],
  css: [() => import("shiki/langs/css.mjs"), "scss", "less"],
  html: [() => import("shiki/langs/html.mjs"), "vue", "svelte"],
  xml: [() => import("shiki/langs/xml.mjs"), "svg"],
  markdown: [() => import("shiki/langs/markdown.mjs"), "md"],
  shellscript: [() => import("shiki/langs/shellscript.mjs"), "sh", "bash", "zsh", "shell"],
  python: [() => import("shiki/langs/python.mjs"), "py"],
  yaml: [() => import("shiki/langs/yaml.mjs"), "yml"],
  toml: [() => import("shiki/langs/toml.mjs")],
  go: [() => import("shiki/langs/go.mjs")],
  rust: [() => import("shiki/langs/rust.mjs"), "rs"],
  java: [() => import("shiki/langs/java.mjs")],
  c: [() => import("shiki/langs/c.mjs"), "h", "cc", "cpp", "hpp"],
  sql: [() => import("shiki/langs/sql.mjs")],
};

const theme = createCssVariablesTheme({ name: "page" });
const highlighter = createHighlighterCore({
  themes: [theme],
  engine: createJavaScriptRegexEngine({ forgiving: true }),
});

export interface Token {
  content: string;
  color?: string;
}

const rpcMethods = {
  /** Returns one token list for each line of `code`, or an empty array if the language `name` is unknown. */
  async highlight(code: string, name: string): Promise<Token[][]> {
    const [lang, entry] =
      Object.entries(LANGUAGES).find(([id, [, ...aliases]]) => [id, ...aliases].includes(name)) ?? [];
    if (!lang || !entry) return [];
    const shiki = await highlighter;
    if (!shiki.getLoadedLanguages().includes(lang)) await shiki.loadLanguage(entry[0]());
    // The first line also compiles the grammar, which can exceed Shiki's default time limit on a busy machine.
    const limits = { tokenizeMaxLineLength: 1000, tokenizeTimeLimit: 5000 };
    const lines = shiki.codeToTokensBase(code, { lang, theme: "page", ...limits });
    return lines.map((line) => line.map(({ content, color }) => ({ content, color })));
  },
};
export type HighlighterRpc = typeof rpcMethods;

createBirpc(rpcMethods, createWorkerChannel(self));
