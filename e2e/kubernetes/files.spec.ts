// The server and a pod exchange a checkout's files, and the server decides which changes count.
import { chmodSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import { hostname } from "node:os";
import { stripVTControlCharacters } from "node:util";
import { createTestDirectory, mockCommand, mockToolCall, type ScriptEntry } from "@glassbox/testing";
import { startSession } from "../support/chat-session.ts";
import { expect, matchEach } from "../support/fixtures.ts";
import { createRepository, mockGitCall } from "../support/git.ts";
import { startNpmRegistry } from "../support/npm-registry.ts";
import { openTerminal } from "../support/terminal.ts";
import { test } from "./fixtures.ts";
import { LANGUAGE_SERVER_SCRIPT } from "./language-server.ts";

test("commands cannot change the repository, read a hidden file that git still commits, or exceed the size limit", async ({
  testEnv,
  namespace: _,
}) => {
  const runHostGit = createRepository(testEnv, "project", {
    "a.txt": "original\n",
    "data/customers.csv": "quince-customer\n",
    ".glassboxignore": "data/customers.csv\n*.key\n",
  });
  runHostGit("config", "--global", "filter.lfs.process", "git-lfs filter-process");
  // The image may lack git-lfs, so a shell function prints the arguments that the filter gives it.
  const mockGit = 'git() { if [ "$1" = rev-parse ]; then command git "$@"; else echo "$@"; fi; }';
  const { runTurn, sendCommand } = await startSession(testEnv);
  const { chatId, results } = await runTurn(
    {},
    mockCommand("grep -rs quince-customer . /glassbox; git show HEAD:data/customers.csv"),
    mockCommand("git branch stray; echo changed > a.txt; rm -r .git .glassboxignore data"),
    mockCommand(`ls -A; sh -c '${mockGit}; '"$(git config filter.lfs.process)"`),
    mockGitCall("commit", "-am", "second"),
  );
  expect(results.join()).not.toContain("quince-customer");
  expect(results).toEqual(
    matchEach(
      /^Exit code 128/,
      /reverted: \.git, \.glassboxignore/,
      /\.git\s+\.glassboxignore.*-c lfs\.storage=/s,
      /1 file changed/,
    ),
  );
  const branch = `glassbox/${chatId.slice(0, 8)}`;
  expect(runHostGit("branch", "--list", "stray")).toBe("");
  expect(runHostGit("show", `${branch}:a.txt`, `${branch}:data/customers.csv`)).toMatch(/changed\nquince-customer/);

  await test.step("a running process gets no new hidden file from the server, and keeps its own", async () => {
    const terminal = await openTerminal(sendCommand, chatId);
    const directory = (await terminal.runLine("pwd")).match(/\/\S+(?=\r\nstatus)/)?.[0] ?? "";
    const checkout = createTestDirectory(directory);
    await terminal.runLine("echo loquat > own.key");
    await expect.poll(() => checkout.exists("own.key")).toBe(true);
    const readAfter = (path: string) =>
      terminal.runLine(`until [ -e ${path} ]; do sleep 0.05; done; cat *.key notes/*`);
    checkout.writeFiles({ "new.key": "quince", ready: "" });
    const output = await readAfter("ready");
    expect(output).toContain("loquat");
    checkout.writeFiles({ "notes/.glassboxignore": "c.md", "notes/c.md": "quince", "notes/d.md": "" });
    expect(output + (await readAfter("notes/d.md"))).not.toContain("quince");
    testEnv.workspace.writeFiles({ ".glassboxignore": "data/customers.csv\n*.key\nready\n" });
    await terminal.runLine("while [ -e ready ]; do sleep 0.05; done");
    expect(["own.key", "new.key"].map((path) => checkout.readText(path))).toEqual(["loquat\n", "quince"]);
  });

  await test.step("a hidden file stays in the pod while a process writes to it, and undo leaves an open file", async () => {
    const terminal = await openTerminal(sendCommand, chatId);
    const checkout = createTestDirectory((await terminal.runLine("pwd")).match(/\/\S+(?=\r\nstatus)/)?.[0] ?? "");
    await terminal.runLine("exec 3> log.key; echo first >&3");
    await expect.poll(() => checkout.exists("log.key")).toBe(true);
    await runTurn(chatId, mockCommand("mkdir new; echo a | tee new/.glassboxignore open.txt"), mockCommand("true"));
    await terminal.runLine("exec 4>> open.txt");
    expect(await sendCommand({ type: "chat.restore", chatId, target: { kind: "turn" } })).toMatchObject({ ok: true });
    expect(["new/.glassboxignore", "open.txt"].map(checkout.readText)).toEqual(["a\n", "a\n"]);
    await terminal.runLine("echo second >&3; exec 3>&- 4>&-; rm open.txt");
    expect((await runTurn(chatId, mockCommand("cat log.key"))).results).toEqual(matchEach(/No such file/));
    expect(checkout.readText("log.key")).toBe("first\nsecond\n");
  });

  await test.step("the step after one that exceeds the size limit has the earlier files", async () => {
    const commands = ["touch b.txt", "truncate -s 1000G large.bin", "ls *.*"];
    expect((await runTurn(chatId, ...commands.map((command) => mockCommand(command)))).results).toEqual(
      matchEach(/^Exit code 0/, /exceeded 10 GiB/, /^Exit code 0.\na.txt\nb.txt$/),
    );
  });
});

test("each pod installs the dependencies and language servers on demand, and has the granted directories", async ({
  testEnv,
  namespace,
}) => {
  const programs = { pyright: { "pyright-langserver": LANGUAGE_SERVER_SCRIPT, pyright: "" } };
  const registry = await startNpmRegistry(testEnv, { host: "127.0.0.2", programs });
  testEnv.tempDir.writeFiles({
    "home/.npmrc": `registry=${registry.url}\naudit=false\nupdate-notifier=false\n`,
    "home/shared/input.txt": "granted\n",
    "mounted/input.txt": "granted\n",
    "mounted/inner/.keep": "",
  });
  const [shared, mounted] = [testEnv.tempDir.resolvePath("home/shared"), testEnv.tempDir.resolvePath("mounted")];
  const scripts = { postinstall: "echo $HOSTNAME | tee -a $INIT_CWD/generated.txt > node_modules/built" };
  const runHostGit = createRepository(testEnv, "project", {
    "package.json": JSON.stringify({ dependencies: { one: "*" }, scripts }),
    "index.ts": "",
    "main.py": "",
    ".gitignore": "node_modules\n",
  });
  testEnv.workspace.writeFiles({
    "node_modules/local.txt": "",
    "pre-commit": `#!/usr/bin/env node
      console.log("hook", require(process.cwd() + "/node_modules/one").name);
      for (const directory of ${JSON.stringify([shared, `${mounted}/inner`])})
        require("node:fs").writeFile(directory + "/hook.txt", "", () => {});`,
  });
  const hookPath = testEnv.workspace.resolvePath("pre-commit");
  chmodSync(hookPath, 0o755);
  symlinkSync("../../pre-commit", testEnv.workspace.resolvePath(".git/hooks/pre-commit"));
  const { runTurn, sendCommand, workspaceId } = await startSession(testEnv);
  const { chatId } = await runTurn({}, mockToolCall("list_files", {}));
  const runSteps = async (...script: ScriptEntry[]): Promise<string[]> => (await runTurn(chatId, ...script)).results;
  const addGrant = (value: string, kind: "folder" | "writable-folder" = "writable-folder") =>
    sendCommand({ type: "grants.add", workspaceId, grant: { kind, value } });
  const getDiagnostics = (path: string) =>
    sendCommand({ type: "languageServers.diagnostics", workspaceId, chatId, path, content: "" });

  await test.step("a terminal shows the install before its only prompt, and no lock file remains", async () => {
    const terminal = await openTerminal(sendCommand, chatId);
    const screen = stripVTControlCharacters(
      (await sendCommand({ type: "terminals.read", ...terminal.ref })).result.text,
    );
    expect(screen).toMatch(/^\[Installing.*added 1 package/s);
    expect(screen.match(/project \$/g)).toHaveLength(1);
    expect(await runSteps(mockGitCall("add", "-v", "."), mockGitCall("commit", "-m", "second"))).toEqual(
      matchEach(/^Exit code 0.\nadd 'generated.txt'\nadd 'pre-commit'$/, /hook one/),
    );
    expect(runHostGit("log", "--all", "--format=%s")).toContain("second");
    const installation = await sendCommand({ type: "languageServers.install", workspaceId, chatId, name: "pyright" });
    expect(installation).toMatchObject({ ok: true });
  });

  await test.step("commands and hooks write to a linked grant in the same pod", async () => {
    const [podName = ""] = await namespace.listPods();
    await addGrant(shared);
    expect(
      await runSteps(
        mockCommand(`cd ${shared}; cp input.txt output.txt; echo $HOSTNAME`),
        mockGitCall("log", `--output=${shared}/log.txt`),
        mockGitCall("commit", "--allow-empty", "-m", "empty"),
        mockCommand(`ls ${shared}`),
      ),
    ).toEqual(
      matchEach(new RegExp(`^Exit code 0.\n${podName}$`), /./, /hook one/, /\nhook.txt\ninput.txt\noutput.txt$/),
    );
    expect(readFileSync(`${shared}/output.txt`, "utf8")).toBe("granted\n");
    expect(existsSync(`${shared}/hook.txt`)).toBe(true);
  });

  await test.step("a command outside the sandbox runs on the server, reaches the pod, and can be undone", async () => {
    const command = "cp node_modules/local.txt outside.txt; touch node_modules/host.txt; seq 50000; echo $HOSTNAME";
    await runSteps(mockCommand(command, { outside: true }), mockCommand("ls outside.txt node_modules"));
    const { events } = (await sendCommand({ type: "chat.export", chatId })).result;
    const question = events.findLast(({ type }) => type === "approval.requested")?.seq ?? 0;
    await sendCommand({ type: "chat.answer", chatId, question, verdict: "once" });
    await expect.poll(() => testEnv.model.getToolResults().at(-1)).toContain("node_modules:");
    await sendCommand({ type: "chat.wait", chatId, seq: question });
    const [output = "", listing] = testEnv.model.getToolResults().slice(-2);
    expect([output, listing]).toEqual(
      matchEach(new RegExp(`upgraded in the pod.*${hostname()}$`, "s"), /outside.txt\s+node_modules:\nbuilt\none$/),
    );
    const mockRead = mockToolCall("read_output", { id: output.match(/id=(\w+)/)?.[1], offset: 25_000 });
    await sendCommand({ type: "chat.restore", chatId, target: { kind: "turn" } });
    expect(await runSteps(mockCommand("ls outside.txt"), mockRead)).toEqual(matchEach(/No such file/, /25001/));
    expect(testEnv.workspace.exists("node_modules/host.txt")).toBe(false);
  });

  await test.step("in a new pod, the editor's install runs no script and changes no file, and Plan mode can use it", async () => {
    // A pod can have no link in a parent of its mount points, so these grants need a new pod, with mounts.
    await addGrant(mounted, "folder");
    await addGrant(`${mounted}/inner`);
    await addGrant("/usr/share/misc", "folder");
    await getDiagnostics("index.ts");
    const planTurn = await runTurn(
      { chatId, mode: "plan" },
      mockToolCall("list_files", { path: "node_modules" }),
      mockCommand("ls node_modules; git status --short"),
      mockCommand(
        `cat ${shared}/input.txt ${mounted}/input.txt; ls -d /usr/share/misc; touch ${mounted}/inner/plan.txt`,
      ),
    );
    expect(planTurn.results).toEqual(
      matchEach(/one/, /^Exit code 0.\none$/, /granted\ngranted\n\/usr\/share\/misc\n.*Read-only/s),
    );
  });

  await test.step("the first command runs the install scripts, and a nested writable grant is at its own path", async () => {
    const mockWrite = mockCommand(
      `echo new | tee new.txt ${mounted}/inner/new.txt ${mounted}/new.txt; ls node_modules`,
    );
    expect((await runTurn({ chatId, mode: "auto" }, mockWrite)).results).toEqual(matchEach(/Read-only.*\nbuilt\none/s));
    expect([`${mounted}/inner/new.txt`, `${mounted}/new.txt`].map((path) => existsSync(path))).toEqual([true, false]);
  });

  await test.step("a third pod installs the language server, and then the dependencies of a hook", async () => {
    await namespace.runKubectl(["delete", "pods", "--all"]);
    const requestCount = registry.requestUrls.length;
    expect(await getDiagnostics("main.py")).toMatchObject({ result: [{ message: "from-pod" }] });
    expect(registry.requestUrls.slice(requestCount)).not.toContain("/one");
    expect(await sendCommand({ type: "changes.commit", chatId, message: "third" })).toMatchObject({
      result: { output: expect.stringContaining("hook one") },
    });
    expect(existsSync(`${mounted}/inner/hook.txt`)).toBe(true);
  });
});
