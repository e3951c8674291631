import type { z } from "zod";

/** Returns undefined if `source` is not valid TOML or does not match `schema`. The parser loads on first use. */
export async function parseToml<Schema extends z.ZodType>(
  source: string,
  schema: Schema,
): Promise<z.output<Schema> | undefined> {
  const { parse, TomlError } = await import("smol-toml");
  try {
    return schema.safeParse(parse(source)).data;
  } catch (error) {
    if (error instanceof TomlError) return undefined;
    throw error;
  }
}
