// Each sample is an excerpt of the output of that program for a small broken project.
import { expect, test } from "vitest";
import { listFrameFileNames, parseProblems } from "./parse-problems.ts";

const SAMPLES: Record<string, [output: string, expected: string]> = {
  tsc: [
    "src/a b.ts(4,7): error TS2322: Type 'A' is wrong.\n  Because.",
    "app/src/a b.ts:4: TS2322: Type 'A' is wrong. Because.",
  ],
  eslint: [
    "/w/app/src/a.js\n  1:7  warning  Meh  some-rule\n  3:3  error  Unexpected 'debugger'  no-debugger\n\n✖ 2 problems",
    "app/src/a.js:3: Unexpected 'debugger' no-debugger",
  ],
  oxlint: [
    "  ⚠ eslint(a): Meh\n   ╭─[src/a.js:1:7]\n\n  × eslint(no-debugger): No\n   ╭─[src/a.js:3:3]",
    "app/src/a.js:3: eslint(no-debugger): No",
  ],
  biome: [
    "src/a.js:1:7 lint/a/b  FIXABLE  ━━━\n\n  ! Meh.\n\nsrc/a.js:3:3 lint/c/d  FIXABLE  ━━━\n\n  × No.",
    "app/src/a.js:3: lint/c/d: No.",
  ],
  vite: [
    "  [UNRESOLVED_IMPORT] Could not resolve './x'\n     ╭─[ src/m.tsx:7:8 ]\n      at f (file:///w/app/node_modules/r/e.mjs:1:2)",
    "app/src/m.tsx:7: [UNRESOLVED_IMPORT] Could not resolve './x'",
  ],
  svelte: ["/w/app/src/App.svelte:2:5\nError: Wrong. (js)\n<script>", "app/src/App.svelte:2: Wrong. (js)"],
  mypy: ["m.py:3: error: Wrong  [return-value]\nm.py:3: note: See", "app/m.py:3: Wrong [return-value]"],
  ruff: ["F401 [*] `os` unused\n --> 模块.py:1:8", "app/模块.py:1: F401 [*] `os` unused"],
  vitest: [
    " FAIL  src/a.test.js > booms\nTypeError: No y\n ❯ boom src/a.js:7:14\n      7|   o.x.y;\n ❯ src/a.test.js:7:3",
    "app/src/a.js:7: booms: TypeError: No y",
  ],
  jest: [
    "      at Object.<anonymous> (src/j.js:2:11)\nFAIL src/j.js\n  ● adds\n\n    expect(received).toBe(expected)\n\n      at Object.<anonymous> (src/j.js:3:13)",
    "app/src/j.js:3: adds: expect(received).toBe(expected)",
  ],
  tap: [
    "not ok 1 - adds\n  location: '/w/app/n.mjs:4:1'\n  error: '-1 == 3'\n  stack: |-\n    TestContext.<anonymous> (file:///w/app/n.mjs:5:10)\n    Test.run (node:internal/test:796:25)",
    "app/n.mjs:5: adds: -1 == 3",
  ],
  spec: [
    "✖ adds (1.2ms)\n  AssertionError: no\n      at T (file:///w/app/n.mjs:5:10)\n✖ failing tests:\n✖ adds (1.2ms)\n  AssertionError: no\n      at T (file:///w/app/n.mjs:5:10)",
    "app/n.mjs:5: adds: AssertionError: no",
  ],
  pytest: [
    "_____ T.test_b _____\ntests/test_m.py:7: in test_b\n    boom()\nm.py:5: in boom\nE   KeyError: 'k'",
    "app/m.py:5: T.test_b: KeyError: 'k'",
  ],
  unittest: [
    'FAIL: test_a (t.T.test_a)\nTraceback (most recent call last):\n  File "/w/app/t.py", line 5, in test_a\n  File "/usr/lib/python3/x.py", line 9, in f\nAssertionError: no',
    "app/t.py:5: test_a (t.T.test_a): AssertionError: no",
  ],
  "go test": [
    "--- FAIL: TestA (0.00s)\n    --- FAIL: TestA/x (0.00s)\n        /w/app/u/u_test.go:6: bad sum\nFAIL",
    "app/u/u_test.go:6: TestA/x: bad sum",
  ],
  "a Go panic": [
    "--- FAIL: TestB (0.00s)\npanic: boom\n\npanic({0x6ca640?})\n\t/usr/local/go/src/runtime/panic.go:859 +0x125\nws/u.TestB(0x1d?)\n\t/w/app/u/u_test.go:11 +0x9",
    "app/u/u_test.go:11: TestB: panic: boom",
  ],
  "cargo test": [
    "---- total stdout ----\n\nthread 'total' (187) panicked at src/lib.rs:6:5:\nassertion `left == right` failed\n  left: 2\n right: 3\nnote: run with",
    "app/src/lib.rs:6: total: assertion `left == right` failed left: 2 right: 3",
  ],
  "Maven's compiler": [
    "[ERROR] /w/app/B.java:[4,20] cannot find symbol\n  symbol:   variable x\n[ERROR] /w/app/B.java:[4,20] cannot find symbol\n[ERROR]   symbol:   variable x",
    "app/B.java:4: cannot find symbol: variable x",
  ],
  Checkstyle: [
    "[ERROR] /w/app/a/src/N.java:1:9: '{' is not followed by whitespace. [WhitespaceAround]\n[ERROR] src/N.java:[1,9] (whitespace) WhitespaceAround: '{'",
    "app/a/src/N.java:1: '{' is not followed by whitespace. [WhitespaceAround]",
  ],
  crash: ["/w/app/t.js:2\n\nError: boom\n    at Object.<anonymous> (/w/app/t.js:2:7)", "app/t.js:2: Error: boom"],
};

test.each(Object.entries(SAMPLES))("parses the output of %s", (_program, [output, expected]) => {
  const lines = parseProblems(output, "/w", "app").map(({ path, line, message }) => `${path}:${line}: ${message}`);
  expect(lines).toEqual([expected]);
});

test("each failure of a table-driven Go test is a problem", () => {
  const output = "--- FAIL: TestA (0.00s)\n    /w/a_test.go:6: bad 1\n    /w/a_test.go:6: bad 2\nFAIL";
  expect(parseProblems(output, "/w", "").map(({ message }) => message)).toEqual(["TestA: bad 1", "TestA: bad 2"]);
});

test("URLs, times and input that causes backtracking yield no problems", () => {
  const output = `see http://example.test:80: there\nStart at 12:33:40\n${`  ${"a.b (".repeat(200)}\n`.repeat(24)}`;
  expect(parseProblems(output, "/w", "")).toEqual([]);
});

test.each([
  "[ERROR] sums -- Time elapsed: 0.371 s <<< FAILURE!\njava.lang.IllegalStateException: no\n\tat org.junit.Assert.fail(B.java:9)\n\tat app.B$1.f(B.java:3)",
  "BTest > sums FAILED\n    java.lang.IllegalStateException: no\n        at app//org.junit.Assert.fail(B.java:9)\n        at app//app.B.f(B.java:3)",
])("a Java frame is located by its package", (output) => {
  expect(listFrameFileNames(output)).toContain("B.java");
  expect(parseProblems(output, "/w", "", ["src/other/B.java", "src/app/B.java"])).toEqual([
    { path: "src/app/B.java", line: 3, message: expect.stringMatching(/sums: IllegalStateException: no$/) },
  ]);
});

test.each([
  [
    "[WARNING] PMD Failure: com.Acme.Cart:4 Rule:UnusedPrivateField Priority:3 Avoid unused fields..",
    4,
    "UnusedPrivateField: Avoid unused fields.",
  ],
  [
    "[WARNING] PMD Failure: com.Acme.Item:11 Rule:UnusedLocalVariable Priority:3 Avoid 'x'..",
    11,
    "UnusedLocalVariable: Avoid 'x'.",
  ],
  [
    "[ERROR] High: Null pointer [com.Acme.Cart$Item] Dereferenced at Cart.java:[line 7] NP_ALWAYS_NULL",
    7,
    "NP_ALWAYS_NULL: Null pointer",
  ],
  ["[ERROR] Medium: Unused field [com.Acme.Cart] In Cart.java UUF_UNUSED_FIELD", 1, "UUF_UNUSED_FIELD: Unused field"],
  ["/w/src/com/Acme/Cart.java:4:\tUnusedPrivateField:\tAvoid it.", 4, "UnusedPrivateField: Avoid it."],
  [
    "H C NP: Null pointer in com.Acme.Cart.size()  Dereferenced at Cart.java:[line 7]",
    7,
    "Null pointer in com.Acme.Cart.size()",
  ],
  [
    "M B RV: Return value of java.io.File.delete() ignored in com.Acme.Cart$Item.clear()  At Cart.java:[line 12]",
    12,
    "Return value of java.io.File.delete() ignored in com.Acme.Cart$Item.clear()",
  ],
])("a finding of PMD or SpotBugs has a file and a line: %s", (output, line, message) => {
  const sourcePaths = ["src/other/Cart.java", "src/com/Acme/Cart.java"];
  const hits = [{ line: 9, text: "static class Item {", start: 7, end: 17 }];
  const declarations = sourcePaths.map((path) => ({ path, hits, more: false }));
  expect(parseProblems(output, "/w", "", sourcePaths, declarations)).toEqual([{ path: sourcePaths[1], line, message }]);
});
