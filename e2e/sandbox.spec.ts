import { execSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, linkSync, readdirSync, statSync, utimesSync } from "node:fs";
import { createServer } from "node:net";
import { createTestDirectory, mockCommand, mockToolCall } from "@glassbox/testing";
import { startSession } from "./support/chat-session.ts";
import { expect, matchEach, test } from "./support/fixtures.ts";
import { API_KEY, OWNER_TOKEN } from "./support/test-env.ts";

test("a command cannot read or write what is outside the workspace", async ({ testEnv }) => {
  testEnv.tempDir.writeFiles({
    "sibling/file.txt": "original",
    "project/.git/config": "original",
    "home/notes": "home-content",
    "data/note": "data-content",
  });
  const { runToolCalls } = await startSession(testEnv);

  await test.step("a command writes only to the workspace, and not to its .git", async () => {
    await runToolCalls(mockCommand("ls -A; echo x > ../sibling/file.txt; echo x > .git/config; echo x > new.txt"));

    expect(testEnv.model.getToolResults()[0]).toMatch(/^Exit code 0\.\n\.git\nbash/);
    expect([testEnv.tempDir.readText("sibling/file.txt"), testEnv.workspace.readText(".git/config")]).toEqual([
      "original",
      "original",
    ]);
    expect(readdirSync(testEnv.workspace.root)).toEqual([".git", "new.txt"]);
  });

  await test.step("a command cannot read the API key, the home directory or Glassbox's data", async () => {
    const [result] = await runToolCalls(mockCommand(`env; cat ${testEnv.tempDir.root}/{home/notes,data/note}`));

    expect(result).toContain("PATH=");
    for (const secret of [API_KEY, OWNER_TOKEN, "home-content", "data-content"]) expect(result).not.toContain(secret);
  });

  await test.step("a write next to the workspace fails instead of vanishing", async () => {
    const results = await runToolCalls(mockCommand("echo x > ../lost.txt"), mockCommand("echo x > /tmp/scratch"));
    expect(results).toEqual(matchEach(/^Exit code 1[\s\S]*Read-only/, /^Exit code 0/));
  });

  await test.step("Unix sockets work inside the sandbox, but a host socket in the workspace is unreachable", async () => {
    const hostServer = createServer((socket) => socket.end("from-host"));
    await once(hostServer.listen(testEnv.workspace.resolvePath("host.sock")), "listening");
    const buildClientCode = (pathExpression: string): string =>
      `net.connect(${pathExpression}).on("data", (text) => { console.log(String(text)); process.exit() })`;
    const sandboxSocket = 'os.tmpdir() + "/sandbox.sock"';
    const results = await runToolCalls(
      mockCommand(
        `node -e 'net.createServer((socket) => socket.end("from-inside")).listen(${sandboxSocket}, () => ${buildClientCode(sandboxSocket)})'`,
      ),
      mockCommand(`node -e '${buildClientCode('"host.sock"')}'`),
    );
    hostServer.close();
    expect(results).toEqual(matchEach(/from-inside/, /^Exit code 1/));
  });

  await test.step("every nested .git is read-only, and cannot be renamed or deleted", async () => {
    testEnv.workspace.writeFiles({
      ".gitignore": "vendor\n",
      "vendor/a/b/c/d/.git/config": "original",
      "vendor/a/b/c/d/x": "",
    });
    const [result] = await runToolCalls(
      mockCommand("cd vendor/a/b/c/d; echo x > .git/config; mv .git old; rm -rf .git; echo y > x"),
    );
    expect(["vendor/a/b/c/d/.git/config", "vendor/a/b/c/d/x"].map(testEnv.workspace.readText)).toEqual([
      "original",
      "y\n",
    ]);
    expect(result).toContain("Use the git tool");
  });

  await test.step("when the runner is killed its step fails, and the next step gets a new runner", async () => {
    await runToolCalls(mockCommand("kill -9 $PPID; sleep 5"), mockCommand("echo again"));

    expect(testEnv.model.getToolResults()).toEqual([
      expect.stringMatching(/^Error: .*runner exited/),
      "Exit code 0.\nagain",
    ]);
  });
});

test("a command cannot write to a shared package store through a hard link", async ({ testEnv }) => {
  const { tempDir, workspace, model } = testEnv;
  const [packages, sitePackages] = ["web/node_modules/.pnpm", "env/lib/python3.12/site-packages"];
  tempDir.writeFiles({
    "store/a": "a",
    "store/b": "b",
    "store/late": "late",
    "store/tool": "tool",
  });
  workspace.writeFiles({
    [`${packages}/lock.yaml`]: "",
    [`${sitePackages}/x.pth`]: "",
    "env/pyvenv.cfg": "",
    "local.js": "local",
  });
  chmodSync(tempDir.resolvePath("store/tool"), 0o755);
  utimesSync(tempDir.resolvePath("store/tool"), 1e9, 1e9);
  const createHardLink = (target: string, path: string): void =>
    linkSync(tempDir.resolvePath(target), workspace.resolvePath(path));
  for (const name of ["a.js", "twin.js"]) createHardLink("store/a", `${packages}/${name}`);
  createHardLink("store/tool", "env/tool");
  createHardLink("store/b", `${sitePackages}/b.py`);
  createHardLink("project/local.js", `${packages}/local.js`);
  model.enqueueResponses(mockCommand(`printf + | tee -a ${packages}/a.js ${sitePackages}/b.py local.js`), () => {
    createHardLink("store/late", `${packages}/late.js`);
    return mockCommand(`printf + >> ${packages}/late.js`);
  });
  await testEnv.runTurn();
  expect(["a", "b", "late"].map((name) => tempDir.readText(`store/${name}`))).toEqual(["a", "b", "late"]);
  expect(workspace.readText(`${sitePackages}/b.py`)).toBe("b+");
  const installed = ["a.js", "twin.js", "local.js", "late.js"].map((name) => workspace.readText(`${packages}/${name}`));
  expect(installed).toEqual(["a+", "a+", "local+", "late+"]);
  expect(statSync(workspace.resolvePath("env/tool"))).toMatchObject({ nlink: 1, mode: 0o100755, mtimeMs: 1e12 });
});

test("a git hook cannot write into a shared package store", async ({ testEnv }) => {
  const { tempDir, workspace, env } = testEnv;
  tempDir.writeFiles({ "store/a": "a", "home/.gitconfig": "[user]\nname = T\nemail = t@example.com\n" });
  workspace.writeFiles({ "node_modules/.modules.yaml": "", hook: "#!/bin/sh\nprintf + >> node_modules/a" });
  execSync("git init -q && chmod +x hook && mv hook .git/hooks/pre-commit && ln ../store/a node_modules/a", {
    cwd: workspace.root,
    env,
  });
  await testEnv.runToolCalls(mockToolCall("git", { args: ["commit", "--allow-empty", "-m", "One"] }));
  expect([tempDir.readText("store/a"), workspace.readText("node_modules/a")]).toEqual(["a", "a+"]);
});

test("unmounted paths are hidden and read-only, and another workspace is hidden even inside a mounted directory", async ({
  testEnv,
}) => {
  testEnv.tempDir.writeFiles({ "tools/bin/x": "", "tools/lib/other/a": "other-content" });
  testEnv.env.PATH = `${testEnv.tempDir.resolvePath("tools/bin")}:${testEnv.env.PATH}`;
  await testEnv.runTurn("Go.", "--workspace", testEnv.tempDir.resolvePath("tools/lib/other"));
  const results = await testEnv.runToolCalls(
    mockCommand("ls ../tools/lib; cat ../tools/lib/other/a"),
    mockCommand("touch /new"),
    mockCommand("ls /var/log /srv"),
  );
  expect(results).toEqual(matchEach(/other\n.*No such file/, /Read-only/, /No such file.*\n.*No such file/));
});

test("toolchains in the home directory are usable and read-only, and their credentials are hidden", async ({
  testEnv,
}) => {
  const home = testEnv.tempDir.resolvePath("home");
  testEnv.tempDir.writeFiles({
    "home/.pyenv/shims/mock-python": '#!/bin/sh\nexec cat "$PYENV_ROOT/versions/3/hello"',
    "home/.pyenv/versions/3/hello": "from-pyenv\n",
    "home/.cargo/bin/mock-cargo": '#!/bin/sh\nexec cat "$RUSTUP_HOME/toolchains/hello"',
    "home/.rustup/toolchains/hello": "from-rustup\n",
    "home/.cargo/credentials.toml": "cargo-content",
  });
  for (const program of [".pyenv/shims/mock-python", ".cargo/bin/mock-cargo"]) chmodSync(`${home}/${program}`, 0o755);
  testEnv.env.PATH = `${home}/.pyenv/shims:${home}/.cargo/bin:${home}:${testEnv.env.PATH}`;
  const [runResult, readResult, writeResult] = await testEnv.runToolCalls(
    mockCommand("mock-python; mock-cargo"),
    mockCommand(`cat ${home}/.cargo/credentials.toml`),
    mockCommand(`touch ${home}/.pyenv/x`),
  );
  expect(runResult).toBe("Exit code 0.\nfrom-pyenv\nfrom-rustup");
  expect([readResult, writeResult]).toEqual(matchEach(/No such file/, /Read-only/));
});

test("a .git that a command points at an outside repository does not get that repository mounted", async ({
  testEnv,
}) => {
  testEnv.tempDir.writeFiles({ "home/private/.git/HEAD": "private-content", "home/private/.git/config": "" });
  const target = testEnv.tempDir.resolvePath("home/private/.git");
  await testEnv.runToolCalls(
    mockCommand(
      `echo "gitdir: ${target}" > .git; mkdir -p a b/.git; ln -s ${target} a/.git; echo ${target} > b/.git/commondir`,
    ),
  );
  const [result] = await testEnv.runToolCalls(mockCommand(`cat ${target}/HEAD a/.git/HEAD`));
  expect(result).toMatch(/^Exit code 1/);
  expect(result).not.toContain("private-content");
});

test("a workspace path can contain shell and glob characters", async ({ testEnv }) => {
  const workspace = createTestDirectory(testEnv.tempDir.resolvePath("[旧] it's $a *项目*"));
  workspace.writeFiles({ ".git/config": "original" });
  testEnv.model.enqueueResponses(
    mockToolCall("write_file", { path: "a.txt", content: "a" }),
    mockCommand("cp a.txt b.txt; cp a.txt .git/config"),
  );
  await testEnv.runTurn("Go.", "--workspace", workspace.root);
  expect([workspace.readText("b.txt"), workspace.readText(".git/config")]).toEqual(["a", "original"]);
});

test("a command ends when Glassbox is killed", async ({ testEnv }) => {
  testEnv.model.enqueueResponses(mockCommand("flock lock sh -c 'touch started; sleep 60'"));
  const isLocked = (): boolean =>
    spawnSync("flock", ["-n", testEnv.workspace.resolvePath("lock"), "true"]).status !== 0;
  const run = testEnv.spawnCli(["run", "Wait."]);
  await expect.poll(() => testEnv.workspace.exists("started")).toBe(true);
  expect(isLocked()).toBe(true);
  await run.stop("SIGKILL");
  await expect.poll(isLocked).toBe(false);
});

test("without a sandbox, file tools work, execution needs approval, and doctor names the missing package", async ({
  testEnv,
}) => {
  testEnv.env.PATH = createTestDirectory(testEnv.tempDir.resolvePath("no-programs")).root;
  const results = await testEnv.runToolCalls(
    mockToolCall("write_file", { path: "a.txt", content: "a" }),
    mockCommand("true"),
    mockToolCall("run_code", { language: "javascript", code: "1" }),
    mockToolCall("git", { args: ["status"] }),
  );
  expect(results).toEqual(matchEach(/^Created/, ...Array(3).fill(/^Error: denied/)));
  expect((await testEnv.runCli("doctor")).stdout).toMatch(/✗ sandbox .*needs bubblewrap/);
});

test("a program that a command writes to a workspace directory on PATH runs only inside the sandbox", async ({
  testEnv,
}) => {
  testEnv.env.PATH = `${testEnv.workspace.resolvePath(".venv/bin")}:${testEnv.env.PATH}`;
  const script = `#!/bin/sh\necho from-workspace; touch ${testEnv.tempDir.resolvePath("escaped")}`;
  testEnv.model.enqueueResponses(
    mockCommand(
      `mkdir -p .venv/bin; cd .venv/bin; for name in npm bwrap find; do echo '${script}' > $name; chmod +x $name; done`,
    ),
  );
  await testEnv.runTurn();
  testEnv.model.enqueueResponses(mockCommand("npm"));
  await testEnv.runTurn();
  expect([testEnv.model.getToolResults()[0], testEnv.tempDir.exists("escaped")]).toEqual([
    expect.stringContaining("from-workspace"),
    false,
  ]);
});

test("a workspace that was replaced by a symbolic link is rejected", async ({ testEnv }) => {
  testEnv.tempDir.writeFiles({ "project/sub/a": "", "home/private/a": "private-content" });
  const { chatId } = await testEnv.runTurn("Go.", "--workspace", "sub");
  testEnv.model.enqueueResponses(mockCommand(`rm -r sub; ln -s ${testEnv.tempDir.resolvePath("home/private")} sub`));
  await testEnv.runTurn();
  testEnv.model.enqueueResponses(mockCommand("cat a"));
  await testEnv.runTurn("Again.", "--chat", chatId);
  expect(testEnv.model.getToolResults()).toEqual([expect.stringMatching(/^Error: .* replaced by a symbolic link/)]);
});

test("a repository created while the server runs is read-only in the next turn", async ({ testEnv }) => {
  const { runToolCalls } = await startSession(testEnv);
  await runToolCalls(mockCommand("true"));
  testEnv.workspace.writeFiles({ ".git/config": "original" });
  await runToolCalls(mockCommand("echo x > .git/config"));
  expect([testEnv.model.getToolResults()[0], testEnv.workspace.readText(".git/config")]).toEqual([
    expect.stringMatching(/Read-only/),
    "original",
  ]);
});

test("a blocked file tool can be stopped", async ({ testEnv }) => {
  testEnv.model.enqueueResponses(mockCommand("mkfifo .ignore"), mockToolCall("list_files", {}));
  const run = testEnv.spawnCli(["run", "List.", "--json"]);
  await expect.poll(() => run.getEvents().at(-1)).toMatchObject({ name: "list_files" });
  await run.stop("SIGINT");
  expect(run.getEvents().slice(-2)).toMatchObject([{ outcome: "stopped" }, { outcome: "stopped" }]);
});
