// Code search with the real checkpoints, runner and configuration. packages/search tests the index in process.

import { json } from "node:stream/consumers";
import { type MockResponse, mockCommand, mockText, mockToolCall } from "@glassbox/testing";
import { startSession } from "./support/chat-session.ts";
import { expect, getStep, matchEach, sendMessage, test } from "./support/fixtures.ts";

const mockSearch = (query: string): MockResponse => mockToolCall("search_code", { query });

const SHOP_FILES = {
  "src/shipping.ts":
    "import x from 'x';\n\n/** What a parcel costs. */\nexport function getShippingFee(weight: number) {\n  return weight * 2;\n}\n",
  "src/shipping.test.ts": "test('shipping fee', () => getShippingFee(1));\n",
  "src/login.py": "def check_password(user):\n    return True\n",
};

test("search_code finds a definition, and follows changes", async ({ testEnv, page }) => {
  testEnv.workspace.writeFiles(SHOP_FILES);
  const { server, runToolCalls } = await startSession(testEnv);

  await test.step("a definition is found with its lines, and shown in the page", async () => {
    testEnv.model.enqueueResponses(mockSearch("how are shipping fees computed"), mockText("There."));
    await page.goto(server.link);
    await sendMessage(page, "Where?");
    const step = getStep(page, "search_code", "done");
    await step.getByRole("button").click();
    await expect(step).toContainText(/getShippingFeesrc\/shipping.ts3–6.*weight \* 2/);
    await expect
      .poll(() => testEnv.model.getToolResults())
      .toEqual(matchEach(/^src\/shipping.ts:3-6 getShippingFee\n {2}3: \/\*\* What a parcel/));
  });

  await test.step("the index follows edits, moves, ignore rules and changes made while Glassbox was stopped", async () => {
    const results = await runToolCalls(
      mockSearch("password"),
      mockToolCall("edit_file", { path: "src/login.py", old_text: "check_password", new_text: "verify_quince" }),
      mockToolCall("move_file", { from: "src/login.py", to: "lib/登录.py" }),
      mockSearch("quince password"),
      mockCommand("echo lib > .gitignore"),
      mockSearch("quince"),
    );
    expect([results[0], results[3], results[5]]).toEqual(
      matchEach(/^src\/login.py/, /^lib\/登录.py:1-2 verify_quince\n[^:]*:[^\n]*\n.*$/, /^No file/),
    );
    await server.stop();
    testEnv.workspace.writeFiles({ "src/shipping.ts": "export const medlar = 1;\n" });
    expect(await testEnv.runToolCalls(mockSearch("medlar"))).toEqual(matchEach(/^src\/shipping.ts:1-1 medlar/));
  });
});

test("the embeddings model in config.json gets its own key and no secret", async ({ testEnv }) => {
  const authorizations = new Set<string | undefined>();
  const embeddedTexts: string[] = [];
  const { url } = await testEnv.startHttpServer(async (request, response) => {
    const { input } = (await json(request)) as { input: string[] };
    authorizations.add(request.headers.authorization);
    embeddedTexts.push(...input);
    const data = input.map((text, index) => ({
      index,
      embedding: /运费|parcel/.test(text) ? [1, 0, 0.1] : [0, 1, 0.1],
    }));
    response.end(JSON.stringify({ data }));
  });
  testEnv.workspace.writeFiles({
    ...SHOP_FILES,
    ".env": "A_KEY=quincequincequince",
    "b.js": "let quincequincequince;",
  });
  testEnv.tempDir.writeFiles({
    "data/config.json": JSON.stringify({ embeddings: { baseUrl: url, model: "e", apiKey: "own-key" } }),
  });
  expect(await testEnv.runToolCalls(mockSearch("运费在哪里"))).toEqual(
    matchEach(/^src\/shipping.ts:3-6 getShippingFee/),
  );
  expect([...authorizations]).toEqual(["Bearer own-key"]);
  expect(embeddedTexts.join()).not.toContain("quince");
});
