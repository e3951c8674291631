// Opens the home that each release wrote. e2e/homes has the fixtures.
import { readdirSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { EventBody } from "@glassbox/protocol";
import { mockCommand, mockText } from "@glassbox/testing";
import { FIXTURES_DIRECTORY, installFixture } from "./homes/fixture-files.ts";
import { fetchStoredData, readStoredData, TYPED_SECRET } from "./homes/stored-data.ts";
import { startSession } from "./support/chat-session.ts";
import { createCommandRunner } from "./support/command-runner.ts";
import { expect, getButton, getTranscript, sendMessage, test } from "./support/fixtures.ts";
import { mockGitCall } from "./support/git.ts";

const VERSIONS = readdirSync(FIXTURES_DIRECTORY).filter((name) => /^\d/.test(name));

for (const version of VERSIONS)
  test(`the home of ${version} opens with all its data, and its last chat can be undone and continued`, async ({
    testEnv,
    page,
  }) => {
    installFixture(version, testEnv);
    const { origin, link } = await testEnv.startServer();
    expect(await fetchStoredData(origin)).toMatchObject(readStoredData(`${FIXTURES_DIRECTORY}/${version}`));

    await page.goto(link);
    await page.getByRole("link", { name: "整理笔记" }).click();
    await expect(getTranscript(page)).toContainText(/The editor.*notes\.txt.*整理好了/);
    await getButton(page, "Undo").click();
    await expect(getTranscript(page)).toContainText("undid a turn");
    const { readText, exists } = testEnv.workspace;
    expect([readText("notes.txt"), readText("old.txt"), exists("made.txt")]).toEqual(["旧的\r\n", "old\n", false]);
    testEnv.model.enqueueResponses(mockText("Still here."));
    await sendMessage(page, "More.");
    await expect(getTranscript(page)).toContainText("Still here.");
    expect(testEnv.model.getRequest().raw).toMatch(/Answer briefly.*整理笔记.*data:image\/png.*整理好了.*More\./);
  });

for (const version of VERSIONS.filter((name) => name !== "0.1.0"))
  test(`the checkouts, the merge and the typed secret of ${version} still work`, async ({ testEnv }) => {
    installFixture(version, testEnv);
    const session = await startSession(testEnv);
    const runCommand = createCommandRunner(session);
    const chats = await runCommand({ type: "chat.list" });

    const privateChat = chats.find(({ title }) => title === "An isolated chat.");
    const script = [mockCommand("cat node_modules/dependency/[01].js"), mockGitCall("log", "--format=%s")];
    const { results } = await session.runTurn(privateChat?.id ?? "", ...script);
    expect(results).toEqual(["Exit code 0.\npatched\noriginal", "Exit code 0.\nA private commit\nfirst"]);

    const [mergedId = "", unmergedId = ""] = [0, 1].map(
      (index) => chats.find((chat) => chat.attempt?.index === index)?.id,
    );
    await runCommand({ type: "merge.undo", chatId: mergedId });
    expect(testEnv.workspace.exists("attempt.txt")).toBe(false);
    await runCommand({ type: "merge.apply", chatId: unmergedId });
    expect(testEnv.workspace.readText("attempt.txt")).toBe("attempt\n");

    const secretChat = chats.find(({ title }) => title.startsWith("A typed secret"));
    await session.runTurn(secretChat?.id ?? "", ({ raw }) =>
      mockCommand(`echo '${raw.match(/\[secret:[\w.-]+@\w{6}\]/)}' > key.txt`),
    );
    expect(testEnv.workspace.readText("key.txt")).toBe(`${TYPED_SECRET}\n`);
  });

test("every event type is in a fixture", () => {
  const chats = VERSIONS.flatMap((version) => readStoredData(`${FIXTURES_DIRECTORY}/${version}`).chats);
  const storedTypes = new Set(chats.flatMap(({ events }) => events.map(({ type }) => type)));
  expect(EventBody.options.map(({ shape }) => shape.type.value).filter((type) => !storedTypes.has(type))).toEqual([]);
});

const DATABASE_PATHS: Record<string, (home: string) => string> = {
  chat: (home) => `${home}/glassbox.db`,
  checkpoint: (home) => `${home}/checkpoints/${readdirSync(`${home}/checkpoints`)[0]}`,
};

for (const [kind, getPath] of Object.entries(DATABASE_PATHS))
  test(`a ${kind} database from a newer release is rejected, and no file changes`, async ({ testEnv }) => {
    const home = installFixture("0.1.0", testEnv);
    {
      using database = new DatabaseSync(getPath(home));
      for (let version = 100; version < 200; version++) database.exec(`insert into migrations values (${version})`);
    }
    const [chat] = readStoredData(`${FIXTURES_DIRECTORY}/0.1.0`).chats;
    const { code, stderr } = await testEnv.runCli("undo", "--chat", chat?.summary.id ?? "");
    expect([code, stderr]).toEqual([2, expect.stringContaining("written by a newer Glassbox")]);
    expect(testEnv.workspace.readText("made.txt")).toBe("made\n");
  });
