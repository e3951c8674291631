// Lists every context source of a workspace, with whether it is used.
import { join } from "node:path";
import { AppError, type ContextSourceEntry, toErrorInfo } from "@glassbox/protocol";
import { listApplicableSources, type RunnerConfig } from "@glassbox/runner-protocol";
import { appliesToCommands } from "@glassbox/system";
import { streamRipgrep } from "../files/ripgrep.ts";
import { listIgnoreFiles } from "../paths/ignored.ts";
import { listAgentEntries } from "./agent-files.ts";
import { findBaseDirectories, listRuleEntries } from "./rules.ts";
import { listSkillEntries } from "./skills.ts";
import { createEntry, loadSourceFiles } from "./source-files.ts";
import { formatSourcePath } from "./source-paths.ts";

/** Returns the subdirectories of the workspace that have a source. */
async function findNestedDirectories({ root, ripgrepPath }: RunnerConfig): Promise<string[]> {
  const globs = listApplicableSources(false).map(
    ({ path, filePattern }) => `--glob=**/${path}${filePattern ? "/**" : ""}`,
  );
  const options = { ripgrepPath, directory: { absolute: root, path: "" } };
  const paths = await Array.fromAsync(streamRipgrep(options, ["--files", "--null", ...globs], "\0"));
  return [...new Set(paths.flatMap(findBaseDirectories))].filter(Boolean).sort();
}

function listIgnoreEntries(config: RunnerConfig): ContextSourceEntry[] {
  const reason = toErrorInfo(new AppError("ignore_file_unenforced"));
  return [...new Set(listIgnoreFiles(config.root).map(({ path }) => formatSourcePath(config, path)))].map((path) =>
    appliesToCommands({ path }) && !config.isSandboxed
      ? { path, kind: "ignore", status: "partial", reason }
      : { path, kind: "ignore", status: "used" },
  );
}

export async function listContextSources(config: RunnerConfig): Promise<ContextSourceEntry[]> {
  const { root } = config;
  const directories = await findNestedDirectories(config);
  const nestedFiles = await loadSourceFiles(
    config,
    directories.map((directory) => join(root, directory)),
    ["skill", "command", "agent"],
  );
  return [
    ...(await listRuleEntries(config, directories)),
    ...(await listSkillEntries(config)),
    ...(await listAgentEntries(config)),
    ...nestedFiles.map((file) => createEntry(file, "unused", new AppError("source_in_subdirectory"))),
    ...listIgnoreEntries(config),
  ];
}
