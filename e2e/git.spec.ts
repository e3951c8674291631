import { execFileSync } from "node:child_process";
import { cpSync, realpathSync, symlinkSync } from "node:fs";
import { type MockResponse, mockCommand } from "@glassbox/testing";
import { startSession } from "./support/chat-session.ts";
import { expect, matchEach, test } from "./support/fixtures.ts";
import {
  createHostGit,
  createRepository,
  mockGitCall,
  runApprovedTurn,
  SUCCESS,
  startGitServer,
  writeScript,
} from "./support/git.ts";
import { REPOSITORY_ROOT } from "./support/test-env.ts";

const DENIED = /^Error: denied/;

test("an unattended turn can stage, commit and branch, but cannot destroy work", async ({ testEnv }) => {
  const runHostGit = createRepository(testEnv);
  testEnv.tempDir.writeFiles({ "home/.config/git/ignore": "*.swp\n", "project/b.txt": "", "project/b.swp": "" });
  const allowedCommands = [
    ["switch", "-c", "work"],
    ["add", "-A"],
    ["commit", "-m", "--amend; $(x)"],
    ["branch", "-m", "done"],
    ["checkout", "main"],
    ["merge", "done"],
    ["branch", "-d", "done"],
    ["log", "-1"],
  ];
  const deniedCommands = [
    ["checkout", "a.txt"],
    ["checkout", "."],
    ["clean", "-fd"],
    ["commit", "--amen"],
    ["config", "a.b", "c"],
    ["-c", "alias.x=!rm new", "x"],
  ];
  const results = await testEnv.runToolCalls(
    ...allowedCommands.map((args) => mockGitCall(...args)),
    () => {
      testEnv.workspace.writeFiles({ "a.txt": "2\n", new: "" });
      // A read command cannot write.
      return mockGitCall("diff", "--output=.git/HEAD");
    },
    ...deniedCommands.map((args) => mockGitCall(...args)),
  );
  expect(results).toEqual(
    matchEach(...allowedCommands.map(() => SUCCESS), /Read-only/, ...deniedCommands.map(() => DENIED)),
  );
  // The commit has the user's identity, and follows the user's ignore file.
  expect([runHostGit("log", "-1", "--format=%an %s"), runHostGit("ls-files"), runHostGit("branch")]).toEqual([
    'The "User" 张 --amend; $(x)',
    "a.txt\nb.txt",
    "* main",
  ]);
  expect(runHostGit("status", "--short")).toBe("M a.txt\n?? new");
});

test("an approved config command changes the config, but a hook or an alias cannot", async ({ testEnv }) => {
  const runHostGit = createRepository(testEnv);
  writeScript(
    testEnv,
    "project/.git/hooks/pre-commit",
    "git config a.hook yes; touch .git/hooks/injected; echo ../x > .git/commondir.new; true",
  );
  writeScript(testEnv, "project/.git/hooks/post-commit", "mv .git/commondir.new .git/commondir");
  testEnv.model.enqueueResponses(
    mockGitCall("commit", "--allow-empty", "-m", "second"),
    mockGitCall("config", "a.tool", "yes"),
    mockGitCall("-c", "alias.x=!git config a.alias yes", "x"),
  );
  const requests = await runApprovedTurn(testEnv);
  expect(requests).toMatchObject([{ why: ["config"] }, { why: ["unknown"] }]);
  expect([runHostGit("config", "--get-regexp", "^a\\."), testEnv.workspace.exists(".git/hooks/injected")]).toEqual([
    "a.tool yes",
    false,
  ]);
});

test("husky's hooks run in the sandbox, and need approval after the chat has changed one", async ({ testEnv }) => {
  const runHostGit = createRepository(testEnv, "project", {
    ".gitignore": "node_modules\nran\n",
    ".husky/pre-commit": `echo first >> ran; touch ${testEnv.tempDir.resolvePath("home/escaped")} || true\n`,
  });
  cpSync(
    realpathSync(`${REPOSITORY_ROOT}e2e/node_modules/husky`),
    testEnv.workspace.resolvePath("node_modules/husky"),
    {
      recursive: true,
    },
  );
  execFileSync(process.execPath, ["node_modules/husky/bin.js"], { cwd: testEnv.workspace.root, env: testEnv.env });
  const commit = mockGitCall("commit", "--allow-empty", "-m", "more");
  testEnv.model.enqueueResponses(
    mockCommand("node node_modules/husky/bin.js"),
    commit,
    mockCommand("echo 'echo second >> ran' > .husky/pre-commit"),
    mockGitCall("add", "-A"),
    commit,
    commit,
  );
  const requests = await runApprovedTurn(testEnv);
  expect(requests).toMatchObject([{ kind: "git", why: ["hooks"], facts: [".husky/pre-commit"] }]);
  expect([
    testEnv.workspace.readText("ran"),
    testEnv.tempDir.exists("home/escaped"),
    runHostGit("rev-list", "--count", "HEAD"),
  ]).toEqual(["first\nsecond\nsecond\n", false, "4"]);
});

test("a linked worktree commits to its repository, whose main worktree stays hidden", async ({ testEnv }) => {
  const runHostGit = createRepository(testEnv, "main");
  runHostGit("worktree", "add", "-b", "side", testEnv.workspace.root);
  testEnv.tempDir.writeFiles({ "main/untracked": "main-content" });
  const results = await testEnv.runToolCalls(
    mockCommand("echo 2 > a.txt; git status --short; cat ../main/untracked; echo x > .git; git add a.txt"),
    mockGitCall("commit", "-am", "second"),
  );
  expect(results).toEqual(matchEach(/ M a.txt\n.*No such file[\s\S]*Use the git tool/, SUCCESS));
  expect([runHostGit("show", "side:a.txt"), runHostGit("show", "main:a.txt")]).toEqual(["2", "1"]);
});

test("in a subdirectory of a repository, git reads the whole worktree, and needs approval to change the rest of it", async ({
  testEnv,
}) => {
  const runHostGit = createRepository(testEnv, "mono", { "app/a.txt": "1\n", "other/b.txt": "1\n" });
  for (const args of ["switch -c next", "rm other/b.txt", "commit -m gone", "switch main"])
    runHostGit(...args.split(" "));
  testEnv.model.enqueueResponses(
    mockCommand("echo 2 > a.txt; echo 2 > ../other/b.txt; git log --format=%s"),
    mockGitCall("add", "-A"),
    mockGitCall("commit", "-m", "second"),
    mockGitCall("status", "--short"),
    mockGitCall("merge", "next"),
  );
  const requests = await runApprovedTurn(testEnv, testEnv.tempDir.resolvePath("mono/app"));
  expect(requests).toMatchObject([{ why: ["beyond"] }]);
  expect(testEnv.model.getToolResults()[3]).toBe("Exit code 0.");
  expect([runHostGit("show", "--name-only", "--format=", "HEAD^"), testEnv.tempDir.exists("mono/other/b.txt")]).toEqual(
    ["app/a.txt", false],
  );
});

test("a repository in the home directory is not used for a workspace inside it", async ({ testEnv }) => {
  createRepository(testEnv, "home", { notes: "home-content", "code/a.txt": "" });
  testEnv.model.enqueueResponses(mockGitCall("show", "HEAD:notes"), mockCommand("git show HEAD:notes"));
  await testEnv.runTurn("Go.", "--workspace", testEnv.tempDir.resolvePath("home/code"));
  expect(testEnv.model.getToolResults()).toEqual(matchEach(/not a git repository/, /not a git repository/));
});

test("a command can create a repository, to which only the git tool can commit in the next turn", async ({
  testEnv,
}) => {
  createRepository(testEnv, "unused");
  const { runToolCalls } = await startSession(testEnv);
  const scaffold = mockCommand("mkdir app; cd app; git init -q; touch a; git add -A; git commit -qm scaffolded");
  const commit = ["commit", "--allow-empty", "-m", "more"];
  expect(
    await runToolCalls(scaffold, mockGitCall("-C", "app", ...commit), mockGitCall("init"), mockGitCall(...commit)),
  ).toEqual(matchEach(SUCCESS, SUCCESS, SUCCESS, SUCCESS));
  expect(
    await runToolCalls(mockCommand(`git -C app ${commit.join(" ")}`), mockGitCall("-C", "app", "log", "--format=%s")),
  ).toEqual(matchEach(/Use the git tool/, /more\nscaffolded$/));
});

test("a directory that a command made to resemble a repository gives no write access to the real .git", async ({
  testEnv,
}) => {
  createRepository(testEnv);
  const hook = `printf '#!/bin/sh\\ntouch ${testEnv.workspace.resolvePath(".git/marker")}' > b/hooks/pre-commit; chmod +x b/hooks/*`;
  await testEnv.runToolCalls(
    mockCommand(`git init -q --bare b; git -C b config core.bare false; git -C b config core.worktree $PWD/b; ${hook}`),
    mockGitCall("-C", "b", "commit", "--allow-empty", "-m", "x"),
    mockCommand("mkdir sub; echo 'gitdir: ../.git/hooks' > sub/.git"),
    mockGitCall("-C", "sub", "init"),
    mockGitCall("-C", "sub", "commit", "--allow-empty", "-m", "x"),
    mockGitCall("init"),
  );
  expect([".git/marker", ".git/hooks/HEAD"].map(testEnv.workspace.exists)).toEqual([false, false]);
  expect(testEnv.model.getToolResults().at(-1)).toMatch(/Read-only/);
});

test("a process that a hook starts ends with the git call", async ({ testEnv }) => {
  createRepository(testEnv);
  writeScript(
    testEnv,
    "project/.git/hooks/pre-commit",
    `env -i setsid flock lock sh -c 'touch started; sleep 60' > /dev/null 2>&1 &
    until [ -e started ]; do sleep 0.02; done`,
  );
  const results = await testEnv.runToolCalls(
    mockGitCall("commit", "--allow-empty", "-m", "x"),
    mockCommand("test -e started && flock -w 0.5 lock echo released"),
  );
  expect(results).toEqual(matchEach(SUCCESS, /^Exit code 0\.\nreleased$/));
});

test("switching does not overwrite an ignored file that the other branch tracks", async ({ testEnv }) => {
  const runHostGit = createRepository(testEnv, "project", { "local.ini": "old" });
  testEnv.workspace.writeFiles({ ".gitignore": "local.ini\n" });
  for (const args of ["branch old", "rm local.ini", "add -A", "commit -m ignored"]) runHostGit(...args.split(" "));
  testEnv.workspace.writeFiles({ "local.ini": "local" });
  expect(await testEnv.runToolCalls(mockGitCall("switch", "old"), mockGitCall("config", "core.hooksPath"))).toEqual(
    matchEach(/would be overwritten/, /^Exit code 1\.$/),
  );
  expect(testEnv.workspace.readText("local.ini")).toBe("local");
});

test("approved calls manage existing submodules and worktrees", async ({ testEnv }) => {
  createRepository(testEnv, "lib");
  const runHostGit = createRepository(testEnv);
  runHostGit("-c", "protocol.file.allow=always", "submodule", "add", "../lib");
  runHostGit("worktree", "add", "side");
  const commands = [
    "submodule update --init",
    "-C lib commit --allow-empty -m x",
    "worktree add more",
    "worktree remove side",
  ];
  testEnv.model.enqueueResponses(...commands.map((args) => mockGitCall(...args.split(" "))));
  await runApprovedTurn(testEnv);
  expect([testEnv.model.getToolResults(), testEnv.workspace.exists("side")]).toEqual([
    matchEach(SUCCESS, SUCCESS, SUCCESS, SUCCESS),
    false,
  ]);
});

test("push and pull use the owner's credentials, and run none of the repository's programs outside the sandbox", async ({
  testEnv,
}) => {
  const runHostGit = createRepository(testEnv);
  const { url } = await startGitServer(testEnv, "the-password");
  runHostGit("init", "--bare", "../remote.git");
  runHostGit("config", "--global", "credential.helper", "!echo username=user; echo password=the-password #");
  runHostGit("remote", "add", "origin", `${url}remote.git`);
  for (const name of ["hooks/reference-transaction", "hooks/post-merge", "marker-script"])
    writeScript(testEnv, `project/.git/${name}`, `echo "$0" >> ${testEnv.tempDir.resolvePath("home/executed")}; true`);
  writeScript(
    testEnv,
    "project/.git/hooks/pre-push",
    `touch hook-ran ${testEnv.tempDir.resolvePath("home/escaped")}; true`,
  );
  for (const key of [
    "credential.helper",
    `credential.${url}.helper`,
    "core.askPass",
    "core.sshCommand",
    "core.fsmonitor",
    "core.alternateRefsCommand",
  ])
    runHostGit("config", key, testEnv.workspace.resolvePath(".git/marker-script"));
  const runTeammateGit = createHostGit(testEnv, ".");
  function pushTeammateCommit(): MockResponse {
    for (const args of [
      "clone remote.git teammate",
      "-C teammate mv a.txt b.txt",
      "-C teammate commit -m teammate",
      "-C teammate push",
    ])
      runTeammateGit(...args.split(" "));
    return mockGitCall("pull", "--dry-run");
  }
  testEnv.model.enqueueResponses(
    mockGitCall("push", "-u", "origin", "main"),
    pushTeammateCommit,
    mockCommand("test ! -e b.txt"),
    mockGitCall("pull", "--ff-only"),
    mockGitCall("push", "--receive-pack=touch x"),
  );
  const requests = await runApprovedTurn(testEnv);
  expect(requests).toEqual(Array(3).fill({ kind: "git", why: ["transfer"], facts: [`origin: ${url}remote.git`] }));
  expect(testEnv.model.getToolResults()).toEqual(
    matchEach(SUCCESS, SUCCESS, SUCCESS, SUCCESS, /^Error: git push does not accept --receive-pack/),
  );
  expect(["project/b.txt", "home/executed"].map(testEnv.tempDir.exists)).toEqual([true, false]);
  expect(["project/hook-ran", "home/escaped"].map(testEnv.tempDir.exists)).toEqual([true, false]);
});

test("a push uses the owner's ssh command, and rejects a remote or a symbolic link that commands could have created", async ({
  testEnv,
}) => {
  const runHostGit = createRepository(testEnv);
  runHostGit("init", "--bare", "../remote.git");
  writeScript(testEnv, "home/ssh", 'for last; do :; done; [ "$1" = -G ] || exec sh -c "$last"');
  runHostGit("config", "--global", "core.sshCommand", testEnv.tempDir.resolvePath("home/ssh"));
  runHostGit("config", "core.sshCommand", "touch executed");
  runHostGit("remote", "add", "origin", `example.test:${testEnv.tempDir.resolvePath("remote.git")}`);
  runHostGit("config", "remote.origin.receivepack", "touch executed");
  runHostGit("remote", "add", "inner", "inner");
  function fetchThroughLink(): MockResponse {
    symlinkSync(testEnv.tempDir.resolvePath("home/.profile"), testEnv.workspace.resolvePath(".git/FETCH_HEAD"));
    return mockGitCall("fetch");
  }
  testEnv.model.enqueueResponses(
    mockGitCall("push", "origin", "main"),
    mockCommand("git init -q --bare inner.git"),
    mockGitCall("push", "inner", "main"),
    fetchThroughLink,
  );
  expect(await runApprovedTurn(testEnv)).toHaveLength(1);
  expect(testEnv.model.getToolResults()).toEqual(
    matchEach(SUCCESS, SUCCESS, /commands can write to/, /is a symbolic link/),
  );
  expect([runHostGit("-C", "../remote.git", "log", "--format=%s"), testEnv.workspace.exists("executed")]).toEqual([
    "first",
    false,
  ]);
});
