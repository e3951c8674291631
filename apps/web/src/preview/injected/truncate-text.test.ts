import { expect, test } from "vitest";
import { truncateText } from "./truncate-text.ts";

test("truncateText keeps a secret whole or omits it, at every length", () => {
  const text = '错误 key="sk-0123/456+789" end';
  for (let maxLength = 0; maxLength <= text.length; maxLength++)
    expect(truncateText(text, maxLength).replace("sk-0123/456+789", "")).not.toMatch(/s|\d/);
  expect([truncateText(text, 1), truncateText(text, 12), truncateText(text, 99)]).toEqual(["错…", '错误 key="…', text]);
});
