import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { createTempDirectory } from "@glassbox/testing";
import { expect, test } from "vitest";
import { MAVEN } from "./maven.ts";

test.each([
  [["TaxTest"], "test -DfailIfNoTests -Dtest=TaxTest\n"],
  [["BaseTest", "TaxTest"], "test\n"],
  [["OrderTest"], "test\n"],
])("maven-test for %j runs %j", async (classNames, expected) => {
  using directory = createTempDirectory();
  directory.writeFiles({
    "src/test/java/TaxTest.java": "class TaxTest {}",
    "src/test/java/BaseTest.java": "abstract class BaseTest {}",
    "src/test/java/CartTest.java": "class CartTest extends BaseTest {}",
    "src/test/java/OrderTest.java": "class OrderTest { @Nested class Empty {} }",
  });
  const paths = classNames.map((name) => `./src/test/java/${name}.java`);
  const args = ["--norc", "-c", MAVEN.fallbackPrograms?.["maven-test"] ?? "", "bash", "echo", "test", ...paths];
  expect((await promisify(execFile)("bash", args, { cwd: directory.root })).stdout).toBe(expected);
});
