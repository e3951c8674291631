import { buildStaticModel, createTempDirectory } from "@glassbox/testing";
import { expect, test } from "vitest";
import { compactModel } from "./compaction.ts";
import { loadStaticModel } from "./model.ts";

const MODEL_FILES = buildStaticModel([["http"], ["header", "头"], ["parse"]]);
const WEIGHTS = MODEL_FILES["model.safetensors"];

function embedText(weights: Uint8Array, text: string): number[] {
  using directory = createTempDirectory();
  directory.writeFiles({ ...MODEL_FILES, "model.safetensors": weights });
  using model = loadStaticModel(directory.root);
  return [...model.embedText(text)];
}

test.each([
  ["parseHTTPHeader(http_header)", [1, 1, 1]],
  ["请求头", [0, 1, 0]],
  ["?! 42", [0, 0, 0]],
])("the vector of %s is the sum of its distinct words", (text, expected) => {
  expect(embedText(WEIGHTS, text)).toEqual(expected);
});

test("compaction keeps each row of a table that has several blocks", () => {
  const words = Array.from({ length: 300 }, (_, index) => String.fromCodePoint(0x4e00 + index));
  using directory = createTempDirectory();
  directory.writeFiles(buildStaticModel(words.map((word) => [word])));
  compactModel(directory.root, directory.root, words.length + 1);
  using model = loadStaticModel(directory.root);
  expect(words.map((word) => model.embedText(word).indexOf(127))).toEqual([...words.keys()]);
});

test("weights of an unsupported type, and a Git LFS pointer, are rejected", () => {
  const doubles = Buffer.from(WEIGHTS.toString("latin1").replace("F32", "F64"), "latin1");
  expect(() => embedText(doubles, "")).toThrow("F32, F16 or I8");
  expect(() => embedText(Buffer.from("version https://git-lfs"), "")).toThrow("not in safetensors format");
});

test("weights that are truncated at any offset are rejected", () => {
  for (let length = 0; length < WEIGHTS.length; length++)
    expect(() => embedText(WEIGHTS.subarray(0, length), "http")).toThrow();
});
