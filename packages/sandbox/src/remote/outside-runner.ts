// Wraps the runner of commands outside the sandbox, which runs on the host. Such a command sees the remote machine's
// changes, and returns only once its own have reached the machine, where checkpoints are taken.
import { AppError, prependNotices } from "@glassbox/protocol";
import type { RpcResult } from "@glassbox/runner-protocol";
import type { RunnerClient } from "../runners/client.ts";
import type { FileSync } from "./file-sync.ts";
import { extendActivity } from "./synced-runner.ts";

export function createOutsideRunner(
  runner: RunnerClient,
  files: FileSync,
  beginActivity: () => Disposable,
): RunnerClient {
  return {
    ...runner,
    async invoke(operation, params, options) {
      if (operation !== "runCommand") return runner.invoke(operation, params, options);
      using _activity = beginActivity();
      using _write = files.beginWrite();
      await files.flushChanges();
      await files.trees.fillPlaceholders();
      const result = await runner.invoke(operation, params, options);
      await files.pushChanges(true);
      const output = result as RpcResult<"runCommand">;
      extendActivity(output);
      // The machine's packages are not copied, because they can be built for another platform or interpreter.
      const notices = files.trees.listDependencies().length ? [new AppError("remote_dependencies_differ")] : [];
      return prependNotices(notices, output) as typeof result;
    },
  };
}
