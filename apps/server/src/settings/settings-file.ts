// Reads the text of `config.json` and of `.env` files. The caller adds the file's path to each error.
import { readFileSync } from "node:fs";
import { parseEnv } from "node:util";
import { AppError, toErrorInfo } from "@glassbox/protocol";
import { getErrnoCode } from "@glassbox/system";
import { z } from "zod";

/** An assignment in the syntax of cmd.exe or PowerShell. */
const WINDOWS_ASSIGNMENT = /^(?:set\s+"?|\$env:)(\w+)/i;

export function createSettingsFileError(path: string, cause: unknown): AppError {
  const reason = cause instanceof z.ZodError ? z.prettifyError(cause) : toErrorInfo(cause);
  return new AppError("config_invalid", { path, reason }, { cause });
}

/** Returns no bytes for a missing file. */
export function readSettingsBytes(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (cause) {
    const errno = getErrnoCode(cause) ?? "EIO";
    if (errno === "ENOENT") return Buffer.alloc(0);
    throw new AppError("settings_file_unreadable", { errno }, { cause });
  }
}

/** `TextDecoder` strips a byte order mark. */
export function decodeSettings(bytes: Buffer): string {
  // UTF-16 has a NUL in each ASCII character, with or without a byte order mark.
  if (bytes.includes(0)) throw new AppError("settings_file_utf16");
  return new TextDecoder().decode(bytes);
}

export function readEnvFile(path: string): NodeJS.Dict<string> {
  try {
    const text = decodeSettings(readSettingsBytes(path));
    if (/\r[^\r\n]/.test(text)) throw new AppError("settings_file_cr_line_endings");
    const variables = parseEnv(text);
    for (const key of Object.keys(variables)) {
      const name = WINDOWS_ASSIGNMENT.exec(key)?.[1];
      if (name) throw new AppError("settings_file_windows_assignment", { name });
    }
    return variables;
  } catch (cause) {
    throw createSettingsFileError(path, cause);
  }
}
