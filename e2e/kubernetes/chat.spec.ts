// An isolated chat works in a pod as it does locally.
import { mockCommand, mockToolCall, type ScriptEntry } from "@glassbox/testing";
import { startSession } from "../support/chat-session.ts";
import { getSessionCookie } from "../support/client.ts";
import { expect, matchEach } from "../support/fixtures.ts";
import { createRepository, mockGitCall } from "../support/git.ts";
import { startNpmRegistry } from "../support/npm-registry.ts";
import { openTerminal } from "../support/terminal.ts";
import { API_KEY } from "../support/test-env.ts";
import { test } from "./fixtures.ts";

/** A loopback address that the sandbox treats as a remote host. */
const REMOTE_HOST = "127.0.0.2";

test("a chat takes a warm pod, and has its tools, network, terminal, preview, browser, undo and merge", async ({
  testEnv,
  namespace,
}) => {
  const runHostGit = createRepository(testEnv, "project", {
    "a.txt": "original\n",
    "package.json": "{}",
    ".gitignore": "node_modules\n",
  });
  const registry = await startNpmRegistry(testEnv, { host: REMOTE_HOST });
  const hostServer = await testEnv.startHttpServer(undefined, REMOTE_HOST);
  const deniedServer = await testEnv.startHttpServer(undefined, REMOTE_HOST);
  testEnv.env.GLASSBOX_KUBERNETES_BROWSER_IMAGE = process.env.GLASSBOX_KUBERNETES_BROWSER_IMAGE;
  testEnv.tempDir.writeFiles({ "home/.npmrc": `registry=${registry.url}\n` });
  testEnv.env.GLASSBOX_KUBERNETES_WARM_PODS = "1";
  // The image lacks this locale.
  testEnv.env.LANG = "zh_CN.UTF-8";
  const { runTurn, sendCommand, workspaceId, server } = await startSession(testEnv);
  await expect.poll(() => namespace.listPods()).toHaveLength(1);
  const [podName = ""] = await namespace.listPods();
  const { chatId, results } = await runTurn({}, mockCommand("echo $HOSTNAME $UID"));
  const runSteps = async (...script: ScriptEntry[]): Promise<string[]> => (await runTurn(chatId, ...script)).results;

  await test.step("the pod is restricted, and has no credentials", async () => {
    expect(results).toEqual(matchEach(new RegExp(`${podName} 1000$`)));
    await expect.poll(() => namespace.listPods(`glassbox/checkout=${chatId}`)).toEqual([podName]);
    const { spec } = JSON.parse(await namespace.runKubectl(["get", "pod", podName, "--output=json"]));
    const quantities = { cpu: expect.any(String), memory: expect.any(String) };
    for (const { resources } of spec.containers)
      expect(resources).toEqual({ requests: quantities, limits: quantities });
    const policy = await namespace.runKubectl(["get", "networkpolicy", "glassbox-runners", "--output=json"]);
    expect(JSON.parse(policy).spec).toEqual({
      podSelector: { matchLabels: { "app.kubernetes.io/name": "glassbox-runner" } },
      policyTypes: ["Ingress", "Egress"],
    });
    // The last character is a class, so that the command does not match its own text.
    const keyPattern = `${API_KEY.slice(5, -1)}[${API_KEY.at(-1)}]`;
    expect(await runSteps(mockCommand(`ls /var/run/secrets; cat /proc/*/environ | grep -c '${keyPattern}'`))).toEqual(
      matchEach(/No such file[\s\S]*^0$/m),
    );
  });

  await test.step("tools and git", async () => {
    expect(
      await runSteps(
        mockToolCall("write_file", { path: "b.txt", content: "needle\n" }),
        mockToolCall("search_text", { pattern: "needle" }),
        mockGitCall("add", "b.txt"),
        mockGitCall("commit", "-m", "second"),
      ),
    ).toEqual(matchEach(/^Created/, /1:needle/, /^Exit code 0/, /1 file changed/));
    expect(runHostGit("log", "--all", "--format=%s")).toContain("second");
    expect(testEnv.workspace.exists("b.txt")).toBe(false);
  });

  await test.step("the registry, the allow-list and a grant", async () => {
    const mockFetch = mockCommand(`node -e 'fetch("${hostServer.url}").then((r) => r.text()).then(console.log)'`);
    const install = mockCommand(`npm install --no-audit one && node -p 'require("one").name'`);
    expect(await runSteps(install)).toEqual(matchEach(/^Exit code 0[\s\S]*\none$/));
    testEnv.model.enqueueResponses(mockFetch);
    const deniedRun = await testEnv.runTurn("Go.", "--isolated");
    expect([testEnv.model.getToolResults(), hostServer.requestUrls], deniedRun.stderr).toEqual([
      matchEach(/not an allowed host/),
      [],
    ]);
    await sendCommand({ type: "grants.add", workspaceId, grant: { kind: "host", value: hostServer.hostPort } });
    expect(await runSteps(mockFetch)).toEqual(matchEach(/from-host/));
  });

  await test.step("the terminal and a preview", async () => {
    const terminal = await openTerminal(sendCommand, chatId);
    expect(await terminal.runLine(`word=你好; echo $HOSTNAME \${#word}`)).toContain(`${podName} 2`);
    const listen = `require("http").createServer((_, response) => response.setHeader("content-type", "text/html").end("from-pod <input type=file> <a download=report.txt href=/>Export</a>")).listen(5173)`;
    await runSteps(mockToolCall("run_command", { command: `node -e '${listen}'`, background: true }));
    const listPreviews = async () => (await sendCommand({ type: "previews.list", workspaceId, chatId })).result;
    await expect.poll(listPreviews).toMatchObject([{ sandboxPort: 5173 }]);
    const headers = { cookie: await getSessionCookie(server.link) };
    const response = await fetch(`http://localhost:${(await listPreviews())[0]?.port}/`, { headers });
    expect(await response.text()).toContain("from-pod");
  });

  await test.step("Plan mode reaches its own server and not the chat's, and its container's first process has a filter", async () => {
    const serveAndFetch = `http.createServer((_, response) => response.end("from-plan")).listen(5173, () => fetch("http://localhost:5173").then((r) => r.text()).then(console.log).then(process.exit))`;
    const { results } = await runTurn(
      { chatId, mode: "plan" },
      mockCommand("echo > /dev/tcp/127.0.0.1/5173; grep -h Seccomp_filters /proc/{1,self}/status"),
      mockCommand(`node -e '${serveAndFetch}'`),
    );
    expect(results).toEqual(
      matchEach(/Connection refused.*Seccomp_filters:\s(\d+)\nSeccomp_filters:\s\1/s, /^Exit code 0.\nfrom-plan$/),
    );
  });

  await test.step("the browser runs in its own pod, which has no file of the chat", async (step) => {
    step.skip(!testEnv.env.GLASSBOX_KUBERNETES_BROWSER_IMAGE, "GLASSBOX_KUBERNETES_BROWSER_IMAGE is not set.");
    const steps = [
      { upload: "b.txt", evaluate: "document.querySelector('input').files[0].text()" },
      { click: "Export" },
      { evaluate: `fetch("${hostServer.url}page", { mode: "no-cors" }).then(() => "fetched")` },
      { evaluate: `fetch("${deniedServer.url}", { mode: "no-cors" }).then(() => "", () => "")` },
    ];
    const browseTurn = await runTurn({ chatId, mode: "auto" }, mockToolCall("browse", { url: "/", steps }));
    expect(browseTurn.results).toEqual(matchEach(/step 1: needle.*step 3: fetched.*report\.txt, \d+ bytes\nfrom-pod/s));
    expect([hostServer.requestUrls.at(-1), deniedServer.requestUrls]).toEqual(["/page", []]);
    const browserPod = (await namespace.listPods(`glassbox/checkout=${chatId}`)).find((name) => name !== podName);
    const { spec } = JSON.parse(await namespace.runKubectl(["get", `pod/${browserPod}`, "--output=json"]));
    expect(spec.volumes.map(({ name }: { name: string }) => name)).toEqual(["tmp-browser", "programs"]);
  });

  await test.step("undo and merge", async () => {
    const changeTurn = await runTurn({ chatId, mode: "auto" }, mockCommand("echo changed > a.txt"));
    expect(changeTurn.results).toEqual(matchEach(/^Exit code 0/));
    await sendCommand({ type: "chat.restore", chatId, target: { kind: "turn" } });
    expect(await runSteps(mockCommand("cat a.txt"))).toEqual(matchEach(/original$/));
    expect(await sendCommand({ type: "merge.apply", chatId })).toMatchObject({ ok: true });
    expect(testEnv.workspace.readText("b.txt")).toBe("needle\n");
  });

  await test.step("a chat in place stays local", async () => {
    await runTurn({ isolated: false }, mockCommand("echo $HOSTNAME > local.txt"));
    expect(testEnv.workspace.readText("local.txt")).not.toContain("glassbox-runner");
  });

  await test.step("the pool is refilled, and a stopped server leaves no pod", async () => {
    await expect.poll(() => namespace.listPods("!glassbox/checkout")).toHaveLength(1);
    await server.stop();
    await expect.poll(() => namespace.runKubectl(["get", "pods,jobs", "--output=name"])).toBe("");
  });
});
