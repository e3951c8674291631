// A clone of a real repository as a benchmark's workspace.
import assert from "node:assert";
import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { mockToolCall } from "@glassbox/testing";
import type { TestEnv } from "../support/test-env.ts";
import type { Clients } from "./clients.ts";
import { GIT_CONFIG } from "./sample-project.ts";

const INDEX_POLL_MS = 10_000;

export interface ClonedRepository {
  trackedPaths: string[];
  runGit(...args: string[]): string;
  /** Returns a different source file for each round, evenly spaced through the repository. */
  pickSourcePath(round: number, roundCount: number): string;
}

export async function cloneRepository(testEnv: TestEnv, source: string): Promise<ClonedRepository> {
  testEnv.tempDir.writeFiles({
    "home/.gitconfig": `${GIT_CONFIG}[safe]\ndirectory = *\n`,
    // rustup would create this during the first turn, and a new toolchain directory restarts the sandbox.
    "home/.rustup/.keep": "",
  });
  const runGit = (...args: string[]): string =>
    execFileSync("git", args, { cwd: testEnv.workspace.root, env: testEnv.env, encoding: "utf8", maxBuffer: 1e8 });
  runGit("clone", "-q", resolve(source), ".");
  const trackedPaths = runGit("ls-files", "-z").split("\0").filter(Boolean);
  const sourcePaths = trackedPaths.filter((path) => /^[\w./-]+\.(java|[jt]s|py|go|rs)$/.test(path));

  // Files that are still being flushed, or were written moments ago, would make the first turn unrepresentative. Git
  // also reads every file that is as new as its index, until the index is written again.
  execFileSync("sync", ["-f", testEnv.workspace.root]);
  await sleep(2000);
  runGit("update-index", "--refresh", "--force-write-index");

  return {
    trackedPaths,
    runGit,
    pickSourcePath(round, roundCount) {
      const path = sourcePaths[Math.floor((sourcePaths.length * (round + 0.5)) / roundCount)];
      assert(path, "The repository has no source files.");
      return path;
    },
  };
}

/** Indexing would compete with a measurement. */
export async function waitForIndex({ runTurn, testEnv }: Clients): Promise<void> {
  for (;;) {
    await runTurn([mockToolCall("search_code", { query: "errors" })]);
    if (!testEnv.model.getToolResults().join().includes("still being built")) return;
    await sleep(INDEX_POLL_MS);
  }
}
