import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { createTestWorkspace } from "../workspace.fixture.ts";

const encodeText = (text: string, encoding: string): Buffer => Buffer.from(iconv.encode(text, encoding));
const buildSettings = (title: string, label: string): string => `title=${title}\nlabel=${label}\n`;

// The bytes of several titles in GBK and EUC-KR are also valid UTF-8.
test.each([
  ["GBK", "系统", "用户管理"],
  ["GBK", "配置", "用户管理"],
  ["Big5", "系統", "使用者"],
  ["Shift_JIS", "設定", "ユーザー"],
  ["EUC-JP", "設定", "ユーザー"],
  ["EUC-JP", "コピー,削除,降順,無効,切断,編集,実行,埋", "ユーザー"],
  ["EUC-KR", "체크", "사용자"],
  ["EUC-KR", "id체크", "사용자"],
  ["EUC-KR", "id체", "사용자"],
  ["GBK", "CA 路", "用户管理"],
  ["GBK", "串口配置", "用户管理"],
  ["UTF-8", "·", "用户管理"],
  ["GBK", "泄漏 2", "用户管理"],
  ["GBK", "caf茅", "用户管理"],
  ["UTF-8", "café", "用户管理"],
  ["Windows-1252", "Café crème, déjà vu", "à côté"],
  ["EUC-KR", "설정", "사용자"],
  ["Windows-1251", "Да", "Нет"],
  ["KOI8-R", "Настройки", "Нет"],
  ["Windows-1250", "Łódź", "Kraków ą"],
])(
  "a short %s file with %s accepts new non-ASCII text only once its encoding is named",
  async (encoding, title, label) => {
    const workspace = createTestWorkspace({ f: encodeText(buildSettings(title, "todo"), encoding) });
    expect((await workspace.readPage({ path: "f" })).possibleEncodings).toContain(encoding);
    await workspace.replaceText("todo", "later");
    const error = { code: "encoding_uncertain" };
    await expect(workspace.replaceText("later", label)).rejects.toMatchObject(error);
    await expect(workspace.rewriteFile(buildSettings(title, label))).rejects.toMatchObject(error);
    await expect(workspace.applyPatchText(`--- f\n+++ f\n@@\n-label=later\n+label=${label}\n`)).rejects.toMatchObject({
      params: { reason: error },
    });
    expect(workspace.readBytes("f")).toEqual(encodeText(buildSettings(title, "later"), encoding));

    expect((await workspace.readPage({ path: "f", encoding })).lines[0]).toBe(`title=${title}`);
    await workspace.editFile({ path: "f", oldText: "later", newText: label, encoding: encoding.toLowerCase() });
    await workspace.replaceText("title=", `title=${label}`);
    expect(workspace.readBytes("f")).toEqual(encodeText(buildSettings(label + title, label), encoding));
  },
);

test.each(["π", "Привет", "你好", "→", "ação", "Müller", "Straße", "© 2027"])(
  "UTF-8 with only %s is certain",
  async (title) => {
    const workspace = createTestWorkspace({ f: buildSettings(title, "todo") });
    await workspace.replaceText("todo", "用户🙂");
    expect(workspace.readText("f")).toBe(buildSettings(title, "用户🙂"));
  },
);

test("an ASCII edit cannot change the second byte of a character in a file of uncertain encoding", async () => {
  const bytes = encodeText("ア=A\n", "Shift_JIS");
  const workspace = createTestWorkspace({ f: bytes });
  // ア is 83 41, and 41 is also A. The edit is rejected unless the file is read as a double-byte encoding.
  const [result] = await Promise.allSettled([
    workspace.editFile({ path: "f", oldText: "A", newText: "B", replaceAll: true }),
  ]);
  expect(workspace.readBytes("f")).toEqual(result.status === "rejected" ? bytes : encodeText("ア=B\n", "Shift_JIS"));
});

test("a long file with one damaged character is uncertain, not mistaken for another encoding", async () => {
  const line = encodeText("这是一个中文的配置文件，我们在这里设置服务器的端口和用户的名称。\n", "GBK");
  const workspace = createTestWorkspace({
    f: Buffer.concat([line, Buffer.from([0x81, 0x0a]), line, Buffer.from("todo\n")]),
  });
  await expect(workspace.replaceText("todo", "中文")).rejects.toMatchObject({ code: "encoding_uncertain" });
  await workspace.editFile({ path: "f", oldText: "todo", newText: "中文", encoding: "GBK" });
  expect(workspace.readBytes("f").subarray(-5)).toEqual(encodeText("中文\n", "GBK"));
});

test.each([
  ["Windows-1250", "Kończy działanie po małej przerwie. Kończy działanie bez żadnej przerwy.", "ścieżką"],
  ["Windows-1251", "Завершает работу после небольшой паузы и сохраняет настройки.", "путь"],
])("a %s file with an invalid byte is uncertain", async (encoding, title, label) => {
  const workspace = createTestWorkspace({
    f: Buffer.concat([encodeText(title, encoding), Buffer.from("\x98\ntodo\n", "latin1")]),
  });
  await expect(workspace.replaceText("todo", label)).rejects.toMatchObject({ code: "encoding_uncertain" });
  await workspace.editFile({ path: "f", oldText: "todo", newText: label, encoding });
  expect(workspace.readBytes("f").subarray(-label.length - 1)).toEqual(encodeText(`${label}\n`, encoding));
});

test.each([
  "# -*- coding: gbk -*-\nname = 'todo'\n",
  '<?xml version="1.0" encoding="GB2312"?>\n<a b="系统">todo</a>\n',
  '<!DOCTYPE html>\n<head><meta charset="gbk"></head>todo\n',
])("a declared encoding is used: %j", async (text) => {
  const workspace = createTestWorkspace({ f: encodeText(text, "GBK") });
  await workspace.replaceText("todo", "用户");
  expect(workspace.readBytes("f")).toEqual(encodeText(text.replace("todo", "用户"), "GBK"));
});

test("a named encoding must be supported and fit the file, and applies to a new file", async () => {
  const workspace = createTestWorkspace({ f: encodeText("todo=配置", "GBK"), g: encodeText("todo=好", "GBK") });
  for (const [path, encoding, code] of [
    ["f", "utf-8", "encoding_mismatch"],
    ["g", "utf-8", "encoding_mismatch"],
    ["f", "utf-16le", "encoding_mismatch"],
    ["f", "base64", "encoding_not_supported"],
  ] as const)
    await expect(workspace.editFile({ path, oldText: "todo", newText: "é", encoding })).rejects.toMatchObject({ code });
  await workspace.writeFile({ path: "new", content: "配置\n", readState: {}, encoding: "gb2312" });
  expect(workspace.readBytes("new")).toEqual(encodeText("配置\n", "GBK"));
});

test("search finds non-ASCII text in a file whose most likely encoding is wrong", async () => {
  const workspace = createTestWorkspace({ f: encodeText("// 配置\n", "GBK") });
  expect((await workspace.searchText({ pattern: "配置" })).files).toMatchObject([{ hits: [{ text: "// 配置" }] }]);
});

test("the editor offers the possible encodings, and saves non-ASCII text only with one of them", async () => {
  const workspace = createTestWorkspace({ f: encodeText("系统\n", "GBK") });
  const { text = "", version = "", possibleEncodings } = (await workspace.openText({ path: "f" })) ?? {};
  expect(possibleEncodings).toEqual(expect.arrayContaining(["UTF-8", "GBK"]));
  await expect(workspace.saveText({ path: "f", content: `${text}用户\n`, version })).rejects.toMatchObject({
    code: "editor_encoding_uncertain",
  });
  await workspace.saveText({ path: "f", content: "系统\n用户\n", version, encoding: "GBK" });
  expect(workspace.readBytes("f")).toEqual(encodeText("系统\n用户\n", "GBK"));
});
