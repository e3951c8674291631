import { expect, test } from "vitest";
import { findScriptWrites } from "./script-writes.ts";

test.each<[string, string[], boolean]>([
  ["echo a > 'my file' 2>&1; sleep 2; cat b >/dev/null", ["my file"], true],
  ["cd src && rm -rf old/ *.log", ["src/old", "src/*.log"], true],
  ["mv a.js lib; cp b c", ["a.js", "lib", "lib/a.js", "c", "c/b"], true],
  ["sed -i s/a/b/ a.js && npm test | tee log", ["a.js", "log"], false],
  ["pytest tests/test_a.py", [], false],
  ["sed s/a/b/ a.js", [], false],
  ['echo $(touch a) > "$NAME"', [], false],
  ["cd $DIRECTORY; touch a", [], false],
  ["if true; then cd src; fi; touch a", [], false],
  ["touch ../a /tmp/b ~/c", [], false],
  ["chmod -R 700 src", [], false],
])("%j writes %j, and nothing else: %s", (script, paths, isComplete) => {
  expect(findScriptWrites(script)).toMatchObject({ paths, isComplete });
});

test("a package manager's install writes the manifest and the lock file of its directory", () => {
  const { generatedPaths } = findScriptWrites("cd web && npm install zod 2>&1 | tail", "apps");
  expect(generatedPaths).toEqual(expect.arrayContaining(["apps/web/package.json", "package-lock.json"]));
  expect(findScriptWrites("npm test").generatedPaths).toEqual([]);
});

test.each([
  ["cd web && npm install && npm run build 2>&1 | tail", true],
  ["./gradlew assemble", true],
  ["npm run build && python export.py", false],
  ["make -j 4 all", true],
  ["make results", false],
  ["./gradlew run", false],
  ["cmake --build . --target results", false],
  ["cp a.csv out", false],
])("%j is a build: %s", (script, isBuild) => {
  expect(findScriptWrites(script)).toMatchObject({ isBuild });
});
