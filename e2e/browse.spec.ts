import { type MockResponse, mockCommand, mockText, mockToolCall } from "@glassbox/testing";
import { chromium } from "@playwright/test";
import { startSession } from "./support/chat-session.ts";
import { expect, getStep, matchEach, sendMessage, test } from "./support/fixtures.ts";
import type { TestEnv } from "./support/test-env.ts";

const mockBrowse = (url: string, steps?: object[], options?: { look: boolean }): MockResponse =>
  mockToolCall("browse", { url, steps, ...options });

/** Writes `files`, and returns the call that starts a static server for them, which listens after `delayMs`. */
function mockServerCommand(testEnv: TestEnv, files: Record<string, string>, delayMs = 0): MockResponse {
  const server = `setTimeout(() => require("http").createServer(({ url }, response) =>
    require("fs").readFile("." + (url === "/" ? "/index.html" : url), (error, bytes) => response.writeHead(error ? 404 : 200).end(bytes)),
  ).listen(5173, "localhost"), ${delayMs});`;
  testEnv.workspace.writeFiles({ ...files, "serve.cjs": server });
  return mockCommand("node serve.cjs", { background: true });
}

test.beforeEach(({ testEnv }) => {
  testEnv.env.GLASSBOX_BROWSER = process.env.GLASSBOX_TEST_BROWSER || chromium.executablePath();
});

const APP_HTML = `<!doctype html><meta charset="utf-8"><title>Users</title>
<p>Save your work</p>
<form onsubmit="event.preventDefault(); localStorage.user = who.value + ' ' + kind.value; show()">
  <label>名字 <input id="who"></label><select id="kind" aria-label="Role"><option>Guest<option>Admin</select>
  <button>Save</button>
</form>
<h1 id="out"></h1>
<button onclick="confirm('Sure?') && box.showModal()">Delete</button>
<dialog id="box"><button onclick="box.close(); fetch('/gone'); console.error('pass-0123456789-word'); null.x">Delete</button></dialog>
<script>const show = () => { out.textContent = localStorage.user ?? "Nobody" }; show()</script>`;

test("browse waits for the server, performs the actions, and reports the page's errors", async ({ testEnv, page }) => {
  const steps = [
    { fill: "名字", with: "李雷", press: null },
    { fill: "Role", with: "Admin" },
    { click: "Save" },
    { open: "/", read: true },
    { click: "Delete" },
    { click: "Delete" },
  ];
  testEnv.model.enqueueResponses(
    mockServerCommand(testEnv, { "index.html": APP_HTML, ".env": "DB_PASSWORD=pass-0123456789-word" }, 3000),
    mockBrowse("localhost:5173", steps),
    mockBrowse("/", [{ click: "Nothing like it" }], { look: true }),
    mockText("Seen."),
  );
  await page.goto((await testEnv.startServer()).link);
  await sendMessage(page, "Try it.");
  await expect(getStep(page, "browse", "done").getByRole("img", { name: /Screenshot/ })).toBeVisible({
    timeout: 30_000,
  });
  await expect(page.getByRole("region", { name: "Turn report" })).toContainText("an action failed");
  const [, firstResult, secondResult] = testEnv.model.getToolResults();
  expect(firstResult).toMatch(/^\[After step 4\][\s\S]*heading "李雷 Admin"/);
  for (const line of [
    "confirm: Sure?",
    "GET http://localhost:5173/gone: 404",
    "error: [secret:DB_PASSWORD]",
    "Uncaught TypeError",
  ])
    expect(firstResult).toContain(line);
  expect(secondResult).toMatch(/^Error: step 1 failed: No visible element[\s\S]*heading "Nobody"/);
  expect(JSON.stringify(testEnv.model.requests.at(-1)?.messages).match(/data:image\/jpeg/g)).toHaveLength(1);
});

const TRANSFER_HTML = `<!doctype html><meta charset="utf-8">
<input type="file" id="chooser" multiple hidden><button onclick="chooser.click()">Import</button>
<a download="report.csv" href="data:text/csv,name%0Aquince">Export</a>
<button onclick="document.title = confirm('Sure?')">Delete</button>`;
const SOURCE_MAP = JSON.stringify({ version: 3, sources: ["app.ts"], names: [], mappings: "AAQA" });
const MAPPED_SCRIPT = `null.x\n//# sourceMappingURL=data:application/json;base64,${btoa(SOURCE_MAP)}`;
const DESCRIBE_FILES =
  "await Promise.all([...chooser.files].map(async (file) => [file.name, file.type, await file.text()]))";

test("browse acts on a page, and locates its errors", async ({ testEnv }) => {
  const { runToolCalls } = await startSession(testEnv);

  await test.step("browse uploads, downloads, dismisses a dialog, sets the viewport and evaluates", async () => {
    testEnv.tempDir.writeFiles({ "outside.txt": "outside" });
    const files = {
      "index.html": TRANSFER_HTML,
      "mapped.html": '<script src="/src/app.js"></script>',
      "src/app.js": MAPPED_SCRIPT,
      "loop.html": "<script>onload = () => setTimeout(() => { for (;;); }, 30)</script>",
      "data/a.csv": "甲",
      "b.json": "{}",
      "customers.csv": "quince",
      ".cursorignore": "customers.csv",
      ".env": "DB_PASSWORD=pass-0123456789-word",
    };
    const [, result, ...failures] = await runToolCalls(
      mockServerCommand(testEnv, files),
      mockBrowse("/", [
        { click: "Import", upload: ["data/a.csv", "b.json"], evaluate: DESCRIBE_FILES },
        { upload: "b.json", evaluate: "() => chooser.files.length" },
        { click: "Delete", dismiss: true, evaluate: "document.title" },
        { click: "Delete", evaluate: "document.title" },
        { viewport: [390, 844], evaluate: "({ innerWidth, link: document.links[0].firstChild.parentNode.tagName })" },
        { evaluate: "fetch('/.env').then((response) => response.text())" },
        { click: "Export" },
        { evaluate: "const response = await fetch('/b.json'); response.status" },
        { evaluate: "{ width: innerWidth, title: document.title }" },
      ]),
      ...[".env", "customers.csv", testEnv.tempDir.resolvePath("outside.txt")].map((upload) =>
        mockBrowse("/", [{ upload }]),
      ),
      mockBrowse("/", [{ evaluate: "missing.field" }]),
    );
    for (const line of [
      'Result: step 1: [["a.csv","text/csv","甲"],["b.json","application/json","{}"]]',
      "Result: step 2: 1",
      "Dismissed: confirm: Sure?\nResult: step 3: false",
      "Accepted: confirm: Sure?\nResult: step 4: true",
      'Result: step 5: {"innerWidth":390,"link":"A"}',
      "Result: step 6: DB_PASSWORD=[secret:DB_PASSWORD]",
      "Result: step 8: 200",
      'Result: step 9: {"width":390,"title":"true"}',
      "Download: report.csv, 11 bytes\nname\nquince",
    ])
      expect(result).toContain(line);
    expect(failures).toEqual(
      matchEach(
        /^Error: .*contains a secret/,
        /^Error: .*is hidden by/,
        /^Error: .*outside the workspace/,
        /^Error: .*missing is not defined/,
      ),
    );
  });

  await test.step("an error's location is mapped through an inline source map", async () => {
    expect(await runToolCalls(mockBrowse("/mapped.html"))).toEqual(matchEach(/at src\/app\.ts:9/));
  });

  // packages/sandbox/src/browser/actions.test.ts covers the longer timeout of an action in such a page.
  await test.step("an unresponsive page is reported as an error", async () => {
    expect(await runToolCalls(mockBrowse("/loop.html"))).toEqual(matchEach(/^Error: .*infinite loop\.$/));
  });
});

test("the browser cannot open local files, host ports or hosts that are not allowed", async ({ testEnv }) => {
  const hostServer = await testEnv.startHttpServer();
  const deniedServer = await testEnv.startHttpServer(undefined, "127.0.0.2");
  const allowedServer = await testEnv.startHttpServer(undefined, "127.0.0.3");
  let connectionCount = 0;
  for (const { server } of [hostServer, deniedServer]) server.on("connection", () => connectionCount++);
  testEnv.tempDir.writeFiles({ "private.txt": "top-private" });
  const file = `file://${testEnv.tempDir.resolvePath("private.txt")}`;
  const requestingTags = [hostServer, deniedServer].map(
    ({ url, hostPort }) =>
      `<img src="${url}"><script>new WebSocket("ws://${hostPort}"); new Worker(URL.createObjectURL(new Blob(["fetch('${url}')"])))</script>`,
  );
  const html = `<!doctype html>${requestingTags.join("")}<iframe src="${file}"></iframe><a href="${file}">File</a><img src="${allowedServer.url}yes">`;
  await testEnv.runCli("allow", "host", allowedServer.hostPort);
  const results = await testEnv.runToolCalls(
    mockServerCommand(testEnv, { "index.html": html }),
    mockBrowse("/", [{ click: "File" }, { open: file }]),
    ...[file, `view-source:${file}`, "chrome://version", hostServer.url, deniedServer.url].map((url) =>
      mockBrowse(url),
    ),
  );
  expect(results.slice(1)).toEqual(
    matchEach(
      new RegExp(`^Error: step 2 failed: Only http[\\s\\S]*${deniedServer.hostPort} is not an allowed host`),
      /^Error: Only http/,
      /^Error: Only http/,
      /^Error: Only http/,
      /^Error: No process listens on port \d+. These ports are open: 5173/,
      /^Error: .* is not an allowed host/,
    ),
  );
  expect([connectionCount, allowedServer.requestUrls, results.join().includes("top-private")]).toEqual([
    0,
    ["/yes"],
    false,
  ]);
});

test("without a browser, the error explains how to install one", async ({ testEnv }) => {
  testEnv.env.GLASSBOX_BROWSER = "no-such-browser";
  const results = await testEnv.runToolCalls(mockServerCommand(testEnv, {}), mockBrowse("http://localhost:5173/"));
  expect(results[1]).toMatch(/^Error: This machine has no Chrome or Chromium. Tell the user to .*GLASSBOX_BROWSER/);
});
