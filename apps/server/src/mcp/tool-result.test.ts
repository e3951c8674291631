import { expect, test } from "vitest";
import { convertToolResult } from "./tool-result.ts";

test("structured content is appended unless the text is its JSON", () => {
  const convertText = (text: string): string =>
    convertToolResult({ content: [{ type: "text", text }], structuredContent: { rows: 4 } }).text;
  expect(convertText("Exported.")).toBe('Exported.\n{"rows":4}');
  expect(convertText('{ "rows": 4 }')).toBe('{ "rows": 4 }');
});

test("resources keep their names, and content that a model cannot read is named", () => {
  const { text, images } = convertToolResult({
    content: [
      { type: "resource_link", uri: "a://1", name: "Q3 report", description: "Sales" },
      { type: "resource", resource: { uri: "a://2", text: "Text" } },
      { type: "resource", resource: { uri: "a://3", mimeType: "image/png", blob: "AAAA" } },
      { type: "audio", mimeType: "audio/wav", data: "AAAA" },
    ],
  });
  expect(text).toBe(
    "[resource_link a://1] Q3 report; Sales\n[resource a://2]\nText\n[resource a://3]\n[image 1]\n[audio/wav, omitted: unsupported]",
  );
  expect(images).toEqual([{ mediaType: "image/png", base64: "AAAA" }]);
});
