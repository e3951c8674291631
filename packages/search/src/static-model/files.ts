import { statSync } from "node:fs";
import { join } from "node:path";

export const WEIGHTS_FILE = "model.safetensors";
export const TOKENIZER_FILE = "tokenizer.json";

/** Returns an id that changes whenever the model in `directory` does. Throws if one of its files is missing. */
export function computeModelId(directory: string): string {
  const stats = [WEIGHTS_FILE, TOKENIZER_FILE].map((name) => statSync(join(directory, name)));
  return stats.map(({ size, mtimeMs }) => `${size}:${mtimeMs}`).join();
}
