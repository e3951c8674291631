// Long chats and long responses.
import assert from "node:assert/strict";
import { mockText } from "@glassbox/testing";
import { startEditor } from "../../support/editor.ts";
import { getComposer } from "../../support/fixtures.ts";
import { createLongChat } from "../../support/long-chat.ts";
import { OWNER_TOKEN } from "../../support/test-env.ts";
import { type Feature, generateLines } from "./session.ts";

export const CHAT_FEATURES: Record<string, Feature> = {
  history: {
    usualSize: 200,
    unit: "steps",
    async prepare(testEnv, size) {
      testEnv.env.GLASSBOX_METRICS_TOKEN = OWNER_TOKEN;
      await createLongChat(testEnv, size);
    },
    async run(session) {
      const { measure, sendCommand, runCli, testEnv } = session;
      const [chatId = ""] = await measure("Search", "API", () =>
        sendCommand({ type: "chat.search", text: "file49.ts" }),
      );
      const editor = await startEditor(testEnv);
      await measure("Load", "ACP", () => editor.loadSession(chatId));
      assert.match(editor.readText(), /The end/);
      const page = await session.openPage();
      await session.measurePage("Load", () => page.locator(`a[href$="${chatId}"]`).click(), "main", "The end");
      await measure("Export", "API", () => session.requestRoute(`/api/chats/${chatId}/export`));
      assert.match(
        await measure("Export", "CLI", () => runCli("export", "--chat", chatId, "--format", "md")),
        /The end/,
      );
      assert.match(String(await measure("Metrics", "API", () => session.requestRoute("/metrics"))), /glassbox_/);

      const fork = await measure("Fork", "API", () => sendCommand({ type: "chat.fork", chatId }));
      testEnv.model.setDefaultResponse(mockText("The files were read."));
      await measure("Compact", "API", () =>
        session.requestRoute(`/api/chats/${fork.chatId}/messages`, { text: "/compact", wait: true }),
      );
      assert.match(await runCli("export", "--chat", fork.chatId), /"history\.compacted"/);
      await getComposer(page).fill("/compact ");
      await session.measurePage("Compact", () => page.keyboard.press("Enter"), "main", "Earlier steps were summar");
    },
  },

  "text-calls": {
    usualSize: 500,
    unit: "lines",
    run: (session, size) =>
      session.measureTurns("A write that arrives as text", (interfaceName) => {
        const content = generateLines(size, (index) => `The value of row ${index} is <b>${index}</b>.`);
        const parameters = `<parameter=path>${interfaceName}.txt</parameter><parameter=content>${content}</parameter>`;
        return {
          script: [mockText(`<function=write_file>${parameters}</function>`, { chunkLength: 40 })],
          expected: new RegExp(`Created ${interfaceName}\\.txt \\D*${size}`),
        };
      }),
  },

  diagrams: {
    usualSize: 10,
    unit: "nodes",
    async run(session, size) {
      const edges = generateLines(size - 1, (index) => `N${index >> 1} --> N${index + 1}[Step ${index + 1}]`);
      const { chatId } = await session.runTurn([mockText(`\`\`\`mermaid\nflowchart LR\n${edges}\`\`\``)]);
      await session.measurePage("Draw", () => session.openPage(`/chats/${chatId}`), "img[alt=Diagram]");
    },
  },
};
