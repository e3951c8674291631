import { AppError, toErrorInfo } from "@glassbox/protocol";
import type { SandboxClient } from "@glassbox/runner-protocol";
import { type ParsedHooks, parseHookSettings } from "./settings.ts";

export interface HookFiles {
  files: (ParsedHooks & { path: string })[];
  /** The last file that sets `disableAllHooks` decides. It also applies to the hooks of agents. */
  isDisabled: boolean;
}

/** Parses the workspace's settings files. If hooks are disabled, no file has any. */
export async function loadHookFiles(workspace: SandboxClient): Promise<HookFiles> {
  const files = (await workspace.readHookSettings({})).map(({ path, text, error }): HookFiles["files"][number] => ({
    path,
    ...(error ? { hooks: [], problems: [error] } : parseHookSettings(path, text)),
  }));
  const isDisabled = files.findLast((file) => file.isDisabled !== undefined)?.isDisabled ?? false;
  if (isDisabled)
    for (const file of files.filter(({ hooks }) => hooks.length))
      Object.assign(file, { hooks: [], problems: [toErrorInfo(new AppError("hooks_disabled"))] });
  return { files, isDisabled };
}
