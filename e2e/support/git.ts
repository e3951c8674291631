// Repositories, remotes and git tool calls for specs.
import { execFileSync, spawn } from "node:child_process";
import { chmodSync } from "node:fs";
import type { RequestListener } from "node:http";
import type { PermissionRequest } from "@glassbox/protocol";
import { type MockResponse, mockToolCall } from "@glassbox/testing";
import { startWatchedChat } from "./client.ts";
import type { HttpServer, TestEnv } from "./test-env.ts";

export const SUCCESS = /^Exit code 0/;

/** Runs git outside the sandbox, as the user would, and returns its output. */
type HostGit = (...args: string[]) => string;

export const mockGitCall = (...args: string[]): MockResponse => mockToolCall("git", { args });

export function createHostGit({ tempDir, env }: TestEnv, directory: string): HostGit {
  const cwd = tempDir.resolvePath(directory);
  return (...args) => execFileSync("git", args, { cwd, env, encoding: "utf8", stdio: "pipe" }).trim();
}

/** Creates a repository with one commit in `directory`, which is relative to `testEnv.tempDir`. */
export function createRepository(
  testEnv: TestEnv,
  directory = "project",
  files: Record<string, string> = { "a.txt": "1\n" },
): HostGit {
  testEnv.tempDir.writeFiles({
    "home/.gitconfig": '[user]\nname = "The \\"User\\" 张"\nemail = user@example.com\n[init]\ndefaultBranch = main\n',
    ...Object.fromEntries(Object.entries(files).map(([path, content]) => [`${directory}/${path}`, content])),
  });
  const runHostGit = createHostGit(testEnv, directory);
  for (const args of ["init", "add -A", "commit -m first"]) runHostGit(...args.split(" "));
  return runHostGit;
}

export function writeScript({ tempDir }: TestEnv, path: string, body: string): void {
  tempDir.writeFiles({ [path]: `#!/bin/sh\n${body}\n` });
  chmodSync(tempDir.resolvePath(path), 0o755);
}

/** Runs one turn in which the owner approves every request, and returns the requests. */
export async function runApprovedTurn(testEnv: TestEnv, root = testEnv.workspace.root): Promise<PermissionRequest[]> {
  const { origin } = await testEnv.startServer([root]);
  return (await startWatchedChat(origin)).answerAllApprovals();
}

/** Serves the repositories in `testEnv.tempDir` with git http-backend, behind basic authentication. */
export function createGitListener(testEnv: TestEnv, password: string): RequestListener {
  return (request, response) => {
    if (request.headers.authorization !== `Basic ${btoa(`user:${password}`)}`)
      return response.writeHead(401, { "www-authenticate": "Basic" }).end();
    const [PATH_INFO, QUERY_STRING] = (request.url ?? "").split("?");
    const env = {
      ...testEnv.env,
      PATH_INFO,
      QUERY_STRING,
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers["content-type"],
    };
    const backend = spawn("git", ["http-backend"], {
      env: { ...env, GIT_PROJECT_ROOT: testEnv.tempDir.root, GIT_HTTP_EXPORT_ALL: "1", REMOTE_USER: "user" },
    });
    request.pipe(backend.stdin);
    request.socket.write("HTTP/1.1 200 OK\r\nConnection: close\r\n");
    backend.stdout.pipe(request.socket);
  };
}

export const startGitServer = (testEnv: TestEnv, password: string): Promise<HttpServer> =>
  testEnv.startHttpServer(createGitListener(testEnv, password));
