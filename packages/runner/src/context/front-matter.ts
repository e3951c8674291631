const FRONT_MATTER_BLOCK = /^\s*---[ \t]*\n(?:(.*?)\n)??---[ \t]*(?:\n|$)/s;
const FRONT_MATTER_FIELD = /^([\w-]+) *:(.*(?:\n(?![\w-]+ *:).*)*)/gm;
/** A comma inside braces is part of a glob. */
const GLOB_ITEM = /(?:\{[^{}\n]*\}|[^,\n])+/g;

export interface MarkdownDocument {
  frontMatter: Record<string, unknown>;
  body: string;
}

/** Parses each field separately, because handwritten front matter is often not valid YAML as a whole. */
export async function parseFrontMatter(text: string): Promise<MarkdownDocument> {
  const [block = "", yamlText = ""] = text.match(FRONT_MATTER_BLOCK) ?? [];
  const matches = [...yamlText.matchAll(FRONT_MATTER_FIELD)];
  // A text can also begin with a horizontal rule.
  if (!matches.length) return { frontMatter: {}, body: text.slice(yamlText.trim() ? 0 : block.length).trim() };
  const { parse } = await import("yaml");
  const fields = matches.map(([source, key = "", rawValue = ""]) => {
    try {
      return [key, parse(source, { logLevel: "error" })[key]];
    } catch {
      return [key, rawValue.trim()];
    }
  });
  return { frontMatter: Object.fromEntries(fields), body: text.slice(block.length).trim() };
}

/** Accepts a boolean that is quoted or in the syntax of YAML 1.1. Returns undefined for any other value. */
export function parseBooleanField(value: unknown): boolean | undefined {
  if (/^(true|yes|on|1)$/i.test(String(value))) return true;
  return /^(false|no|off|0)$/i.test(String(value)) ? false : undefined;
}

/** Accepts a list, a comma-separated string, and the source of a list that is invalid YAML because a glob is unquoted. */
export function parseGlobsField(value: unknown): string[] {
  return [value]
    .flat()
    .flatMap((item) => (typeof item === "string" ? (item.replace(/^\[(.*)\]$/s, "$1").match(GLOB_ITEM) ?? []) : []))
    .map((glob) =>
      glob
        .trim()
        .replace(/^- +/, "")
        .replace(/^["']|["']$/g, ""),
    )
    .filter(Boolean);
}
