import { readFileSync, rmSync } from "node:fs";
import { assert, expect, test } from "vitest";
import { createTestWorkspace } from "../workspace.fixture.ts";

test.each([
  ["a.tar.gz", "a-2.tar.gz"],
  ["types.d.ts", "types-2.d.ts"],
  ["v1.2.pdf", "v1.2-2.pdf"],
  [".env", ".env-2"],
])("a second upload of %s is named %s", async (path, expected) => {
  const { files } = await createTestWorkspace({ [path]: "" }).addFiles({ files: [{ path, base64: "" }] });
  expect(files).toEqual([{ path: expected }]);
});

test("an upload keeps a similar name, and renames a duplicate of a file on disk or in the same upload", async () => {
  const workspace = createTestWorkspace({ "ab.txt": "", "caf\u00e9.txt": "" });
  const paths = ["a b.txt", "cafe\u0301.txt", "new/c.txt", "new/c.txt"];
  const { files } = await workspace.addFiles({
    files: paths.map((path, index) => ({ path, base64: btoa(`${index}`) })),
  });
  expect(files.map(({ path }) => [path, workspace.readText(path)])).toEqual([
    ["a b.txt", "0"],
    ["cafe\u0301-2.txt", "1"],
    ["new/c.txt", "2"],
    ["new/c-2.txt", "3"],
  ]);
});

test("an upload with an invalid path creates no file", async () => {
  const workspace = createTestWorkspace();
  const files = ["a.txt", "../b.txt"].map((path) => ({ path, base64: "" }));
  await expect(workspace.addFiles({ files })).rejects.toMatchObject({ code: "path_outside_workspace" });
  expect(workspace.exists("a.txt")).toBe(false);
});

test("an upload in parts creates its file with the last one, and only if none is missing", async () => {
  const workspace = createTestWorkspace({});
  const sendPart = (text: string, index: number, isLast: boolean): Promise<unknown> =>
    workspace.addFiles({ files: [{ path: "a", base64: btoa(text), part: { id: "upload", index, isLast } }] });
  await expect(sendPart("second", 1, true)).rejects.toMatchObject({ code: "upload_incomplete" });
  await sendPart("first ", 0, false);
  expect(await sendPart("second", 1, true)).toEqual({ files: [{ path: "a" }] });
  expect(await workspace.openText({ path: "a" })).toMatchObject({ text: "first second" });
});

test.each([
  ["CRLF", Buffer.from("a\r\nb\r\n")],
  ["CR", Buffer.from("a\rb\r")],
  ["UTF-16 with a byte order mark", Buffer.from("\ufeff系统\r\n", "utf16le")],
])("saving a file that was deleted after it was opened keeps %s", async (_, bytes) => {
  const workspace = createTestWorkspace({ f: bytes });
  const file = await workspace.openText({ path: "f" });
  assert(file);
  rmSync(workspace.resolvePath("f"));
  await workspace.saveText({ path: "f", content: file.text, version: file.version, format: file.format });
  expect(readFileSync(workspace.resolvePath("f"))).toEqual(bytes);
});
