import { isUtf8 } from "node:buffer";
import { renameSync, statSync, writeFileSync } from "node:fs";
import { AppError } from "@glassbox/protocol";
import { resolveRealPath } from "@glassbox/system";
import { getConfigPath } from "./config.ts";
import { setJsoncValue } from "./jsonc.ts";
import { createSettingsFileError, decodeSettings, readSettingsBytes } from "./settings-file.ts";

/**
 * Sets the value at `keyPath` in `config.json`, or removes it if `value` is undefined. Comments, trailing commas and
 * other keys are preserved. It is synchronous, so that concurrent updates cannot overwrite each other.
 */
export function updateConfig(home: string, keyPath: string[], value: unknown): void {
  try {
    const path = resolveRealPath(getConfigPath(home));
    const bytes = readSettingsBytes(path);
    const text = decodeSettings(bytes);
    // Writing the decoded text would destroy every character in another encoding.
    if (!isUtf8(bytes)) throw new AppError("settings_file_not_utf8");
    const tempPath = `${path}.${process.pid}.tmp`;
    const mode = statSync(path, { throwIfNoEntry: false })?.mode ?? 0o600;
    writeFileSync(tempPath, setJsoncValue(text, keyPath, value), { mode, flush: true });
    renameSync(tempPath, path);
  } catch (cause) {
    throw createSettingsFileError(getConfigPath(home), cause);
  }
}
