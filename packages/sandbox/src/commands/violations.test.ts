import { expect, test } from "vitest";
import { detectViolations } from "./violations.ts";

test.each([
  "fatal: cannot lock ref 'refs/heads/feature/x': unable to create directory for .git/refs/heads/feature/x",
  "致命错误：cannot lock ref 'refs/heads/feature/x': unable to create directory for .git/refs/heads/feature/x",
  "错误：无法创建临时文件: 只读文件系统",
])("%s is a denied write to .git", (output) => {
  const sandbox = { cwd: "/project", mounts: [], forbiddenRoots: [], forwardedPorts: [], ungrantedRegistries: [] };
  expect(detectViolations({ ...sandbox, command: "git", output, hasFailed: true })).toEqual([
    { kind: "git", value: ".git" },
  ]);
});
