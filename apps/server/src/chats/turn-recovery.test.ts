import { join } from "node:path";
import { openStore } from "@glassbox/store";
import { createTempDirectory } from "@glassbox/testing";
import { expect, test, vi } from "vitest";
import { startTestApp } from "../app.fixture.ts";

/** Stands in for a checkout whose pod never starts. */
const summarizeChanges = vi.hoisted(() => vi.fn(() => new Promise<never>(() => {})));
vi.mock(import("./turn-changes.ts"), () => ({ createTurnChangeSummarizer: () => summarizeChanges }));

test("the server is ready and creates links while an isolated chat's turn is still being recovered", async () => {
  using home = createTempDirectory();
  {
    await using firstApp = await startTestApp({ home: home.root });
    await using store = await openStore(join(home.root, "glassbox.db"));
    const envelope = { chatId: "chat", at: 1, actor: { kind: "system" } } as const;
    const { workspaceId } = firstApp;
    await store.chats.append([
      { ...envelope, seq: 1, turnId: null, type: "chat.created", workspaceId, title: "", checkout: {} },
      { ...envelope, seq: 2, turnId: "turn", type: "run.started", options: {} },
    ]);
  }
  await using testApp = await startTestApp({ home: home.root });
  await expect.poll(() => summarizeChanges, { timeout: 20_000 }).toHaveBeenCalled();
  expect((await fetch(`${testApp.origin}/readyz`)).status).toBe(200);
  expect((await testApp.owner.send({ type: "me.link" })).link).toContain("#key=");
});
