import { extractTerms } from "@glassbox/runner-protocol";
import { createTempDirectory } from "@glassbox/testing";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { openIndexDatabase } from "./database.ts";
import { translateText } from "./glossary/translate.ts";
import { createIndexOperations } from "./index-operations.ts";
import { parseQuery } from "./query.ts";

const FILLER = "alpha bravo charlie delta echo foxtrot golf hotel india juliet";

/** Each line of a file is one chunk. */
async function rankPaths(files: Record<string, string>, query: string): Promise<string[]> {
  using directory = createTempDirectory();
  const database = await openIndexDatabase(directory.resolvePath("index.db"));
  await using stack = new AsyncDisposableStack();
  stack.defer(database.close);
  const { updateFiles, rankFiles } = createIndexOperations(database);
  const chunkedFiles = Object.entries(files).map(([path, text]) => ({
    path,
    signature: "",
    chunks: text
      .split("\n")
      .map((line, index) => ({ line: index + 1, endLine: index + 1, name: "", terms: extractTerms(line) })),
  }));
  await updateFiles(chunkedFiles, []);
  return (await rankFiles(parseQuery(query))).map(({ path }) => path);
}

test.each([
  [
    "words that are close together",
    "retry delay",
    { "a.ts": `retry ${FILLER} delay`, "b.ts": `retry delay ${FILLER}` },
  ],
  [
    "words that are close together, if the query has another between them",
    "retry network delay",
    { "a.ts": `network ${FILLER} retry ${FILLER} delay`, "b.ts": `network ${FILLER} ${FILLER} retry delay` },
  ],
  ["a word in backticks", "retry `delay`", { "a.ts": "retry", "b.ts": "delay" }],
  [
    "every word to a repeated word",
    "retry delay",
    { "a.ts": "retry retry retry\nretry retry retry", "b.ts": `retry ${FILLER} delay` },
  ],
  ["a file name that contains a word", "cookie", { "store.py": "cookie", "cookiejar.py": "cookie" }],
  ["a file name with no other word", "cart", { "cart_icon.py": "cart", "shop/cart/index.ts": "cart" }],
  ["code, and not data", "cart", { "a.json": "cart cart", "b.ts": "cart" }],
  ["a source file named vendor", "vendor", { "shop.ts": "vendor vendor", "vendor.ts": "vendor" }],
  ["the i18n directory, if the query names it", "i18n", { "main.ts": "i18n", "i18n/setup.ts": "i18n" }],
  ["code, and not docs, for a docstring", "docstring", { "a.md": "docstring docstring", "b.py": "docstring" }],
  ["the module that the query names", "shop.cart", { "cart/shop.py": "shop cart", "shop/cart.py": "shop cart" }],
  ["the path that the query names", "shop/cart.py", { "cart/shop.py": "shop cart", "shop/cart.py": "shop cart" }],
  ["a test, if the query asks for one", "cart tests", { "a.ts": "cart test", "b.test.ts": "cart" }],
  [
    "English code for Chinese, and not a locale file",
    "重试延迟",
    { "locales/zh.json": "重试延迟", "b.ts": "retryDelay" },
  ],
  ["English code for Traditional Chinese", "伺服器的快取", { "a.ts": "server", "b.ts": "server cache" }],
  ["a Chinese comment, as well as its translation", "重试", { "a.ts": "retry", "b.ts": "retry // 重试" }],
])("the ranking prefers %s", async (_, query, files) => {
  expect(await rankPaths(files, query)).toEqual(Object.keys(files).toReversed());
});

test("a long source file is a candidate, even if many short docs match", async () => {
  const docs = Array.from({ length: 100 }, (_, index) => [`docs/${index}.md`, "discount alpha"]);
  const files = { ...Object.fromEntries(docs), "order.py": `discount\n${FILLER}` };
  expect((await rankPaths(files, "discount"))[0]).toBe("order.py");
});

test("a file ranks higher if its test also matches the query", async () => {
  const files = { "invoice.py": "discount", "order.py": "discount", "tests/test_order.py": "discount" };
  expect((await rankPaths(files, "discount"))[0]).toBe("order.py");
});

test("the longest glossary entry is translated", () => {
  expect(translateText("把資料庫closed")).toEqual([
    { text: "把", translations: [] },
    { text: "資料庫", translations: ["database", "db"] },
    { text: "closed", translations: [] },
  ]);
});

test("the segments of any text make up that text, and every word of its query has a term", () => {
  const unit = fc.constantFrom(..."数据库資料庫连接池的了 a_B1😀𠮷\n");
  const property = fc.property(fc.string({ unit }), (text) => {
    expect(
      translateText(text)
        .map((segment) => segment.text)
        .join(""),
    ).toBe(text);
    expect(parseQuery(text).terms).not.toContain("");
  });
  fc.assert(property, { seed: 1 });
});
