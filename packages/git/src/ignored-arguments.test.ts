import { expect, test } from "vitest";
import { assertCannotCopyContent, excludeIgnoredPaths, type GitCallContext } from "./ignored-arguments.ts";

const CONTEXT: GitCallContext = {
  directory: "/project",
  repository: { worktreeRoot: "/project", gitDir: "/project/.git", commonDir: "/project/.git" },
  ignoreFiles: [{ path: "/project/.glassboxignore", text: "data/b.csv" }],
  pathspecs: ["top,literal)data/b.csv"],
};

test.each([
  "mv data other",
  "rm .glassboxignore",
  "status -v",
  "stash show -p",
  "log -p --full-diff",
  "grep --untracked x",
  "diff /tmp .",
])("git %s is rejected", async (command) => {
  await expect(excludeIgnoredPaths(command.split(" "), CONTEXT)).rejects.toMatchObject({ category: "forbidden" });
});

test.each(["status", "log --oneline", "diff --name-only", "mv x.txt data", "stash -u"])(
  "git %s is unchanged",
  async (command) => {
    expect(await excludeIgnoredPaths(command.split(" "), CONTEXT)).toEqual(command.split(" "));
  },
);

test.each([
  "bundle create a.bundle HEAD",
  "fast-export --all",
  "checkout-index -a --prefix=copy/",
  "worktree add copy",
  "clone . copy",
  "add -p",
  "rebase --exec cat main",
  "--work-tree=copy checkout .",
  "-c diff.external=cat diff",
])("git %s could copy a hidden file", (command) => {
  expect(() => assertCannotCopyContent(command.split(" "))).toThrow("could print or copy");
});

test.each(["--version", "-c branch.autoSetupMerge=false commit -m -p", "rebase main", "worktree list", "archive HEAD"])(
  "git %s cannot copy a hidden file",
  (command) => {
    expect(() => assertCannotCopyContent(command.split(" "))).not.toThrow();
  },
);
