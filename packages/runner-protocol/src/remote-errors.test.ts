import { AppError } from "@glassbox/protocol";
import { expect, test } from "vitest";
import { parseRemoteError, serializeError } from "./remote-errors.ts";

test.each([
  new AppError("path_ignored", { path: "a.csv", ignoreFile: ".glassboxignore" }),
  new AppError("language_server_missing", { name: "gopls" }),
  new AppError("terminal_not_found"),
  new AppError("git_command_failed", { subcommand: "read-tree", output: "fatal" }),
  new AppError("package_manifest_unsupported"),
])("the runner's error $code keeps its code, so that the page can translate it", (error) => {
  expect(parseRemoteError(serializeError(error, true))).toMatchObject({ code: error.code });
});
