import { join } from "node:path";
import { AppError, isAppError, toErrorInfo } from "@glassbox/protocol";
import { HOOK_SETTINGS_PATHS, type RpcResult } from "@glassbox/runner-protocol";
import { getErrnoCode, lstatIfExists } from "@glassbox/system";
import { tryFileAccess } from "../file-errors.ts";
import { resolvePath } from "../paths/resolve.ts";
import { loadTextFile } from "../text/text-file.ts";

const MAX_TEXT_LENGTH = 1_000_000;

export function readHookSettings(root: string): RpcResult<"readHookSettings"> {
  return HOOK_SETTINGS_PATHS.filter((path) => tryFileAccess(() => lstatIfExists(join(root, path)))).map((path) => {
    try {
      return {
        path,
        text: loadTextFile(resolvePath(root, path, { onlySandboxRules: true })).text.slice(0, MAX_TEXT_LENGTH),
      };
    } catch (error) {
      if (!isAppError(error) && !getErrnoCode(error)) throw error;
      return { path, text: "", error: toErrorInfo(isAppError(error) ? error : new AppError("source_unreadable")) };
    }
  });
}
