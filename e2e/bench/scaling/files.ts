// The Files tab, uploads, the terminal, and the undo of moves.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readdirSync, statSync } from "node:fs";
import { uploadInParts } from "@glassbox/protocol";
import { mockCommand } from "@glassbox/testing";
import { connectClient } from "../../support/client.ts";
import { getButton, openTab } from "../../support/fixtures.ts";
import { createRange } from "../../support/range.ts";
import { openTerminal } from "../../support/terminal.ts";
import { createSampleRepository, generateSource } from "../sample-project.ts";
import type { Feature, Session } from "./session.ts";

const PANEL = "[role=tabpanel]";

async function measurePageUpload(session: Session, files: { name: string; buffer: Buffer }[]): Promise<void> {
  const page = await session.openPage(`/chats/${(await session.runTurn([])).chatId}`);
  await openTab(page, "Files");
  const input = page.locator(`${PANEL} input[type=file]`).first();
  await input.waitFor({ state: "attached" });
  session.testEnv.tempDir.writeFiles(Object.fromEntries(files.map(({ name, buffer }) => [`upload/${name}`, buffer])));
  const paths = files.map(({ name }) => session.testEnv.tempDir.resolvePath(`upload/${name}`));
  await session.measurePage("Upload", () => input.setInputFiles(paths), "main", "uploaded");
}

export const FILE_FEATURES: Record<string, Feature> = {
  files: {
    usualSize: 500,
    unit: "files",
    prepare: createSampleRepository,
    async run(session, size) {
      const { measure, sendCommand, workspaceId, testEnv } = session;
      const [text, fileName] = [`value = ${size - 1};`, `f${size - 1}.ts`];
      const page = await session.openPage();
      await session.measurePage("Tree", () => page.keyboard.press("Control+P"), `${PANEL} button`, "src");
      await session.measurePage("Search", () => page.keyboard.insertText(text), `${PANEL} li`, fileName);
      await page.close();
      await measure("Tree", "API", () => sendCommand({ type: "files.tree", workspaceId, includeIgnored: true }));
      const { files } = await measure("Search", "API", () => sendCommand({ type: "files.search", workspaceId, text }));
      assert.equal(files.length, 1);
      await measure("Create", "API", () => sendCommand({ type: "files.create", workspaceId, path: "src/new.ts" }));
      await measure("List the zip's omissions", "API", () => sendCommand({ type: "files.zipOmissions", workspaceId }));
      await measure("Rename all", "API", () =>
        sendCommand({ type: "files.rename", workspaceId, path: "src", newPath: "lib" }),
      );
      await measure("Delete all", "API", () => sendCommand({ type: "files.delete", workspaceId, path: "lib" }));
      assert(!testEnv.workspace.exists("lib"));
      const itemId = (await sendCommand({ type: "files.trash", workspaceId }))[0]?.id ?? "";
      await measure("Restore all", "API", () => sendCommand({ type: "files.restore", workspaceId, itemId }));
      assert.equal(testEnv.workspace.readText(`lib/99/${fileName}`), generateSource(size - 1));
    },
  },

  moves: {
    usualSize: 200,
    unit: "moved files",
    prepare: createSampleRepository,
    async run(session) {
      const { measure, sendCommand, testEnv } = session;
      const { chatId } = await measure("Move", "API", () => session.runTurn([mockCommand("mv src lib")]));
      await measure("Changes", "API", () => sendCommand({ type: "changes.list", chatId }));
      await measure("Undo", "API", () => sendCommand({ type: "chat.restore", chatId, target: { kind: "turn" } }));
      assert(testEnv.workspace.exists("src/0/f0.ts"));
      await measure("Redo", "CLI", () => session.runCli("redo", "--chat", chatId));
      assert(testEnv.workspace.exists("lib/0/f0.ts"));
      const { chatId: pageChatId } = await session.runTurn([mockCommand("mv lib app")]);
      const page = await session.openPage(`/chats/${pageChatId}`);
      await session.measurePage("Undo", () => getButton(page, "Undo").click(), "main", "undid a turn");
    },
  },

  "upload-size": {
    usualSize: 1500,
    unit: "KB",
    async run(session, size) {
      const { sendCommand, workspaceId, testEnv } = session;
      const buffer = randomBytes(size * 1000);
      const readBase64 = (start: number, end: number): string => buffer.toString("base64", start, end);
      await session.measure("Upload", "API", () =>
        uploadInParts(sendCommand, { workspaceId }, { path: "api.bin", size: buffer.length, readBase64 }),
      );
      await measurePageUpload(session, [{ name: "page.bin", buffer: randomBytes(buffer.length) }]);
      for (const path of ["api.bin", "page.bin"])
        assert.equal(statSync(testEnv.workspace.resolvePath(path)).size, buffer.length);
    },
  },

  "upload-count": {
    usualSize: 50,
    unit: "files",
    async run(session, size) {
      const { sendCommand, workspaceId, testEnv } = session;
      const files = createRange(size).map((index) => ({ path: `api/${index}`, base64: btoa(generateSource(index)) }));
      await session.measure("Upload", "API", () => sendCommand({ type: "files.upload", workspaceId, files }));
      assert.equal(readdirSync(testEnv.workspace.resolvePath("api")).length, size);
      await measurePageUpload(
        session,
        createRange(size).map((index) => ({ name: `${index}.txt`, buffer: Buffer.from(generateSource(index)) })),
      );
    },
  },

  terminal: {
    usualSize: 20_000,
    unit: "lines of output",
    prepare: ({ workspace }) => workspace.writeFiles({ ".env": "API_KEY=zq81Lm4vT7xw0Pd5Hh2k\n" }),
    async run(session, size) {
      const command = `seq -f 'request %.0f completed' ${size}`;
      const { chatId } = await session.runTurn([]);
      const { sendCommand } = await connectClient(session.origin);
      const terminal = await session.measure("Open", "API", () => openTerminal(sendCommand, chatId));
      const output = await session.measure("Output", "API", () => terminal.runLine(command));
      assert(output.includes(`request ${size} completed`));
      const page = await session.openPage(`/chats/${chatId}`);
      await session.measurePage("Open", () => openTab(page, "Terminal"), ".xterm-rows", "status=0");
      await page.getByRole("textbox", { name: "Terminal input" }).focus();
      await page.keyboard.type(command.replace("completed", "repeated"));
      await session.measurePage("Output", () => page.keyboard.press("Enter"), ".xterm-rows", `${size} repeated`);
    },
  },
};
