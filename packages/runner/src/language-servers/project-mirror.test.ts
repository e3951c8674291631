import { readFileSync } from "node:fs";
import { createTempDirectory } from "@glassbox/testing";
import { expect, test } from "vitest";
import { createProjectMirror, rebaseUris } from "./project-mirror.ts";

test("a mirror has the current sources, and its output directories are not the project's", () => {
  using source = createTempDirectory();
  using mirror = createTempDirectory();
  source.writeFiles({
    "pom.xml": "root",
    "libs/core/pom.xml": "core",
    "libs/core/src/A.java": "old",
    "libs/core/target/generated/B.java": "generated",
  });
  createProjectMirror(source.root, mirror.root, ["pom.xml"]);
  source.writeFiles({ "libs/core/src/A.java": "new" });
  expect(mirror.readText("libs/core/pom.xml")).toBe("core");
  expect(mirror.readText("libs/core/src/A.java")).toBe("new");
  expect(mirror.readText("libs/core/target/generated/B.java")).toBe("generated");
  for (const path of ["target/classes/A.class", "libs/core/target/classes/A.class"]) {
    mirror.writeFiles({ [path]: "" });
    expect(() => readFileSync(source.resolvePath(path))).toThrow("ENOENT");
  }
});

test("rebaseUris changes the URIs under one directory, in keys too, and no other text", () => {
  const unchanged = ["file:///app2/A.java", "/app/A.java", "jdt://contents/A.class", "file://host/app", 1, null];
  expect(rebaseUris({ "file:/app/%E4%B8%AD.java": [{ uri: "file:///app" }], unchanged }, "/app", "/m n")).toEqual({
    "file:///m%20n/%E4%B8%AD.java": [{ uri: "file:///m%20n" }],
    unchanged,
  });
});
