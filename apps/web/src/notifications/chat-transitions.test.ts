import type { ChatSummary } from "@glassbox/protocol";
import { expect, test } from "vitest";
import { listChatTransitions } from "./chat-transitions.ts";

const IDLE: ChatSummary = {
  id: "chat",
  title: "Title",
  workspaceId: "workspace",
  parentId: null,
  createdBy: null,
  updatedAt: 1,
  private: false,
  running: false,
};
const RUNNING = { ...IDLE, running: true };
const ASKING = { ...RUNNING, asking: true };

test.for<[string, ChatSummary[], ChatSummary, string[]]>([
  ["a turn ends", [RUNNING], IDLE, ["ended"]],
  ["a whole turn runs between two lists", [IDLE], { ...IDLE, updatedAt: 2 }, ["ended"]],
  ["a step needs approval", [RUNNING], ASKING, ["asking"]],
  ["a waiting chat is renamed", [ASKING], { ...ASKING, title: "Other" }, []],
  ["an approval is answered", [ASKING], RUNNING, []],
  ["a turn starts", [IDLE], { ...RUNNING, updatedAt: 2 }, []],
  ["the first list arrives", [], ASKING, []],
])("listChatTransitions when %s", ([, previousChats, chat, expected]) => {
  expect(listChatTransitions(previousChats, [chat]).map(({ kind }) => kind)).toEqual(expected);
});
