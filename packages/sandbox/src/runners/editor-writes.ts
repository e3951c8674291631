// A `.glassboxignore` is read-only in the main runner, so a user's change to one in the Files tab gets another runner.
import type { RunnerApi } from "@glassbox/runner-protocol";
import { appliesToCommands } from "@glassbox/system";
import type { RunnerPool } from "./pool.ts";

export function createEditorWrites(pool: RunnerPool): Pick<RunnerApi, "saveText" | "renameEntry" | "deleteEntry"> {
  const selectRunner = (path: string): RunnerPool["withMainRunner"] =>
    appliesToCommands({ path }) ? pool.withIgnoreFileRunner : pool.withMainRunner;
  return {
    saveText: (params, options) => selectRunner(params.path)(({ invoke }) => invoke("saveText", params, options)),
    renameEntry: (params, options) => selectRunner(params.from)(({ invoke }) => invoke("renameEntry", params, options)),
    deleteEntry: (params, options) => selectRunner(params.path)(({ invoke }) => invoke("deleteEntry", params, options)),
  };
}
