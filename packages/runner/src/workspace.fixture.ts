import { randomUUID } from "node:crypto";
import type {
  ChangeResult,
  FileReadState,
  RpcOptions,
  RpcParams,
  RpcResult,
  RunnerApi,
} from "@glassbox/runner-protocol";
import { createTempDirectory, createTestDirectory, type TestDirectory } from "@glassbox/testing";
import { rgPath } from "@vscode/ripgrep";
import { onTestFinished } from "vitest";
import { createRunnerApi } from "./api.ts";

type TextPage = Extract<RpcResult<"readFile">, { kind: "page" }>;

/** A runner in the test's own process, with direct access to its files. An optional `path` defaults to "f". */
export interface TestWorkspace extends TestDirectory, RunnerApi {
  /** The parent of the workspace root. It also belongs to the test. */
  parentDirectory: TestDirectory;
  cacheDirectory: TestDirectory;
  userHome: TestDirectory;
  /** `readFile` for a text file. Throws for an image. */
  readPage(params: RpcParams["readFile"]): Promise<TextPage>;
  /** Returns the state of a caller that has read all of each file. */
  getReadState(...paths: string[]): Promise<FileReadState>;
  runShell(
    command: string,
    params?: Partial<RpcParams["runCommand"]>,
    options?: RpcOptions,
  ): Promise<RpcResult<"runCommand">>;
  replaceText(oldText: string, newText: string, path?: string): Promise<ChangeResult>;
  applyPatchText(patch: string): Promise<ChangeResult>;
  /** Reads a file, and then overwrites it. */
  rewriteFile(content: string, path?: string): Promise<ChangeResult>;
}

/** Scans `workspace` completely. The first call must pass `knownEntries`. */
export async function takeCheckpoint(workspace: TestWorkspace, knownEntries?: []): Promise<void> {
  const remainingBytes = { smallFiles: 1e6, largeFiles: 1e6 };
  const params = { sessionId: "test", knownEntries, full: false, refreshExclusions: false, remainingBytes };
  if ((await workspace.scanFiles(params))?.more) await takeCheckpoint(workspace);
}

export function createTestWorkspace(
  files: Record<string, string | Uint8Array> = {},
  { isSandboxed = false } = {},
): TestWorkspace {
  const parentDirectory = createTempDirectory();
  onTestFinished(parentDirectory.remove);
  const cacheDirectory = createTempDirectory();
  onTestFinished(cacheDirectory.remove);
  const outputDirectory = createTempDirectory();
  onTestFinished(outputDirectory.remove);
  const userHome = createTempDirectory();
  onTestFinished(userHome.remove);
  const directory = createTestDirectory(parentDirectory.resolvePath("inner"));
  directory.writeFiles(files);
  const { workspace: api, close } = createRunnerApi({
    root: directory.root,
    ripgrepPath: rgPath,
    outputDirectory: outputDirectory.root,
    cacheDirectory: cacheDirectory.root,
    programDirectory: parentDirectory.root,
    isSandboxed,
    outerDirectories: { ancestors: [parentDirectory.root], userHome: userHome.root },
  });
  onTestFinished(close);

  async function readPage(params: RpcParams["readFile"]): Promise<TextPage> {
    const content = await api.readFile(params);
    if (content.kind !== "page") throw new Error(`Expected ${params.path} to be text, but it is an image.`);
    return content;
  }

  async function getReadState(...paths: string[]): Promise<FileReadState> {
    const pages = await Promise.all(paths.map((path) => readPage({ path })));
    return Object.fromEntries(pages.map(({ path, version = "" }) => [path, { version, isComplete: true }]));
  }

  return {
    ...directory,
    ...api,
    parentDirectory,
    cacheDirectory,
    userHome,
    readPage,
    getReadState,
    runShell: (command, params, options) =>
      api.runCommand(
        { id: randomUUID().slice(0, 8), argv: ["bash", "-c", command], title: command, ...params },
        options,
      ),
    replaceText: (oldText, newText, path = "f") => api.editFile({ path, oldText, newText }),
    applyPatchText: (patch) => api.applyPatch({ patch, readState: {} }),
    rewriteFile: async (content, path = "f") => api.writeFile({ path, content, readState: await getReadState(path) }),
  };
}
