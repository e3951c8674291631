import { mockCommand, mockToolCall } from "@glassbox/testing";
import { expect, test } from "vitest";
import { createTestChat, mockRead } from "../testing/test-chat.fixture.ts";

/** Together these overflow a context window of 10,000 tokens. */
const LONG_RESPONSES = Array.from({ length: 6 }, (_, index) => ({
  ...mockCommand(`echo ${index}`),
  text: "word ".repeat(1500),
}));

test("a long turn needs few summaries, and keeps the user's message and the newest call", async () => {
  const { model, log, runTurn } = await createTestChat();
  model.enqueueResponses(
    ...Array.from({ length: 40 }, (_, index) => mockCommand(`echo ${index} ${"word ".repeat(600)}`)),
  );
  expect(await runTurn({ contextWindow: 12_000 })).toEqual({ outcome: "done" });
  const lastMessages = JSON.stringify(model.getRequest().messages);
  expect(lastMessages).toMatch(/<message>\\nGo\.\\n<\/message>.*echo 39 /);
  expect(lastMessages.length / 4).toBeLessThan(12_000);
  expect(log.filterEvents("history.compacted").filter(({ summary }) => summary).length).toBeLessThan(8);
});

test("the plan is sent again after a summary", async () => {
  const { model, log, runTurn } = await createTestChat();
  model.enqueueResponses(
    mockToolCall("update_plan", { tasks: [{ title: "A rare task", status: "pending" }] }),
    ...LONG_RESPONSES,
  );
  await runTurn({ contextWindow: 10_000 });
  expect(log.filterEvents("history.compacted").some(({ summary }) => summary)).toBe(true);
  expect(model.getRequest().raw).toContain("1. (pending) A rare task");
});

test("a directory's rules and the active skill are sent again, once, after a summary", async () => {
  const { model, workspace, log, runTurn } = await createTestChat();
  workspace.client.findRules = async ({ paths, loadedFiles }) => ({
    rules: [...paths, ...loadedFiles].some((path) => path.startsWith("api/"))
      ? [{ path: "api/AGENTS.md", text: "Use medlar." }]
      : [],
    hasGlobRules: false,
  });
  workspace.client.listSkills = async () => [
    { name: "ship", description: "Ships.", path: "ship/SKILL.md", body: "Use loquat.", isUserOnly: false },
  ];
  model.enqueueResponses(mockRead("api/a.ts"), ...LONG_RESPONSES);
  await runTurn({ contextWindow: 10_000 }, "/ship it");
  expect(log.filterEvents("history.compacted").some(({ summary }) => summary)).toBe(true);
  expect(
    model
      .getRequest()
      .raw.match(/medlar|loquat/g)
      ?.toSorted(),
  ).toEqual(["loquat", "medlar"]);
});

const SKILL_PATH = ".agents/skills/ship/SKILL.md";

test.each([
  ["summaries", [...LONG_RESPONSES, ...LONG_RESPONSES]],
  ["dropped output", Array.from({ length: 12 }, (_, index) => mockRead(`${index}.txt`))],
])("a skill that the model read is in every later request once, through %s", async (_, responses) => {
  const { model, workspace, log, runTurn } = await createTestChat();
  workspace.files.set(SKILL_PATH, `${"A rule.\n".repeat(100)}Use loquat.\n${"A rule.\n".repeat(100)}`);
  for (let index = 0; index < 12; index++) workspace.files.set(`${index}.txt`, "word ".repeat(1500));
  model.enqueueResponses(mockRead(SKILL_PATH));
  // A request for a summary must not consume a scripted response.
  const queue = [...responses];
  model.setDefaultResponse(({ tools }) => (tools && queue.shift()) || { text: "Done." });
  await runTurn({ contextWindow: 12_000 });
  expect(log.filterEvents("history.compacted").length).toBeGreaterThan(1);
  const counts = model.requests.filter(({ tools }) => tools).map(({ raw }) => raw.match(/loquat/g)?.length);
  expect(new Set(counts.slice(1))).toEqual(new Set([1]));
});

test("a skill that is too long to repeat is named instead", async () => {
  const { model, workspace, runTurn } = await createTestChat();
  workspace.files.set(SKILL_PATH, "A rule.\n".repeat(1500));
  model.enqueueResponses(mockRead(SKILL_PATH), ...LONG_RESPONSES);
  expect(await runTurn({ contextWindow: 12_000 })).toEqual({ outcome: "done" });
  expect(model.getRequest().raw).toContain(`You read the skill ${SKILL_PATH}`);
});
