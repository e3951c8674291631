import { AppError, type FileChange } from "@glassbox/protocol";
import { mockToolCall } from "@glassbox/testing";
import { expect, test, vi } from "vitest";
import { defineHook, installHooks } from "../hooks/hooks.fixture.ts";
import { createTestChat } from "../testing/test-chat.fixture.ts";

const QUERY = { path: "a.go", line: 3, symbol: "Total" };
const toChange = (path: string): FileChange => ({ path, kind: "changed", added: 1, removed: 1, hunks: [], cut: false });

test.each([
  ["auto", undefined],
  ["ask", true],
  ["plan", true],
] as const)("in %s mode a lookup needs no approval, and isReadOnly is %s", async (mode, isReadOnly) => {
  const { model, workspace, runTurn } = await createTestChat();
  const files = [{ path: "b.go", hits: [{ line: 7, text: "Total()", start: 0, end: 5 }], more: false }];
  const definitions = [{ path: "a.go", line: 3, isExternal: false }];
  workspace.client.findReferences = vi.fn(async () => ({ definitions, files, referenceCount: 1 }));
  model.enqueueResponses(mockToolCall("resolve_symbol", QUERY));
  await runTurn({ mode });
  expect(model.getToolResults()).toEqual(["[Defined at a.go:3. On 1 line]\nb.go\n7:Total()"]);
  expect(workspace.client.findReferences).toHaveBeenCalledWith(
    expect.anything(),
    expect.objectContaining({ isReadOnly }),
  );
});

test("a lookup returns text matches if the server does not answer within 1.5 s", async () => {
  const { model, workspace, runTurn } = await createTestChat();
  const files = [{ path: "b.go", hits: [{ line: 7, text: "Total()", start: 0, end: 5 }], more: false }];
  workspace.client.findReferences = vi.fn(() => Promise.reject(new AppError("language_server_busy", { path: "a.go" })));
  workspace.client.searchText = vi.fn(async () => ({ files, more: false, literal: false }));
  model.enqueueResponses(mockToolCall("resolve_symbol", { ...QUERY, symbol: "cart.Total" }));
  await runTurn();
  expect(model.getToolResults()[0]).toMatch(/^\[The language server has not answered yet.*\nb\.go\n7:Total\(\)$/);
  expect(workspace.client.findReferences).toHaveBeenCalledWith(
    expect.objectContaining({ waitMs: 1500 }),
    expect.anything(),
  );
  expect(workspace.client.searchText).toHaveBeenCalledWith({ pattern: "\\bTotal\\b" }, expect.anything());
});

test("retries of a rename while the server loads the project are not reported as a loop", async () => {
  const { model, workspace, log, runTurn } = await createTestChat();
  workspace.client.renameSymbol = () => Promise.reject(new AppError("language_server_busy", { path: "a.go" }));
  const rename = mockToolCall("resolve_symbol", { ...QUERY, rename_to: "Sum" });
  model.enqueueResponses(...Array.from({ length: 12 }, () => rename));
  expect(await runTurn()).toEqual({ outcome: "done" });
  expect(log.filterEvents("circle.noticed")).toEqual([]);
});

test("a new name that is not an identifier is rejected", async () => {
  const { model, runTurn } = await createTestChat();
  model.enqueueResponses(mockToolCall("resolve_symbol", { ...QUERY, rename_to: "a b" }));
  await runTurn();
  expect(model.getToolResults()[0]).toMatch(/^Error: a b is not an identifier/);
});

test.each([
  ["a hook on Edit denies one of its files", async () => ({ files: ["a.go", "locked.go"].map(toChange), notes: [] })],
  [
    "its files cannot be found for the hooks",
    () => Promise.reject(new AppError("language_server_busy", { path: "a.go" })),
  ],
])("a rename does not run if %s", async (_, renameSymbol) => {
  const { model, workspace, runTurn } = await createTestChat();
  installHooks(workspace, { PreToolUse: defineHook("Edit", "guard") }, (stdin) =>
    JSON.stringify(stdin).includes("locked.go") ? { exitCode: 2 } : {},
  );
  workspace.client.renameSymbol = vi.fn(renameSymbol);
  model.enqueueResponses(mockToolCall("resolve_symbol", { ...QUERY, rename_to: "Sum" }));
  await runTurn();
  expect(model.getToolResults()[0]).toMatch(/^Error: .*hook/);
  expect(workspace.client.renameSymbol).toHaveBeenCalledExactlyOnceWith(
    expect.anything(),
    expect.objectContaining({ dryRun: true }),
  );
});
