// Secrets that are detected by content, on each path by which text leaves the runner.
import { toErrorInfo } from "@glassbox/protocol";
import { unpackFiles } from "@glassbox/runner-protocol";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createTestWorkspace } from "../workspace.fixture.ts";
import { createMasker } from "./masker.ts";
import { createStreamMasker } from "./stream-masker.ts";

const KEY = "Mq4madeUP7value2NOTreal9Zx31Kp8w";
const TOKEN = `${"ghp"}_${KEY}Ab12`;
const COMMIT = "git add -A && git -c user.name=a -c user.email=a@example.test -c commit.gpgsign=false commit -qm a";

describe("a secret in a configuration file", () => {
  const PATH = "deploy/App.YML";
  const CONFIG = `db:\n  password: marmalade\n  port: 1\napi:\n  token: ${KEY}\n`;

  test("is masked in reads, searches, excerpts, errors, diffs and output, and where another file has it", async () => {
    const workspace = createTestWorkspace({ [PATH]: CONFIG, "app.log": `connecting with ${KEY}\n` });
    const results = [
      await workspace.runShell("grep -r . ."),
      await workspace.readFile({ path: "app.log" }),
      await workspace.readFile({ path: PATH, offset: 2, limit: 1 }),
      await workspace.searchText({ pattern: "password|token" }),
      await workspace.readChunks({ chunks: [{ path: PATH, line: 1, endLine: 5 }] }),
      await workspace.replaceText("password: marmelade", "", PATH).catch(toErrorInfo),
      await workspace.replaceText("port: 1", "port: 2", PATH),
    ];
    for (const result of results.map((value) => JSON.stringify(value))) {
      expect(result).toContain("[secret:");
      expect(result).not.toMatch(/marmalade|madeUP/);
    }
    expect(workspace.readText(PATH)).toBe(CONFIG.replace("port: 1", "port: 2"));
  });

  test.each(["search", "excerpt", "patch error"] as const)(
    "is masked in a %s if the file is newer than the scan",
    async (kind) => {
      const workspace = createTestWorkspace();
      await workspace.scanSecrets({});
      workspace.writeFiles({ [PATH]: CONFIG });
      const patch = `--- a/${PATH}\n+++ b/${PATH}\n@@\n db:\n-  password: marmelade\n+  a: 1\n   port: 1\n`;
      const result = await {
        search: () => workspace.searchText({ pattern: "password" }),
        excerpt: () => workspace.readChunks({ chunks: [{ path: PATH, line: 1, endLine: 2 }] }),
        "patch error": () => workspace.applyPatchText(patch).catch(toErrorInfo),
      }[kind]();
      expect(JSON.stringify(result)).toContain("password: [secret:password]");
    },
  );
});

test("a scan skips dependency directories", async () => {
  const { maskTexts } = createTestWorkspace({ "node_modules/a/config/a.json": `{ "token": "${KEY}" }` });
  expect(await maskTexts({ texts: [KEY] })).toEqual([KEY]);
});

describe("a file that is written back as it was read keeps its values", () => {
  test.each<[string, Record<string, string>]>([
    ["several values of one name", { f: `a({ password: "tulip7Bridge" }, { password: "${KEY}" }, "${TOKEN}")\n` }],
    [
      "values that have the same mask in other files",
      {
        "a.ini": "password=tulip7Bridge1\n",
        "b.ini": `password=${KEY}\n`,
        f: `password=tulip7Bridge1\npassword=${KEY}\n`,
      },
    ],
    ["a URL with a token and a password", { f: `https://${KEY}:tulip7Bridge@example.test\n` }],
    ["a file that is too large to register", { f: `${"\n".repeat(2 ** 20)}use("${TOKEN}")\n` }],
  ])("%s", async (_, files) => {
    const workspace = createTestWorkspace(files);
    const { text = "", version = "" } = (await workspace.openText({ path: "f" })) ?? {};
    expect(text).not.toMatch(/tulip|madeUP/);
    await workspace.saveText({ path: "f", content: `${text}end\n`, version });
    expect(workspace.readText("f")).toBe(`${files.f}end\n`);
  });

  test("a short value stays masked when an edit gives it an ordinary name", async () => {
    const workspace = createTestWorkspace({ "a.yml": "password: marmalade\n" });
    const diff = await workspace.replaceText("password: [secret:password]", "login: [secret:password]", "a.yml");
    expect(JSON.stringify([diff, await workspace.readFile({ path: "a.yml" })])).not.toContain("marmalade");
    expect(workspace.readText("a.yml")).toBe("login: marmalade\n");
  });

  test("a mask from output is rejected, not written", async () => {
    const workspace = createTestWorkspace();
    const { head } = await workspace.runShell(`echo ${TOKEN}`);
    expect(head).toBe("[secret:GITHUB_TOKEN#0]\n");
    const result = workspace.writeFile({ path: "f", content: head, readState: {} });
    await expect(result).rejects.toMatchObject({ code: "secret_mask_in_file" });
  });
});

test("the zip leaves out a file whose secret only its content reveals", async () => {
  const { packFiles } = createTestWorkspace({ "a.js": `use("${TOKEN}")`, "b.js": "use(token)" });
  const files = unpackFiles(await packFiles({ paths: ["a.js", "b.js"], rescansSecrets: true }));
  expect(files).toMatchObject([{ skipReason: "secret" }, { bytes: Buffer.from("use(token)") }]);
});

describe("git", () => {
  /** Commits the files and replaces them, in a runner that is never used again. */
  async function createHistory(): Promise<string> {
    const workspace = createTestWorkspace({
      ".env": `DB_PASSWORD=marmalade\nHOOK=https://example.test/${KEY}\n`,
      "config/db.yml": "password: gooseberry\n",
      "utf16.env": Buffer.from(`\ufeffAPI_KEY=${KEY}\r\n`, "utf16le"),
    });
    const remote = `git remote add origin https://ci:${KEY}x@example.test/a.git`;
    await workspace.runShell(
      `git init -q && ${remote} && ${COMMIT} && git rm -q *.env config/* && echo DB_PASSWORD=local > .env && ${COMMIT}`,
    );
    return workspace.root;
  }

  test("committed versions and remote URLs are masked", async () => {
    const repository = await createHistory();
    for (const args of [
      "show HEAD~:.env",
      "show HEAD~:config/db.yml",
      "show HEAD~:utf16.env",
      "-c color.ui=always log -p",
      "diff HEAD~ -- config",
      "log --graph -p",
      "diff --word-diff HEAD~",
      "grep -e PASSWORD -e password HEAD~",
      "blame HEAD~ -- .env",
      "remote -v",
    ]) {
      const { head } = await createTestWorkspace().runShell(`git -C ${repository} ${args}`);
      expect(head, args).toContain("[secret:");
      expect(head.replaceAll("\0", ""), args).not.toMatch(/marmalade|gooseberry|madeUP/);
    }
  });

  test("an old value and the current one have different masks", async () => {
    const workspace = createTestWorkspace({ ".env": "DB_PASSWORD=current\n" });
    const { head } = await workspace.runShell(`git -C ${await createHistory()} show HEAD~:.env`);
    expect(head).toContain("DB_PASSWORD=[secret:DB_PASSWORD#2]");
  });
});

describe("streams", () => {
  const masker = createMasker([]);

  function maskChunks(chunks: string[]): string {
    const maskChunk = createStreamMasker(() => masker);
    return chunks.map((chunk) => maskChunk(chunk)).join("") + maskChunk("", true);
  }

  const splitText = (text: string, offsets: number[]): string[] =>
    [0, ...offsets.toSorted((a, b) => a - b)].map((offset, index, all) => text.slice(offset, all[index + 1]));

  const offsets = fc.array(fc.nat(150), { maxLength: 12 });

  test("no secret passes, wherever the chunks are split", async () => {
    const text = fc.constantFrom(
      `found ${TOKEN} here\n`,
      `{"password": "${KEY}"}\n`,
      `\x1b[31m-API_\x1b[1mKEY\x1b[m=${KEY}\x1b[m\n`,
      `https://ci:${KEY}@example.test/a\n`,
      `Authorization: Bearer ${KEY}\n`,
      [...`API_KEY=${KEY}\n`].join("\0"),
      `-----BEGIN PRIVATE KEY-----\n${KEY}${KEY}\n${KEY}\n-----END PRIVATE KEY-----\n`,
    );
    const property = fc.property(text, offsets, (input, chunkOffsets) => {
      expect(maskChunks(splitText(input, chunkOffsets)).replaceAll("\0", "")).not.toMatch(/eUP7|value|Kp8w/);
    });
    await fc.assert(property, { seed: 2, numRuns: 2000 });
  });

  test("text without a secret is unchanged, escape codes included", async () => {
    const parts = fc.constantFrom("\x1b[32m", "\x1b[m", "\n", "\r", "\0", " ", "key: a", "step-10/20", "ok");
    const property = fc.property(fc.array(parts, { maxLength: 40, size: "max" }), offsets, (input, chunkOffsets) => {
      const text = input.map((part) => `${part} `).join("");
      expect(maskChunks(splitText(text, chunkOffsets))).toBe(text);
    });
    await fc.assert(property, { seed: 2, numRuns: 1000 });
  });

  test.each(["Building...", "Password: ", "42%", "\r[###   ] 3/6", "\x1b[32m.\x1b[m", "ready"])(
    "the unfinished line %j is emitted at once",
    (text) => expect(createStreamMasker(() => masker)(text)).toBe(text),
  );
});

test("a password column is masked in rows that are shown without their header", async () => {
  const workspace = createTestWorkspace({ "data/users.csv": "user,password\nada,marmalade\nbob,tulip7Bridge\n" });
  await workspace.scanSecrets({});
  const results = [
    await workspace.runShell("grep -rE 'ada|bob' ."),
    await workspace.searchText({ pattern: "ada|bob" }),
    await workspace.readFile({ path: "data/users.csv", offset: 2 }),
  ];
  for (const result of results)
    expect(JSON.stringify(result)).toMatch(/ada,\[secret:password\].*bob,\[secret:password#2\]/);
});

test("a row of a large table is masked without its header, wherever its password column is", async () => {
  const filler = Array.from({ length: 80_000 }, (_, index) => `word${index},user${index}\n`).join("");
  const workspace = createTestWorkspace({
    "data/large.csv": `password,user\n${filler}marmalade,ada\n`,
    "data/small.csv": "password,user\nsaffron,eve\nquinces,bob\n",
  });
  await workspace.scanSecrets({});
  const results = [
    await workspace.runShell("grep -rn ada ."),
    await workspace.runShell("grep -n ada data/large.csv"),
    await workspace.runShell("tail -1 data/large.csv"),
    await workspace.runShell("grep -rh bob ."),
    await workspace.searchText({ pattern: "ada" }),
    await workspace.readFile({ path: "data/large.csv", offset: 80_002 }),
  ];
  for (const result of results) expect(JSON.stringify(result)).toMatch(/\[secret:password#\d\],(ada|bob)/);
  expect((await workspace.runShell("head -1 data/large.csv; echo a,b,c")).head).toBe("password,user\na,b,c\n");
});
