import { EMPTY_VIEW, formatChatMarkdown, reduceView } from "@glassbox/protocol";
import { mockText, mockToolCall } from "@glassbox/testing";
import { expect, test } from "vitest";
import { startAgentApp } from "../agent-app.fixture.ts";

test("search matches the commands and paths of steps, but not argument names or file content", async () => {
  await using app = await startAgentApp();
  app.model.enqueueResponses(
    mockToolCall("write_file", { path: "src/Invoice.ts", content: "subtotal" }),
    mockText("Done."),
  );
  const { chatId } = await app.runTurn();
  await app.runTurn({ chatId, text: 'echo "plum pie"', run: true });
  const search = (text: string): Promise<string[]> => app.owner.send({ type: "chat.search", text });
  for (const text of ["invoice.ts", 'echo "plum', "done."]) expect(await search(text), text).toEqual([chatId]);
  for (const text of ["subtotal", "command", "path"]) expect(await search(text), text).toEqual([]);
});

test("the title of a fork is in the requested language", async () => {
  await using app = await startAgentApp();
  const { chatId } = await app.runTurn();
  const fork = await app.owner.send({ type: "chat.fork", chatId, language: "zh-CN" });
  expect((await app.owner.send({ type: "chat.export", chatId: fork.chatId })).title).toMatch(/（分支）$/);
});

test("a Markdown export has a heading for each author, and embeds attached images", async () => {
  await using app = await startAgentApp();
  app.model.enqueueResponses(mockText("Hello."));
  const { events } = await app.runTurn({ text: "Hi." });
  const items = reduceView(EMPTY_VIEW, events).items.map((item) =>
    item.kind === "message" ? { ...item, imageIds: ["image"] } : item,
  );
  const markdown = await formatChatMarkdown("Title", items, async () => ({ mediaType: "image/png", base64: "AAAA" }));
  expect(markdown).toMatch(/\n\n\[image\]: data:image\/png;base64,AAAA\n$/);
  expect(markdown).toContain(
    `## ${app.owner.overview.me.name}\n\n> Hi.\n\n![Attached image][image]\n\n## Glassbox\n\nHello.`,
  );
});
