import { mockToolCall } from "@glassbox/testing";
import { expect, test, vi } from "vitest";
import { createTestChat } from "../testing/test-chat.fixture.ts";

test("a context above the limit is reduced instead of refused", async () => {
  const chat = await createTestChat();
  const searchText = vi
    .fn<typeof chat.workspace.client.searchText>()
    .mockResolvedValue({ files: [], more: false, literal: false });
  chat.workspace.client.searchText = searchText;
  chat.model.enqueueResponses(mockToolCall("search_text", { pattern: "total", context: 70 }));
  await chat.runTurn();
  expect(searchText.mock.calls[0]?.[0]).toMatchObject({ contextLineCount: 50 });
});
