import { expect, test } from "vitest";
import { parsePreviewAddress } from "./preview-requests.ts";

test.each([
  ["http://localhost:5173", 5173, "/"],
  ["localhost:3000/a?b=1#c", 3000, "/a?b=1#c"],
  ["HTTP://127.0.0.1:8000/docs", 8000, "/docs"],
  ["http://[::1]:8080/", 8080, "/"],
  ["http://localhost/", 80, "/"],
])("parsePreviewAddress accepts %s", (text, sandboxPort, path) => {
  expect(parsePreviewAddress(text)).toEqual({ sandboxPort, path });
});

test.each([
  "localhost",
  "http://localhost.example.com:1",
  "http://localhost:1@example.com",
  "postgres://localhost:5432",
  "app.ts:12",
])("parsePreviewAddress rejects %s", (text) => expect(parsePreviewAddress(text)).toBeUndefined());
