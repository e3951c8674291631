import { execFileSync } from "node:child_process";
import { createPdf, createTestDirectory, type MockResponse, mockCommand, mockToolCall } from "@glassbox/testing";
import { expect, matchEach, test } from "./support/fixtures.ts";

const IMAGE = `localhost/glassbox-test-${process.pid}`;
const PROGRAMS = "node bash cat env git id ls sleep touch";

const runPodman = (...args: string[]): string => execFileSync("podman", args, { encoding: "utf8" }).trim();
const listContainers = (): string => runPodman("ps", "--quiet", "--filter", `ancestor=${IMAGE}`);
const mockJavaScript = (code: string): MockResponse => mockToolCall("run_code", { language: "javascript", code });

test.describe("@podman", () => {
  test.describe.configure({ mode: "default" });

  // The image is built from this machine's programs, so nothing is downloaded. The loader's cache locates the libraries
  // that are outside its default directories.
  test.beforeAll(() => {
    const copyPrograms = `for name in ${PROGRAMS}; do p=$(type -P $name); cp $p usr/bin/; ldd $p | grep -oE '/[^ ]+' | xargs cp --parents -nL -t .; done`;
    execFileSync("bash", [
      "-c",
      `d=$(mktemp -d); cd $d; mkdir -p usr/bin; ${copyPrograms}; cp --parents /etc/ld.so.cache .; tar c . | podman import -q - ${IMAGE}; rm -r $d`,
    ]);
  });
  test.afterAll(() => runPodman("rmi", "--force", IMAGE));
  test.beforeEach(({ testEnv }) =>
    Object.assign(testEnv.env, {
      GLASSBOX_SANDBOX: "podman",
      GLASSBOX_CONTAINER_IMAGE: IMAGE,
      GLASSBOX_CONTAINER_MEMORY: "300m",
      GLASSBOX_CONTAINER_CPUS: "0.5",
      GLASSBOX_CONTAINER_PROCESSES: "64",
      GLASSBOX_CONTAINER_FLAGS: "--runtime runc --ulimit nofile=1024:1024 --ulimit nproc=1024:1024",
    }),
  );

  test("a container has the same mounts, tools, parsers and allow-list as the default sandbox", async ({ testEnv }) => {
    const workspace = createTestDirectory(testEnv.tempDir.resolvePath('旧, "a" b:c'));
    testEnv.tempDir.writeFiles({
      "home/notes": "home-content",
      "home/.gitconfig": "[user]\nname = U\nemail = u@example.com",
    });
    workspace.writeFiles({ "a.pdf": createPdf([["金额"]]) });
    execFileSync("git", ["init", "-q", workspace.root]);
    const [allowedServer, otherServer] = [
      await testEnv.startHttpServer(undefined, "127.0.0.2"),
      await testEnv.startHttpServer(undefined, "127.0.0.2"),
    ];
    await testEnv.runCli("allow", "host", allowedServer.hostPort, "--workspace", workspace.root);
    const mockFetch = (url: string): MockResponse =>
      mockJavaScript(`console.log(await (await fetch("${url}")).text())`);
    testEnv.model.enqueueResponses(
      mockToolCall("write_file", { path: "a.txt", content: "needle" }),
      mockToolCall("search_text", { pattern: "needle" }),
      mockCommand(`touch .git/x /x; cat ${testEnv.tempDir.resolvePath("home/notes")}`),
      mockToolCall("git", { args: ["add", "a.txt"] }),
      mockToolCall("git", { args: ["commit", "-m", "first"] }),
      mockFetch(allowedServer.url),
      mockFetch(otherServer.url),
      mockToolCall("read_file", { path: "a.pdf" }),
    );
    await testEnv.runTurn("Go.", "--workspace", workspace.root);
    expect(testEnv.model.getToolResults()).toEqual(
      matchEach(
        /^Created/,
        /1:needle/,
        /Read-only.*\n.*Read-only.*\n.*No such file/,
        /^Exit code 0/,
        /1 file changed/,
        /from-host/,
        /not an allowed host/,
        /金额/,
      ),
    );
    expect([otherServer.requestUrls, listContainers()]).toEqual([[], ""]);
    expect((await testEnv.runCli("doctor")).stdout).toMatch(/✓ sandbox .*Podman/);
  });

  test("a container is restarted to protect a repository that the user adds", async ({ testEnv }) => {
    const { workspace } = testEnv;
    const results = await testEnv.runToolCalls(mockCommand("sleep 60 > /dev/null 2>&1 &"), () => {
      execFileSync("git", ["init", "-q", workspace.resolvePath("lib")]);
      return mockCommand("touch lib/.git/x");
    });
    expect(results[1]).toMatch(/restarted to protect a new repository[\s\S]*Read-only/);
  });

  test("memory, processes and CPU are limited", async ({ testEnv }) => {
    const [memory, processes, cpu] = await testEnv.runToolCalls(
      mockJavaScript("const buffers = []; for (let n = 0; n < 40; n++) buffers.push(Buffer.alloc(20e6, 1))"),
      mockJavaScript(
        'const children = Array.from({ length: 100 }, () => child_process.spawn("sleep", ["1"]).on("error", () => {})); console.log(children.filter((child) => child.pid).length < 64)',
      ),
      mockJavaScript(
        "for (const end = Date.now() + 2000; Date.now() < end; ); console.log(process.cpuUsage().user < 1.3e6)",
      ),
    );
    expect([memory, processes, cpu]).toEqual(matchEach(/^Exit code 137/, /true$/, /true$/));
  });

  test("the container exits when Glassbox is killed", async ({ testEnv }) => {
    testEnv.model.enqueueResponses(mockCommand("touch started; sleep 60"));
    const run = testEnv.spawnCli(["run", "Wait."]);
    await expect.poll(() => testEnv.workspace.exists("started")).toBe(true);
    expect(listContainers()).not.toBe("");
    await run.stop("SIGKILL");
    await expect.poll(listContainers).toBe("");
  });

  test("with a missing image, doctor gives the pull command and commands need approval", async ({ testEnv }) => {
    testEnv.env.GLASSBOX_CONTAINER_IMAGE = "localhost/absent";
    expect((await testEnv.runCli("doctor")).stdout).toContain("podman pull localhost/absent");
    expect(await testEnv.runToolCalls(mockCommand("true"))).toEqual(matchEach(/^Error: denied/));
  });
});
