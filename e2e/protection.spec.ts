// What the sandbox protects while it is running: repositories, hard links, directories and the machine's resources.

import { execFile, execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { cpSync, linkSync, readdirSync, readlinkSync, renameSync, statSync, symlinkSync, truncateSync } from "node:fs";
import { createServer } from "node:net";
import { promisify } from "node:util";
import { type MockResponse, mockCommand, mockToolCall } from "@glassbox/testing";
import { startSession } from "./support/chat-session.ts";
import { startWatchedChat } from "./support/client.ts";
import { expect, matchEach, test, WAIT_FOR_GO_FILE } from "./support/fixtures.ts";
import { createRepository, mockGitCall, writeScript } from "./support/git.ts";
import { REPOSITORY_ROOT, type TestEnv } from "./support/test-env.ts";

const START_SERVER = mockCommand(`node -e 'http.createServer((_, response) => response.end("up")).listen(5000)'`, {
  background: true,
});

function initRepository({ workspace }: TestEnv, directory: string): void {
  execFileSync("git", ["init", "-q", workspace.resolvePath(directory)]);
}

test("a repository or socket that the user adds in mid-turn is protected, and running processes continue", async ({
  testEnv,
}) => {
  const { workspace } = testEnv;
  workspace.writeFiles({ ".gitignore": "build\n", "build/vendor/a.txt": "" });
  await using socketServer = createServer((socket) => socket.end("from-host"));
  async function addRepositories(): Promise<MockResponse> {
    for (const directory of [".", "services/api", "build/vendor/lib"]) initRepository(testEnv, directory);
    await once(socketServer.listen(workspace.resolvePath("host.sock")), "listening");
    return mockCommand("rm -rf .git services build; curl -s localhost:5000");
  }
  const results = await testEnv.runToolCalls(
    START_SERVER,
    addRepositories,
    mockCommand("curl -s --unix-socket host.sock --http0.9 http://localhost/"),
    mockCommand("git checkout -b feature/x"),
    mockCommand("git init -q own"),
    mockCommand("rm -rf own && echo removed"),
  );
  expect(results.slice(1)).toEqual(
    matchEach(/\nup\n.*Use the git tool/, /^Exit code 7\.$/, /Use the git tool/, /^Exit code 0/, /\nremoved$/),
  );
  expect([".git/HEAD", "services/api/.git/HEAD", "build/vendor/lib/.git/HEAD"].map(workspace.exists)).toEqual([
    true,
    true,
    true,
  ]);
});

test("a repository that the user adds during a long command is not taken for the command's own", async ({
  testEnv,
}) => {
  const { workspace } = testEnv;
  const results = testEnv.runToolCalls(
    mockCommand(`touch started; ${WAIT_FOR_GO_FILE}; git init -q own; sleep 1`),
    mockCommand("rm -rf own lib"),
  );
  await expect.poll(() => workspace.exists("started")).toBe(true);
  initRepository(testEnv, "lib");
  workspace.writeFiles({ go: "" });
  await results;
  expect(["lib/.git/HEAD", "own"].map(workspace.exists)).toEqual([true, false]);
});

test("a running process loses write access to a repository and a hard link that the user adds, but not to its own", async ({
  testEnv,
}) => {
  const { workspace, tempDir } = testEnv;
  tempDir.writeFiles({ "outside.txt": "original" });
  execFileSync("git", ["init", "-q", tempDir.resolvePath("template")]);
  execFileSync("tar", ["cf", workspace.resolvePath("own.tar"), "-C", tempDir.root, "template"]);
  const isProtected = `find new -name HEAD ! -writable | grep -q . && [ "$(stat -c %h linked.txt)" = 1 ]`;
  const waitForProtection = `until ${isProtected}; do sleep 0.05; done 2> /dev/null`;
  const results = testEnv.runToolCalls(
    mockCommand(
      `tar xf own.tar; touch started; ${waitForProtection}; touch template/.git/marker; echo new > linked.txt`,
    ),
    mockCommand("true"),
  );
  await expect.poll(() => workspace.exists("started")).toBe(true);
  linkSync(tempDir.resolvePath("outside.txt"), workspace.resolvePath("linked.txt"));
  // A repository that appears right after tar's writes cannot be told from tar's own, so more are added.
  let repositoryCount = 0;
  await expect
    .poll(() => {
      initRepository(testEnv, `new/${repositoryCount++}`);
      return workspace.readText("linked.txt");
    })
    .toBe("new\n");
  expect(await results).toEqual(matchEach(/^Exit code 0/, /linked\.txt/));
  expect([tempDir.readText("outside.txt"), workspace.exists("template/.git/marker")]).toEqual(["original", true]);
});

test("repositories deep in ignored directories, in node_modules and bare ones are protected", async ({ testEnv }) => {
  const { workspace } = testEnv;
  const outputFiles = Array.from({ length: 600 }, (_, index) => [`build/${index}/a.txt`, ""]);
  const fixtureFiles = ["HEAD", "objects/a", "refs/a"].map((name) => [`fixture.git/${name}`, ""]);
  const runHostGit = createRepository(testEnv, "project", {
    ".gitignore": "build\nnode_modules\n",
    "node_modules/@scope/other/a.txt": "",
    ...Object.fromEntries([...outputFiles, ...fixtureFiles]),
  });
  initRepository(testEnv, "node_modules/early/lib");
  const bareRepositories = ["backup.git", "build/mirror.git"];
  const results = await testEnv.runToolCalls(mockCommand("git init -q --bare scratch.git"), () => {
    for (const directory of ["build/599/deep", "node_modules/@scope/late"]) initRepository(testEnv, directory);
    for (const directory of bareRepositories) runHostGit("init", "--bare", directory);
    return mockCommand("rm -rf build node_modules *.git 2> /dev/null; ls");
  });
  expect(results[1]).toMatch(/\nbackup.git\nbuild\nnode_modules$/);
  const worktreeRoots = ["node_modules/early/lib", "node_modules/@scope/late", "build/599/deep"];
  const gitDirs = [...bareRepositories, ...worktreeRoots.map((directory) => `${directory}/.git`)];
  expect(gitDirs.filter((directory) => !workspace.exists(`${directory}/HEAD`))).toEqual([]);
});

test("what a hook deletes from the history is restored, and a branch that it rewinds is named", async ({ testEnv }) => {
  const runHostGit = createRepository(testEnv);
  for (const args of ["tag packed", "gc -q", "commit --allow-empty -m second", "branch topic"])
    runHostGit(...args.split(" "));
  const history = runHostGit("log", "--all", "--format=%H %d");
  const commitId = runHostGit("rev-parse", "topic");
  const reflog = runHostGit("reflog");
  const outsideDirectory = testEnv.tempDir.resolvePath("home");
  const destroyHistory = `mv .git/objects .git/moved; chmod -R u+w .git/objects; find .git/objects -type f -exec truncate -s0 {} +; rm -rf .git; ln -s ${outsideDirectory} .git/logs; exit 1`;
  const rewindBranch = "git stash list && git add b.txt && git update-ref refs/heads/topic topic~";
  testEnv.workspace.writeFiles({ "b.txt": "", "hook.sh": destroyHistory });
  writeScript(testEnv, "project/.git/hooks/pre-commit", ". ./hook.sh");
  const commitCall = mockGitCall("commit", "--allow-empty", "-m", "third");
  const { runToolCalls } = await startSession(testEnv);
  const [destroyResult] = await runToolCalls(commitCall);
  expect(destroyResult).toMatch(/have been restored: .*objects.*refs\/heads\/topic.*refs\/tags\/packed/);
  expect([runHostGit("log", "--all", "--format=%H %d"), runHostGit("fsck")]).toEqual([history, ""]);
  expect(runHostGit("reflog")).toContain(reflog.split("\n").at(-1)?.replace(/.*\}/, ""));
  expect(testEnv.tempDir.exists("home/HEAD")).toBe(false);

  testEnv.workspace.writeFiles({ "hook.sh": rewindBranch });
  const [rewindResult] = await runToolCalls(commitCall);
  expect(rewindResult).toMatch(new RegExp(`^Exit code 0.\\n.refs/heads/topic lost commits.*${commitId}`));
  expect(runHostGit("show", "--format=", "--name-only")).toBe("b.txt");
});

test("a hook cannot change an LFS object, or an object that is too large to back up @lfs", async ({ testEnv }) => {
  const { workspace } = testEnv;
  const runHostGit = createRepository(testEnv);
  const largeObject = `.git/objects/ab/${"c".repeat(38)}`;
  workspace.writeFiles({ "a.bin": "first" });
  for (const args of ["lfs install", "lfs track *.bin", "add .", "commit -m first", "branch first"])
    runHostGit(...args.split(" "));
  workspace.writeFiles({ "a.bin": "second", [largeObject]: "" });
  truncateSync(workspace.resolvePath(largeObject), 2 ** 29);
  const destroyObjects = `mv .git/objects/ab .git/objects/moved; find ${largeObject} .git/lfs/objects -type f -exec truncate -s0 {} + -delete`;
  writeScript(testEnv, "project/.git/hooks/pre-commit", `${destroyObjects}; true`);
  const results = await testEnv.runToolCalls(mockGitCall("commit", "-am", "second"), mockGitCall("switch", "first"));
  expect(results).toEqual(matchEach(/^Exit code 0/, /^Exit code 0/));
  expect(statSync(workspace.resolvePath(largeObject)).size).toBe(2 ** 29);
  expect(workspace.readText("a.bin")).toBe("first");
  runHostGit("switch", "-f", "-");
  expect(workspace.readText("a.bin")).toBe("second");
  expect(readdirSync(workspace.resolvePath(".git/lfs")).join()).not.toContain("glassbox");
});

test("what a hook deletes from the history is restored after a crash during the call", async ({ testEnv }) => {
  const { workspace } = testEnv;
  const runHostGit = createRepository(testEnv);
  workspace.writeFiles({ "large.bin": randomBytes(300_000) });
  for (const args of ["add large.bin", "commit -m large", "branch topic"]) runHostGit(...args.split(" "));
  const history = runHostGit("log", "--all", "--format=%H %d");
  writeScript(testEnv, "project/.git/hooks/pre-commit", "rm -rf .git; touch deleted; sleep 60");
  testEnv.model.enqueueResponses(mockGitCall("commit", "--allow-empty", "-m", "third"));
  const server = await testEnv.startServer();
  await startWatchedChat(server.origin);
  await expect.poll(() => workspace.exists("deleted"), { timeout: 30_000 }).toBe(true);
  await server.stop("SIGKILL");
  await testEnv.runToolCalls(mockGitCall("status"));
  expect([runHostGit("log", "--all", "--format=%H %d"), runHostGit("fsck")]).toEqual([history, ""]);
});

test("a descriptor that Glassbox inherits does not reach the sandbox", async ({ testEnv }) => {
  const { tempDir, workspace, env, model } = testEnv;
  model.enqueueResponses(mockCommand("echo leaked >&200; ls -l /proc/[0-9]*/fd/ | grep -c outside.txt"));
  const script = `"$@" 200> ${tempDir.resolvePath("outside.txt")}`;
  const argv = [process.execPath, `${REPOSITORY_ROOT}dist/glassbox.js`, "run", "Do it."];
  await promisify(execFile)("bash", ["-c", script, "bash", ...argv], { cwd: workspace.root, env });
  expect(model.getToolResults()).toEqual(matchEach(/\n0$/));
  expect(tempDir.readText("outside.txt")).toBe("");
});

test("a .git that is a symbolic link is restored after a command deletes, redirects or replaces it", async ({
  testEnv,
}) => {
  const { workspace } = testEnv;
  initRepository(testEnv, ".");
  renameSync(workspace.resolvePath(".git"), workspace.resolvePath("store"));
  symlinkSync("store", workspace.resolvePath(".git"));
  const commands = ["rm .git", "ln -sfn other .git", "rm .git; mkdir .git"];
  const results = await testEnv.runToolCalls(...commands.map((command) => mockCommand(command)));
  expect(results).toEqual(matchEach(...commands.map(() => /link was restored/)));
  expect(readdirSync(workspace.root).join()).toContain(".git-replacement-");
  expect(readlinkSync(workspace.resolvePath(".git"))).toBe("store");
});

test("after the workspace is replaced by a copy, steps change the copy and not the renamed original", async ({
  testEnv,
}) => {
  const { workspace, tempDir } = testEnv;
  workspace.writeFiles({ "a.txt": "a" });
  function replaceWorkspace(): MockResponse {
    renameSync(workspace.root, tempDir.resolvePath("backup"));
    cpSync(tempDir.resolvePath("backup"), workspace.root, { recursive: true });
    return mockCommand("rm a.txt");
  }
  await testEnv.runToolCalls(
    START_SERVER,
    replaceWorkspace,
    mockToolCall("write_file", { path: "b.txt", content: "" }),
  );
  expect([readdirSync(tempDir.resolvePath("backup")), readdirSync(workspace.root)]).toEqual([["a.txt"], ["b.txt"]]);
});

test("a command changes no file outside the workspace through a hard link", async ({ testEnv }) => {
  const { workspace, tempDir } = testEnv;
  const names = ["source", "output", "late", "large"];
  tempDir.writeFiles(Object.fromEntries(names.map((name) => [`outside/${name}`, "original"])));
  workspace.writeFiles({ ".gitignore": "dist\n", "dist/index.js": "", "local.txt": "local" });
  truncateSync(tempDir.resolvePath("outside/large"), 101 * 2 ** 20);
  const createHardLink = (name: string, path: string): void =>
    linkSync(tempDir.resolvePath(`outside/${name}`), workspace.resolvePath(path));
  createHardLink("source", "source.txt");
  createHardLink("output", "dist/output.txt");
  createHardLink("large", "large.bin");
  linkSync(workspace.resolvePath("local.txt"), workspace.resolvePath("twin.txt"));
  const results = await testEnv.runToolCalls(
    mockCommand("printf + | tee -a source.txt dist/output.txt local.txt large.bin"),
    () => {
      createHardLink("late", "late.txt");
      return mockCommand("printf + >> late.txt");
    },
  );
  expect(results).toEqual(
    matchEach(/copies.*: dist\/output.txt, source.txt\.\][\s\S]*large.bin: Read-only/, /late.txt/),
  );
  expect(["source", "output", "late"].map((name) => tempDir.readText(`outside/${name}`))).toEqual(
    Array(3).fill("original"),
  );
  expect(["source.txt", "late.txt", "twin.txt"].map(workspace.readText)).toEqual(["original+", "original+", "local+"]);
  expect(statSync(workspace.resolvePath("large.bin"))).toMatchObject({ nlink: 2, size: 101 * 2 ** 20 });
});

test("a command that exceeds a resource limit is killed and told which, and other processes continue", async ({
  testEnv,
}) => {
  Object.assign(testEnv.env, {
    GLASSBOX_SANDBOX_MEMORY_MB: "200",
    GLASSBOX_SANDBOX_PROCESSES: "40",
    GLASSBOX_SANDBOX_TMP_MB: "2",
  });
  const holdMemory = (mebibytes: number): string =>
    `node -e 'const kept = Buffer.alloc(${mebibytes} * 2 ** 20, 1); setTimeout(() => kept, 20000)'`;
  const results = await testEnv.runToolCalls(
    START_SERVER,
    mockCommand(`${holdMemory(120)} & ${holdMemory(120)}`),
    mockCommand("for n in $(seq 60); do sleep 20 & done; wait"),
    mockCommand("head -c 3M /dev/zero > /tmp/big; rm /tmp/big"),
    mockCommand(`node -e 'new ArrayBuffer(4e9)' && head -c 3M /dev/zero > $TMPDIR/big && curl -s localhost:5000`),
  );
  expect(results.slice(1)).toEqual(
    matchEach(
      /^Exit code 137[\s\S]*limit of 200 MiB of memory.*GLASSBOX_SANDBOX_MEMORY_MB/,
      /^Exit code 137[\s\S]*limit of 40 processes.*GLASSBOX_SANDBOX_PROCESSES/,
      /No space left[\s\S]*\/tmp.* to 2 MiB.*GLASSBOX_SANDBOX_TMP_MB/,
      /^Exit code 0\.\nup$/,
    ),
  );
});
