import { createTempDirectory } from "@glassbox/testing";
import { expect, onTestFinished, test } from "vitest";
import { prepareHome } from "./home.ts";

test("a link whose path already leads to its target, through the link of a parent, keeps the target's files", () => {
  const directory = createTempDirectory();
  onTestFinished(directory.remove);
  directory.writeFiles({ "copy/inner/a.txt": "original" });
  const home = directory.resolvePath("home");
  prepareHome(home, {}, { shared: directory.resolvePath("copy") });
  prepareHome(home, {}, { "shared/inner": directory.resolvePath("copy/inner") });
  expect(directory.readText("home/shared/inner/a.txt")).toBe("original");
});
