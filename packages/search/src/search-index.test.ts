// Runs the index with its real worker and an in-process runner. A directory listing stands in for the checkpoints.
import { hash } from "node:crypto";
import { readdirSync, renameSync, rmSync } from "node:fs";
import { relative } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type Entry, encodePath } from "@glassbox/runner-protocol";
import { buildStaticModel, createTempDirectory, createTestDirectory, type TestDirectory } from "@glassbox/testing";
import { rgPath } from "@vscode/ripgrep";
import { expect, onTestFinished, test } from "vitest";
import { createRunnerApi } from "../../runner/src/api.ts";
import { copyGrammars } from "../../runner/src/code/grammars.fixture.ts";
import { createIndexClient } from "./index-client.ts";
import { createSearchIndex, type SearchIndex } from "./search-index.ts";
import type { Embedder, FileSnapshot, SnapshotSource } from "./sources.ts";
import { loadStaticModel } from "./static-model/model.ts";

const SHOP_FILES = {
  "src/shipping.ts":
    "/** What a parcel costs. */\nexport function getShippingFee(weight: number) {\n  return weight * 2;\n}\n",
  "src/shipping.test.ts": "test('shipping fee', () => getShippingFee(1));\n",
  "src/login.py": "def check_password(user):\n    return True\n",
};

const MANY_FILES = {
  ...SHOP_FILES,
  ...Object.fromEntries(Array.from({ length: 20 }, (_, index) => [`src/item${index}.py`, "count = 1\n"])),
};

interface TestIndex extends SearchIndex {
  workspace: TestDirectory;
  /** Contains `index.db` and its WAL. */
  indexDirectory: TestDirectory;
  /** Closes the database. The next search opens it again. */
  stopWorker(): PromiseLike<void>;
}

function createSnapshotSource(workspace: TestDirectory): SnapshotSource {
  let entries = new Map<string, Entry>();
  const changedPaths: string[] = [];
  const snapshot: FileSnapshot = {
    getVersion: (path) => entries.get(path) ?? null,
    listPaths: () => [...entries.keys()],
    countPaths: () => entries.size,
    getRevision: () => changedPaths.length,
    listChangedPaths: (revision) => changedPaths.slice(revision),
  };
  return {
    getSnapshot: async () => snapshot,
    async sync() {
      const current = new Map<string, Entry>();
      for (const file of readdirSync(workspace.root, { recursive: true, withFileTypes: true }).filter((entry) =>
        entry.isFile(),
      )) {
        const path = relative(workspace.root, `${file.parentPath}/${file.name}`);
        current.set(encodePath(path), {
          kind: "file",
          mode: 0o644,
          stamp: "",
          content: hash("sha1", workspace.readBytes(path)),
        });
      }
      for (const path of new Set([...entries.keys(), ...current.keys()]))
        if (!isDeepStrictEqual(current.get(path), entries.get(path))) changedPaths.push(path);
      entries = current;
      return snapshot;
    },
  };
}

function createTestIndex(files: Record<string, string>, embedder?: Embedder): TestIndex {
  const directory = createTempDirectory();
  const workspace = createTestDirectory(directory.resolvePath("project"));
  const indexDirectory = createTestDirectory(directory.resolvePath("index"));
  workspace.writeFiles(files);
  copyGrammars(directory.root);
  directory.writeFiles({ "parse-worker.cjs": `import("${import.meta.resolve("../../runner/src/parse-worker.ts")}");` });
  const instance = createRunnerApi({
    root: workspace.root,
    ripgrepPath: rgPath,
    outputDirectory: directory.root,
    cacheDirectory: directory.root,
    programDirectory: directory.root,
    isSandboxed: false,
  });
  const runner = instance.workspace;
  const client = createIndexClient(`${import.meta.dirname}/index-worker.ts`);
  onTestFinished(async () => {
    await client[Symbol.asyncDispose]();
    instance.close();
    directory.remove();
  });
  const index = createSearchIndex({
    callIndex: client.createCaller(indexDirectory.resolvePath("index.db")),
    snapshots: createSnapshotSource(workspace),
    getRunner: async () => runner,
    getEmbedder: async () => embedder,
    isBusy: () => false,
  });
  return {
    workspace,
    indexDirectory,
    prepare: () => runner.scanSecrets({}).then(index.prepare),
    stopWorker: client[Symbol.asyncDispose],
    async search(query) {
      // The sandbox scans for secrets at the start of each turn.
      await runner.scanSecrets({});
      for (;;) {
        const result = await index.search(query);
        // On a loaded machine, indexing can outlast the timeout of a search.
        if (!result.notes[0]?.startsWith("The index is still being built")) return result;
      }
    },
  };
}

function createStaticEmbedder(): Embedder {
  using directory = createTempDirectory();
  directory.writeFiles(buildStaticModel([["fee", "费", "tarifa"], ["password", "码"], ["medlar"]]));
  const model = loadStaticModel(directory.root);
  onTestFinished(model[Symbol.dispose]);
  return { modelId: "static", isStatic: true, embedTexts: async (texts) => texts.map(model.embedText) };
}

const readIndexFiles = ({ indexDirectory }: TestIndex): string =>
  readdirSync(indexDirectory.root)
    .map((name) => indexDirectory.readBytes(name).toString("latin1"))
    .join();

test("a definition ranks above its test, and a query of FTS5 operators is only text", async () => {
  const { search } = createTestIndex(SHOP_FILES);
  expect((await search("how are shipping fees computed")).found).toMatchObject([
    { path: "src/shipping.ts", line: 1, endLine: 4, name: "getShippingFee" },
    { path: "src/shipping.test.ts" },
  ]);
  expect(await search('" OR * NEAR( -- ?')).toEqual({ found: [], notes: [] });
});

test("the index contains no secret and no ignored file, even if a value becomes a secret later", async () => {
  const index = createTestIndex({
    ".env": "API_TOKEN=quincequincequince\nCOLOUR=envonlyword",
    ".gitignore": "out\n",
    "out/a.js": "ignoredword",
    "deploy.pem": "pemword",
    "a.js": 'const token = "quincequincequince", later = "medlarmedlarmedlar(+", plainword = 1;\n',
  });
  expect((await index.search("token")).found[0]?.rows[0]?.text).toContain("[secret:API_TOKEN]");
  expect(readIndexFiles(index)).not.toMatch(/quincequince|envonlyword|ignoredword|pemword/);
  expect(readIndexFiles(index)).toContain("medlarmedlar");
  // The new secret is not a valid regular expression, so ripgrep must get it as a literal.
  index.workspace.writeFiles({ ".env": 'API_TOKEN=quincequincequince\nOTHER_KEY="medlarmedlarmedlar(+"' });
  await index.search("token");
  expect(readIndexFiles(index)).not.toContain("medlarmedlar");
  expect(readIndexFiles(index)).toContain("plainword");
});

test("embeddings match a Chinese query to English code without seeing secrets, and keywords remain if they fail", async () => {
  const embeddedTexts: string[] = [];
  let isBroken = false;
  const { search, prepare } = createTestIndex(
    { ...SHOP_FILES, ".env": "A_KEY=quincequincequince", "b.js": "let quincequincequince;" },
    {
      modelId: "test",
      async embedTexts(texts) {
        if (isBroken) throw new Error("HTTP 500");
        embeddedTexts.push(...texts);
        return texts.map((text) => (/运费|parcel/.test(text) ? [1, 0, 0.1] : [0, 1, 0.1]));
      },
    },
  );
  await prepare();
  expect((await search("运费在哪里")).found[0]).toMatchObject({ path: "src/shipping.ts", name: "getShippingFee" });
  expect(embeddedTexts.join()).toContain("[secret:A_KEY]");
  expect(embeddedTexts.join()).not.toContain("quince");
  isBroken = true;
  expect(await search("password")).toMatchObject({
    found: [{ path: "src/login.py" }],
    notes: [expect.stringContaining("embeddings model failed: HTTP 500")],
  });
});

test("a static model translates a query into the project's words, and a locale file does not outrank them", async () => {
  const index = createTestIndex({ ...SHOP_FILES, "locales/zh.json": '{ "a": "运费在哪里" }' }, createStaticEmbedder());
  await index.prepare();
  expect(await index.search("运费在哪里")).toMatchObject({
    found: [{ path: "src/shipping.ts", name: "getShippingFee" }, {}, {}],
    notes: [],
  });
  expect((await index.search("tarifa")).found[0]?.path).toBe("src/shipping.ts");
  index.workspace.writeFiles({ "src/login.py": "", "src/account.py": "def reset_password():\n    pass\n" });
  await index.prepare();
  expect((await index.search("密码")).found).toMatchObject([{ path: "src/account.py" }]);
});

test("the vocabulary of a static model loses a word that becomes a secret", async () => {
  const index = createTestIndex({ "a.js": 'const later = "medlarmedlarmedlar";\n' }, createStaticEmbedder());
  await index.prepare();
  index.workspace.writeFiles({ ".env": "OTHER_KEY=medlarmedlarmedlar" });
  await index.search("later");
  expect(readIndexFiles(index)).not.toContain("medlarmedlar");
});

test("keywords answer while the vectors are being computed", async () => {
  const { search } = createTestIndex(SHOP_FILES, {
    modelId: "slow",
    embedTexts: (texts) => (texts[0] === "password" ? Promise.resolve([[1]]) : new Promise(() => {})),
  });
  expect(await search("password")).toMatchObject({
    found: [{ path: "src/login.py" }],
    notes: [expect.stringContaining("still being built")],
  });
});

test("while many files lack vectors, a search that matches keywords does not wait for the model to load", async () => {
  const { search } = createTestIndex(MANY_FILES, {
    modelId: "loading",
    isStatic: true,
    embedTexts: () => new Promise(() => {}),
  });
  expect(await search("password")).toMatchObject({
    found: [{ path: "src/login.py" }],
    notes: [expect.stringContaining("embeddings are still being built")],
  });
});

test("while many files lack vectors, a search still reports that the model fails", async () => {
  const { search } = createTestIndex(MANY_FILES, {
    modelId: "broken",
    embedTexts: () => Promise.reject(new Error("HTTP 500")),
  });
  await expect.poll(async () => (await search("password")).notes.join(), { timeout: 20_000 }).toContain("HTTP 500");
});

test("an index with a corrupt page fails one search, and is then rebuilt", async () => {
  const { search, stopWorker, indexDirectory } = createTestIndex(SHOP_FILES);
  await search("shipping");
  await stopWorker();
  const bytes = indexDirectory.readBytes("index.db");
  const offset = bytes.lastIndexOf("parcel");
  indexDirectory.writeFiles({ "index.db": bytes.fill(0, offset - (offset % 4096), offset) });
  await expect(search("shipping")).rejects.toMatchObject({ code: "search_index_corrupt" });
  expect((await search("shipping")).found[0]?.name).toBe("getShippingFee");
});

test("the index follows a deletion, a rename, and a new and a removed ignore rule", async () => {
  const { workspace, search } = createTestIndex({ "a.js": "medlar", "b.js": "medlar", "c.js": "medlar" });
  const searchPaths = async (): Promise<string[]> => (await search("medlar")).found.map(({ path }) => path).sort();
  expect(await searchPaths()).toEqual(["a.js", "b.js", "c.js"]);
  rmSync(workspace.resolvePath("a.js"));
  renameSync(workspace.resolvePath("b.js"), workspace.resolvePath("文件.js"));
  workspace.writeFiles({ ".gitignore": "c.js" });
  expect(await searchPaths()).toEqual(["文件.js"]);
  workspace.writeFiles({ ".gitignore": "" });
  expect(await searchPaths()).toEqual(["c.js", "文件.js"]);
});
