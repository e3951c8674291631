import { expect, test } from "vitest";
import { splitCodeBlocks } from "./code-blocks.ts";

test.each([
  ["plain", ["plain"]],
  ["a\n```js\nb\n```\nc", ["a\n", "b\n", "\nc"]],
  ["````\r\n```\r\n````", ["", "```\r\n", ""]],
  ["```\nunclosed", ["```\nunclosed"]],
])("splitCodeBlocks splits %j", (text, expectedParts) => {
  expect(splitCodeBlocks(text)).toEqual(expectedParts);
});
