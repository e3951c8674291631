// An isolated environment for the built program: a home directory, a workspace and a mock model server.
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import type { ChatEvent } from "@glassbox/protocol";
import {
  createTempDirectory,
  createTestDirectory,
  type ModelServer,
  type ScriptEntry,
  startModelServer,
  type TestDirectory,
} from "@glassbox/testing";

/** The absolute path of this repository, with a trailing slash. */
export const REPOSITORY_ROOT = fileURLToPath(new URL("../..", import.meta.url));
/** Tests start the same bundle hundreds of times, so they share its compiled code through NODE_COMPILE_CACHE. */
export const COMPILE_CACHE_DIRECTORY = `${REPOSITORY_ROOT}node_modules/.cache/e2e`;
export const OWNER_TOKEN = "a-token-for-tests-0123456789";
export const API_KEY = "sk-a-key-for-tests-0123456789";

export interface CliResult {
  /** Null if a signal terminated the process. */
  code: number | null;
  stdout: string;
  stderr: string;
}

interface CliProcess {
  child: ChildProcessWithoutNullStreams;
  /** The output received so far. */
  output: { stdout: string; stderr: string };
  exited: Promise<CliResult>;
  /** Parses the complete lines that `--json` has printed so far. */
  getEvents(): ChatEvent[];
  /** Sends `signal` (SIGTERM by default) and waits for the process to exit. */
  stop(signal?: NodeJS.Signals): Promise<CliResult>;
}

interface TurnRun extends CliResult {
  events: ChatEvent[];
  /** Empty if the command failed before it printed an event. */
  chatId: string;
}

export interface GlassboxServer extends CliProcess {
  /** The owner's sign-in link. */
  link: string;
  origin: string;
  port: number;
}

export interface HttpServer {
  server: Server;
  /** The URL of each request received so far. */
  requestUrls: string[];
  port: number;
  hostPort: string;
  url: string;
}

export interface TestEnv extends AsyncDisposable {
  /** Contains `home/` (HOME), `data/` (GLASSBOX_HOME) and `project/` (the workspace). */
  tempDir: TestDirectory;
  workspace: TestDirectory;
  model: ModelServer;
  /** The environment of spawned processes. A change applies to processes that start afterwards. */
  env: Record<string, string | undefined>;
  /** A command that executes each spawned process, such as `nsenter`. Empty by default. */
  commandPrefix: string[];
  /** Starts `glassbox` with `args`. `cwd` defaults to the workspace. */
  spawnCli(args: string[], cwd?: string): CliProcess;
  /** Runs `glassbox` with `args` until it exits. */
  runCli(...args: string[]): Promise<CliResult>;
  /** Runs one turn in which the model follows `script`, and returns the tool results. Throws if the turn fails. */
  runToolCalls(...script: ScriptEntry[]): Promise<string[]>;
  /** Runs one turn with `glassbox run --json`. */
  runTurn(prompt?: string, ...flags: string[]): Promise<TurnRun>;
  /** Starts the Glassbox server and waits for its sign-in link. `args` defaults to the workspace path. */
  startServer(args?: string[], port?: number): Promise<GlassboxServer>;
  /** Starts an HTTP server on loopback. The sandbox treats any `host` other than 127.0.0.1 as a remote host. */
  startHttpServer(handler?: RequestListener, host?: string): Promise<HttpServer>;
  /** Stops every process and server, and deletes `tempDir`. */
  close(): Promise<void>;
}

// A test or benchmark that crashes must not leave its child processes running.
const runningChildren = new Set<ChildProcessWithoutNullStreams>();
process.on("exit", () => {
  for (const child of runningChildren) child.kill();
});

function spawnProcess([command = "", ...args]: string[], cwd: string, env: TestEnv["env"]): CliProcess {
  const child = spawn(command, args, { cwd, env });
  runningChildren.add(child.once("exit", () => runningChildren.delete(child)));
  const output = { stdout: "", stderr: "" };
  for (const streamName of ["stdout", "stderr"] as const) {
    child[streamName].setEncoding("utf8").on("data", (chunk: string) => {
      output[streamName] += chunk;
    });
  }
  const exited = once(child, "close").then(() => ({ code: child.exitCode, ...output }));
  return {
    child,
    output,
    exited,
    getEvents: () =>
      output.stdout
        .split("\n")
        .slice(0, -1)
        .map((line) => JSON.parse(line)),
    stop(signal = "SIGTERM") {
      child.kill(signal);
      return exited;
    },
  };
}

function waitForSignInLink({ child, output, exited }: CliProcess): Promise<string> {
  return new Promise((resolve, reject) => {
    child.stdout.on("data", () => {
      const link = output.stdout.match(/(https?:\S+)\n/)?.[1];
      if (link) resolve(link);
    });
    void exited.then(({ code, stderr }) =>
      reject(new Error(`The server exited with code ${code} before it printed a sign-in link:\n${stderr}`)),
    );
  });
}

export async function createTestEnv(programPath = `${REPOSITORY_ROOT}dist/glassbox.js`): Promise<TestEnv> {
  const tempDir = createTempDirectory();
  const workspace = createTestDirectory(tempDir.resolvePath("project"));
  const model = await startModelServer();
  const cliProcesses: CliProcess[] = [];
  const httpServers: Server[] = [];
  const commandPrefix: string[] = [];
  const env: TestEnv["env"] = {
    PATH: process.env.PATH,
    HOME: createTestDirectory(tempDir.resolvePath("home")).root,
    GLASSBOX_HOME: tempDir.resolvePath("data"),
    GLASSBOX_TOKEN: OWNER_TOKEN,
    OPENAI_BASE_URL: model.baseUrl,
    OPENAI_API_KEY: API_KEY,
    OPENAI_MODEL: "small",
  };

  function spawnCli(args: string[], cwd = workspace.root): CliProcess {
    const cliProcess = spawnProcess([...commandPrefix, process.execPath, programPath, ...args], cwd, env);
    cliProcesses.push(cliProcess);
    return cliProcess;
  }

  async function closeTestEnv(): Promise<void> {
    await Promise.all(cliProcesses.map((cliProcess) => cliProcess.stop()));
    model.close();
    for (const server of httpServers) server.close().closeAllConnections();
    tempDir.remove();
  }

  return {
    tempDir,
    workspace,
    model,
    env,
    commandPrefix,
    spawnCli,
    runCli: (...args) => spawnCli(args).exited,

    async runToolCalls(...script) {
      model.enqueueResponses(...script);
      const { code, stderr } = await spawnCli(["run", "Do it."]).exited;
      if (code) throw new Error(`glassbox run exited with code ${code}:\n${stderr}`);
      return model.getToolResults();
    },

    async runTurn(prompt = "Do it.", ...flags) {
      const cliProcess = spawnCli(["run", prompt, "--json", ...flags]);
      const result = await cliProcess.exited;
      const events = cliProcess.getEvents();
      return { ...result, events, chatId: events[0]?.chatId ?? "" };
    },

    async startServer(args = [workspace.root], port = 0) {
      const cliProcess = spawnCli([...args, "--port", String(port), "--no-open"]);
      const link = await waitForSignInLink(cliProcess);
      const url = new URL(link);
      return { ...cliProcess, link, origin: url.origin, port: Number(url.port) };
    },

    async startHttpServer(handler = (_, response) => response.end("from-host"), host = "127.0.0.1") {
      const requestUrls: string[] = [];
      const server = createServer(handler).on("request", ({ url = "" }) => requestUrls.push(url));
      await once(server.listen(0, host), "listening");
      httpServers.push(server);
      const { port } = server.address() as AddressInfo;
      return { server, requestUrls, port, hostPort: `${host}:${port}`, url: `http://${host}:${port}/` };
    },

    close: closeTestEnv,
    [Symbol.asyncDispose]: closeTestEnv,
  };
}
