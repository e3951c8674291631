import type { FileChange } from "@glassbox/protocol";
import type { ChangeResult, CommandResult, CommandSpec, RpcOptions, SandboxClient } from "@glassbox/runner-protocol";

/** A workspace in memory, in which every command succeeds without output. */
export interface FakeWorkspace {
  /** Assign to a method to change its behavior. Calling one that has no fake rejects. */
  client: SandboxClient;
  /** Content by path. A file's content is also its version. */
  files: Map<string, string>;
  /** The commands and git calls that have run, in order. */
  commands: Pick<CommandSpec, "title" | "policy">[];
  warmedPaths: string[];
}

export function createCommandResult(overrides: Partial<CommandResult> = {}): CommandResult {
  const status = { id: "1", title: "", startedAt: 0, running: false, exitCode: 0, ports: [] };
  return { ...status, head: "", omitted: 0, tail: "", blocked: [], endReason: "exit", ...overrides };
}

export function createFakeWorkspace(): FakeWorkspace {
  const files = new Map<string, string>();
  const commands: FakeWorkspace["commands"] = [];
  const warmedPaths: string[] = [];

  /** Reports the change as the replacement of every line. */
  function replaceFile(path: string, content: string, options?: RpcOptions): ChangeResult {
    const oldContent = files.get(path);
    const oldLines = oldContent?.split("\n") ?? [];
    const newLines = content.split("\n");
    if (!options?.dryRun) files.set(path, content);
    const lines = [...oldLines.map((line) => `-${line}`), ...newLines.map((line) => `+${line}`)];
    const change: FileChange = {
      path,
      kind: oldContent === undefined ? "created" : "changed",
      version: content,
      added: newLines.length,
      removed: oldLines.length,
      hunks: [{ oldStart: 1, newStart: 1, lines }],
      cut: false,
    };
    return { files: [change], notes: [] };
  }

  const fakes: Partial<SandboxClient> = {
    async readFile({ path }) {
      const content = files.get(path) ?? "";
      const lines = content.split("\n");
      const range = { firstLine: 1, totalLines: lines.length, truncatedLines: [], more: false };
      return { kind: "page", path, encoding: "UTF-8", version: content, lines, ...range };
    },
    writeFile: async ({ path, content }, options) => replaceFile(path, content, options),
    editFile: async ({ path, oldText, newText }, options) =>
      replaceFile(path, (files.get(path) ?? "").replaceAll(oldText, newText), options),
    listFiles: async () => ({ paths: [...files.keys()], total: files.size, omittedCounts: [] }),
    async executeCommand({ title, policy }) {
      commands.push({ title, policy });
      return createCommandResult();
    },
    async runGit({ args, writeScope }) {
      commands.push({ title: `git ${args.join(" ")}`, policy: writeScope === "nothing" ? "readOnly" : "workspace" });
      return createCommandResult();
    },
    async warmTypeServer({ path }) {
      warmedPaths.push(path);
      return null;
    },
    isSandboxed: async () => true,
    findRepository: async () => ({ extendsBeyondWorkspace: false, hooks: [] }),
    getDiagnostics: async () => ({ problems: [], pending: false }),
    findChecks: async () => ({ root: "/workspace", checks: [] }),
    findFixers: async () => [],
    beginFormatting: async () => ({ id: "formatting", extraArgs: [] }),
    finishFormatting: async () => ({ files: [], notes: [] }),
    buildRepositoryMap: async () => "",
    describeEnvironment: async () => ({ platform: "linux x64", uninstalledDirectories: [] }),
    listProcesses: async () => [],
    findRules: async () => ({ rules: [], hasGlobRules: false }),
    readHookSettings: async () => [],
    listAgentDefinitions: async () => [],
    listSkills: async () => [],
    isRemote: false,
    isRemoteOnly: false,
    remoteDependencies: undefined,
    maskTexts: async ({ texts }) => texts,
    deleteSavedOutputs: async () => null,
  };
  const client = new Proxy(fakes, {
    // With a `then`, awaiting the client would call it.
    get: (target, name: keyof SandboxClient | "then") =>
      name === "then" || name in target
        ? Reflect.get(target, name)
        : () => Promise.reject(new Error(`The fake workspace does not implement ${name}.`)),
  }) as SandboxClient;
  return { client, files, commands, warmedPaths };
}
