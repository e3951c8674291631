import { expect, test } from "vitest";
import { isInspectionScript } from "./inspection-scripts.ts";

test.each([
  "ls -la && cat package.json | head -50",
  "cd src; find . -name '*.ts' 2>/dev/null | wc -l",
  "rg -n 'a > b' src 2>&1 || true",
  "git log --oneline -5",
])("%j is an inspection", (script) => {
  expect(isInspectionScript(script)).toBe(true);
});

test.each([
  "ls > files.txt",
  "echo a > /dev/shm/a",
  "cat < /dev/tcp/localhost/80",
  "find . -name '*.log' -delete",
  "find . -execdir rm {} +",
  "rg --pre=./convert word",
  "git diff --output=changes.diff",
  "git stash",
  "git status-script",
  "ls; npm test",
  "echo $(touch a)",
  "cat <(touch a)",
  "LD_PRELOAD=a.so ls",
  "tail -f log &",
  "cat /opt/data/a.csv",
  "ls src/../..",
  "ls ~",
  "cd; ls -a",
  "test -w a && echo yes",
  "[ ! -w a ]",
  "find . -writable",
  "for name in a b; do ls; done",
  "ls 'unterminated",
])("%j is not an inspection", (script) => {
  expect(isInspectionScript(script)).toBe(false);
});
