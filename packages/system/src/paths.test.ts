import { expect, test } from "vitest";
import { isWithin } from "./paths.ts";

test.each([
  ["/a", "/a", true],
  ["/a", "/a/b", true],
  ["/a", "/a/..b", true],
  ["/a", "/a/b/../c", true],
  ["/", "/a", true],
  ["/a", "/ab", false],
  ["/a", "/a/..", false],
  ["/a", "/a/b/../../c", false],
  ["", "/outside", false],
])("isWithin(%j, %j) is %s", (directory, path, expected) => expect(isWithin(directory, path)).toBe(expected));
