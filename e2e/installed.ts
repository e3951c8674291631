// A smoke test of the program at the path in the first argument: it must serve the page and run a sandboxed turn.
import assert from "node:assert";
import { createPdf, mockCommand, mockText, mockToolCall } from "@glassbox/testing";
import { startWatchedChat } from "./support/client.ts";
import { openTerminal } from "./support/terminal.ts";
import { createTestEnv } from "./support/test-env.ts";

await using testEnv = await createTestEnv(process.argv[2]);
testEnv.tempDir.writeFiles({ "home/private.txt": "not for the agent" });
testEnv.workspace.writeFiles({ "a.pdf": createPdf([["金额"]]) });
const { origin } = await testEnv.startServer();
const scriptPath = (await (await fetch(origin)).text()).match(/\/assets\/.*?\.js/)?.[0];
assert(scriptPath, "The page references no script under /assets.");
assert.equal((await fetch(origin + scriptPath)).status, 200);
const [, textMatches = "", codeMatches = "", outsideRead = "", pdfText = ""] = await testEnv.runToolCalls(
  mockToolCall("write_file", { path: "a.py", content: "def peel_quince():\n    pass\n" }),
  mockToolCall("search_text", { pattern: "quince" }),
  mockToolCall("search_code", { query: "peel a quince" }),
  mockCommand(`cat ${testEnv.tempDir.resolvePath("home/private.txt")}`),
  mockToolCall("read_file", { path: "a.pdf" }),
);
assert.match(textMatches, /a\.py/);
assert.match(codeMatches, /a\.py:1-2 peel_quince/);
assert.match(pdfText, /金额/);
assert.match(outsideRead, /No such file/);
testEnv.model.enqueueResponses(mockText("Ready."));
const { sendCommand, chatId } = await startWatchedChat(origin);
assert.match(await (await openTerminal(sendCommand, chatId)).runLine("test -t 0"), /status=0/);
console.log("The installed program serves the page, and runs a sandboxed turn and a terminal.");
