// Hooks in Claude Code's format, in a real sandbox.
import { mockCommand, mockToolCall } from "@glassbox/testing";
import { expect, getButton, getStep, getTranscript, matchEach, sendMessage, test } from "./support/fixtures.ts";

const GUARD = `const { tool_input } = JSON.parse(require("node:fs").readFileSync("/dev/stdin", "utf8"));
console.error("checking");
if (tool_input.content.includes("1.5")) console.log(JSON.stringify({ decision: "block", reason: "No floats." }));`;
const FORMATTER = `const fs = require("node:fs");
const path = JSON.parse(fs.readFileSync(0, "utf8")).tool_input.file_path;
fs.writeFileSync(path, fs.readFileSync(path, "utf8").toUpperCase());`;

const defineHook = (matcher: string, fields: object): object => ({ matcher, hooks: [{ type: "command", ...fields }] });

test("hooks block a call and change a file, as steps that Undo reverts", async ({ testEnv, page }) => {
  const { workspace, model } = testEnv;
  const hooks = {
    PreToolUse: [defineHook("Write", { command: "node", args: [`\${CLAUDE_PROJECT_DIR}/my guard.cjs`] })],
    PostToolUse: [defineHook("Write", { command: 'node "$CLAUDE_PROJECT_DIR"/format.cjs' })],
    Stop: [defineHook("", { command: `echo done > stop.txt; echo '{"systemMessage": "Review the fee."}'` })],
  };
  workspace.writeFiles({
    ".claude/settings.json": JSON.stringify({ hooks }),
    "my guard.cjs": GUARD,
    "format.cjs": FORMATTER,
  });
  model.enqueueResponses(
    ...["1.5", "cents"].map((content) => mockToolCall("write_file", { path: "fee.txt", content })),
  );
  await page.goto((await testEnv.startServer()).link);
  await sendMessage(page, "Add the fee.");
  await expect(getStep(page, "hook", "done")).toHaveCount(4);
  await expect(getTranscript(page)).toContainText("Review the fee.");
  expect(model.getToolResults()).toEqual(matchEach(/^Error: .*No floats.$/, /^Created/));
  expect([workspace.readText("fee.txt"), workspace.readText("stop.txt")]).toEqual(["CENTS", "done\n"]);
  await getButton(page, "Undo").click();
  await expect.poll(() => ["fee.txt", "stop.txt"].filter(workspace.exists)).toEqual([]);
});

test("a hook is confined, masked and timed out like a command", async ({ testEnv }) => {
  const { workspace, tempDir, model } = testEnv;
  const secret = "hunter2-quince-0123456789";
  const PostToolUse = [
    defineHook("Bash", { command: `touch ${tempDir.resolvePath("home/escaped")}; cat .env; cat .env >&2; exit 2` }),
    defineHook("Bash", { command: "sleep 600", timeout: 0.1 }),
  ];
  workspace.writeFiles({
    ".claude/settings.json": JSON.stringify({ hooks: { PostToolUse } }),
    ".env": `PASSWORD=${secret}\n`,
  });
  model.enqueueResponses(mockCommand("true"));
  const { stdout } = await testEnv.runTurn();
  expect(model.getLastMessageContent()).toContain("PASSWORD=[secret:");
  expect(stdout).toContain("command_timed_out");
  expect(stdout).not.toContain(secret);
  expect(tempDir.exists("home/escaped")).toBe(false);
});
