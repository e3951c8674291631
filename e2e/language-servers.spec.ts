import { chmodSync, existsSync, readdirSync } from "node:fs";
import { mockCommand, mockToolCall } from "@glassbox/testing";
import { connectClient } from "./support/client.ts";
import { expect, getButton, getStep, openTab, sendMessage, test } from "./support/fixtures.ts";
import { installLocalPackage } from "./support/packages.ts";

const PROJECT = {
  "tsconfig.json": '{ "compilerOptions": { "strict": true, "lib": ["es5"], "types": [] } }',
  "price.ts": "// The unit price.\nexport const price = 1;\n",
  "cart.ts": 'import { price } from "./price";\nexport const total: string = price',
};

test("a rename is one undoable step, and the editor shows diagnostics and goes to a definition", async ({
  testEnv,
  page,
}) => {
  const { workspace, model } = testEnv;
  installLocalPackage(testEnv, "typescript 7");
  workspace.writeFiles(PROJECT);
  testEnv.tempDir.writeFiles({ "data/config.json": '{ "checksAtEnd": false }' });
  const rename = mockToolCall("resolve_symbol", { path: "cart.ts", line: 2, symbol: "price", rename_to: "cost" });
  // On a loaded machine the server needs more than 1.5 s. The command keeps the retries from counting as a loop.
  model.enqueueResponses(rename);
  model.setDefaultResponse(() => {
    const results = model.getToolResults();
    if (results.at(-1)?.includes("has not answered yet")) return mockCommand(`echo retry ${results.length}`);
    return results.at(-1)?.includes("retry") ? rename : { text: "Done." };
  });
  await page.goto((await testEnv.startServer()).link);
  await sendMessage(page, "Rename it.");
  await expect(getStep(page, "resolve_symbol", "done")).toContainText("price → cost");
  expect(workspace.readText("price.ts")).toContain("const cost");
  expect(workspace.readText("cart.ts")).toBe('import { cost } from "./price";\nexport const total: string = cost');
  await getButton(page, "Undo").click();
  await expect
    .poll(() => [workspace.readText("price.ts"), workspace.readText("cart.ts")])
    .toEqual([PROJECT["price.ts"], PROJECT["cart.ts"]]);

  await openTab(page, "Files");
  const panel = page.getByRole("tabpanel", { name: "Files" });
  await panel.getByText("cart.ts").click();
  await expect(panel.locator(".cm-lintRange-error")).toHaveText("total");
  await expect(panel).toContainText("Type 'number' is not assignable to type 'string'.");
  const editor = panel.getByRole("textbox", { name: "cart.ts" });
  await editor.press("ControlOrMeta+End");
  await editor.pressSequentially(' + ""');
  await expect(panel).toContainText("No problems");
  for (const _ of ' + ""') await editor.press("ArrowLeft");
  await editor.press("F12");
  await expect(panel.locator(".cm-activeLine")).toHaveText("export const price = 1;");
});

test("a missing language server is offered after an edit, and installs into the sandbox's home", async ({
  testEnv,
  page,
}) => {
  const { workspace, model, tempDir } = testEnv;
  workspace.writeFiles({
    "go.mod": "module shop\n",
    "bin/go": [
      "#!/bin/sh",
      String.raw`printf '10%%\r20%%\n'`,
      `until [ -e '${workspace.resolvePath("ready")}' ]; do sleep 0.05; done`,
      String.raw`printf '#!/bin/sh\necho mock gopls\n' > "$GOBIN/gopls" && chmod +x "$GOBIN/gopls"`,
    ].join("\n"),
  });
  chmodSync(workspace.resolvePath("bin/go"), 0o755);
  tempDir.writeFiles({ "data/config.json": '{ "checksAtEnd": false, "formats": false }' });
  const searchPath = testEnv.env.PATH?.split(":").filter((directory) => !existsSync(`${directory}/gopls`)) ?? [];
  testEnv.env.PATH = [workspace.resolvePath("bin"), ...searchPath].join(":");
  model.enqueueResponses(
    mockToolCall("write_file", { path: "main.go", content: "package main\n" }),
    mockCommand("true"),
  );
  await page.goto((await testEnv.startServer()).link);
  await sendMessage(page, "Write it.");
  await getButton(page, "Install gopls").click();
  await expect(page.getByText("20%", { exact: true })).toBeVisible();
  await expect(page.getByText(/^Running for \d+ s$/)).toBeVisible();
  workspace.writeFiles({ ready: "" });
  await expect(page.getByText("gopls is installed.")).toBeVisible();
  model.enqueueResponses(mockCommand("~/.local/share/language-servers/bin/gopls"));
  await sendMessage(page, "Run it.");
  await expect.poll(() => model.getToolResults().at(-1)).toContain("mock gopls");
});

test("the editor's Java server has a proxy and a writable mirror, and cannot change the workspace", async ({
  testEnv,
}) => {
  const { workspace } = testEnv;
  const script = [
    "#!/bin/sh",
    "read header",
    `mkdir target && ! touch '${workspace.root}/marker' && test -n "$https_proxy" && exit 42`,
  ];
  workspace.writeFiles({ "pom.xml": "<project/>", "A.java": "", "bin/jdtls": script.join("\n") });
  chmodSync(workspace.resolvePath("bin/jdtls"), 0o755);
  testEnv.env.PATH = `${workspace.resolvePath("bin")}:${testEnv.env.PATH}`;
  const { overview, sendCommand } = await connectClient((await testEnv.startServer()).origin);
  const query = { workspaceId: overview.startWorkspaceId, path: "A.java", content: "" };
  expect((await sendCommand({ type: "languageServers.diagnostics", ...query })).message).toContain("exit status 42");
  expect(readdirSync(workspace.root).sort()).toEqual(["A.java", "bin", "pom.xml"]);
});

test("a language server reaches only the hosts that need no approval, and asks for no other", async ({ testEnv }) => {
  const { workspace, tempDir, model } = testEnv;
  const { url, requestUrls } = await testEnv.startHttpServer(undefined, "127.0.0.2");
  const script = `curl -s --noproxy '*' ${url}/direct; curl -s --noproxy '' -o /dev/null -w '%{http_code}' ${url}/proxied > status`;
  const mock = { command: ["sh", "-c", script], languages: { ".mock": "mock" } };
  tempDir.writeFiles({ "data/config.json": JSON.stringify({ languageServers: { mock } }) });
  workspace.writeFiles({ "a.mock": "total\n" });
  model.enqueueResponses(
    mockToolCall("read_file", { path: "a.mock" }),
    mockCommand("until [ -s status ]; do sleep 0.05; done"),
  );
  const { events } = await testEnv.runTurn("Read it.");
  expect(workspace.readText("status")).toBe("403");
  expect(requestUrls).toEqual([]);
  expect(events.map(({ type }) => type)).not.toContain("approval.requested");
});
