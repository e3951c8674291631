import { execSync, spawnSync } from "node:child_process";
import { chmodSync, readdirSync } from "node:fs";
import type { CommitStatus } from "@glassbox/protocol";
import type { CommandResult, FileVersion, ReviewedChange } from "@glassbox/runner-protocol";
import { createTempDirectory, createTestDirectory, type TestDirectory } from "@glassbox/testing";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { createGitIndexOperations } from "../../runner/src/git/index-operations.ts";
import { type CommitClient, createCommitClient } from "./commit.ts";

const CHAT_STARTED_AT = Date.UTC(2021, 0);

let repository: TestDirectory;
let workspace: TestDirectory;
let client: CommitClient;

const runShell = (script: string): string => execSync(script, { cwd: repository.root, encoding: "utf8" });

/** Uses the runner's handlers and git in this process, with no sandbox. */
function openWorkspace(path: string): void {
  workspace = createTestDirectory(repository.resolvePath(path));
  const { root } = workspace;
  const operations = createGitIndexOperations(root);
  client = createCommitClient(
    {
      root,
      forbiddenRoots: [],
      invokeIndexOperation: (operation, params, { options }) =>
        operations[operation]({ ...params, git: { options, env: {} } } as never) as never,
    },
    {
      isSandboxed: async () => true,
      findRepository: async () => ({ extendsBeyondWorkspace: false, hooks: [{ path: "pre-commit", changedAt: 0 }] }),
      async runGit({ args, indexFile, writeScope }) {
        const options = writeScope === "repository" ? [] : ["-c", "core.hooksPath=/dev/null"];
        const env = { ...process.env, GIT_INDEX_FILE: indexFile };
        const { stdout, stderr } = spawnSync("git", [...options, ...args], { cwd: root, env, encoding: "utf8" });
        return { head: stdout, tail: stderr } as CommandResult;
      },
    },
  );
}

beforeEach(() => {
  vi.stubEnv("GIT_CONFIG_GLOBAL", "/dev/null");
  repository = createTempDirectory();
  runShell("git init -q -b main && git config user.name Test && git config user.email test@example.com");
  openWorkspace(".");
});
afterEach(() => repository.remove());

function commitFiles(files: Record<string, string>): void {
  repository.writeFiles(files);
  runShell("git add -A && GIT_COMMITTER_DATE=2020-01-01T00:00:00 git commit -qm base");
}

const toVersion = (text: string | null): FileVersion =>
  text === null ? null : { kind: "file", base64: Buffer.from(text).toString("base64") };

/** Writes the last of `texts` to the working tree, and returns the change from the first. */
function changeFile(path: string, ...texts: (string | null)[]): ReviewedChange {
  const text = texts.at(-1);
  if (typeof text === "string") workspace.writeFiles({ [path]: text });
  else runShell(`rm -f ${workspace.resolvePath(path)}`);
  return { path: Buffer.from(path).toString("latin1"), versions: texts.map(toVersion), isOutdated: false };
}

async function* toBatches<Item>(items: Item[]): AsyncGenerator<Item[]> {
  for (const item of items) yield [item];
}

async function commitChanges(...changes: ReviewedChange[]): Promise<CommitStatus[]> {
  const request = { changes: toBatches(changes), startedAt: CHAT_STARTED_AT, allowUnsandboxed: false };
  return (await client.commit(request, "Change")).statuses;
}

const getStatuses = (...changes: ReviewedChange[]): Promise<CommitStatus[]> =>
  client.getStatuses({ changes: toBatches(changes), startedAt: CHAT_STARTED_AT, allowUnsandboxed: false });

test("files that were moved and removed with git leave HEAD, and a second commit finds nothing", async () => {
  commitFiles({ "old.txt": "moved\n", "removed.txt": "removed\n" });
  runShell("git mv old.txt new.txt && git rm -q removed.txt");
  const changes = [
    { ...changeFile("new.txt", "moved\n", "moved\n"), from: "old.txt" },
    changeFile("removed.txt", "removed\n", null),
  ];
  expect(await commitChanges(...changes)).toEqual(["pending", "pending"]);
  expect(runShell("git ls-tree --name-only HEAD; git status --short")).toBe("new.txt\n");
  expect(await getStatuses(...changes)).toEqual(["committed", "committed"]);
  await expect(commitChanges(...changes)).rejects.toMatchObject({ code: "git_commit_empty" });
});

test("the user's unstaged and staged lines are not committed, and stay as they were", async () => {
  commitFiles({ "a.txt": "one\n", "b.txt": "one\n", "old.txt": "one\n" });
  repository.writeFiles({ "b.txt": "one\nstaged\n", "other.txt": "other\n" });
  runShell("git add b.txt other.txt && rm old.txt");
  const changes = [
    changeFile("a.txt", "one\nmine\n", "two\nmine\n"),
    changeFile("b.txt", "one\nstaged\n", "two\nstaged\n"),
    { ...changeFile("new.txt", "one\nmine\n", "one\nmine\n"), from: "old.txt" },
  ];
  await commitChanges(...changes);
  expect(runShell("git show HEAD:a.txt HEAD:b.txt HEAD:new.txt")).toBe("two\ntwo\none\n");
  expect(runShell("git status --short; git show :b.txt")).toBe(
    " M a.txt\nM  b.txt\n M new.txt\nA  other.txt\ntwo\nstaged\n",
  );
  expect(workspace.readText("a.txt")).toBe("two\nmine\n");
  expect(await getStatuses(...changes)).toEqual(["committed", "committed", "committed"]);
});

test("a version that equals HEAD counts as committed only if it was, and not if it was stashed", async () => {
  commitFiles({ "a.txt": "one\ntwo\n", "b.txt": "one\ntwo\n" });
  const stashed = ["one\ntwo\nmine\n", "one\ntwo\n", "ONE\ntwo\nmine\n"];
  await commitChanges(changeFile("a.txt", ...stashed), changeFile("b.txt", "one\ntwo\n", "ONE\nTWO\n"));
  expect(runShell("git show HEAD:a.txt")).toBe("ONE\ntwo\n");
  await commitChanges(
    changeFile("a.txt", ...stashed, "ONE\ntwo\n", "ONE\ntwo\nmine\n", "1\ntwo\nmine\n"),
    changeFile("b.txt", "one\ntwo\n", "ONE\nTWO\n", "ONE\ntwo\n"),
  );
  expect(runShell("git show HEAD:a.txt HEAD:b.txt")).toBe("1\ntwo\nONE\ntwo\n");
});

test("each file that cannot be committed has its reason, and the others are committed", async () => {
  commitFiles({ ".gitignore": "*.log\n", "edited.txt": "one\n", binary: "\0one", "clean.txt": "other branch\n" });
  runShell("echo one > tracked.log && git add -f tracked.log && git commit -qm log && git init -q nested");
  expect(
    await commitChanges(
      changeFile("new.log", null, "new\n"),
      changeFile("nested/a.txt", null, "new\n"),
      changeFile("notes.txt", "mine\n", "mine\nnew\n"),
      changeFile("edited.txt", "mine\n", "new\n"),
      changeFile("binary", "\0mine", "\0new"),
      { path: "clean.txt", versions: ["one\n", "new\n"].map(toVersion), isOutdated: false },
      { path: "reverted.txt", versions: [null, toVersion("new\n")], isOutdated: true },
      changeFile("tracked.log", "one\n", "new\n"),
      changeFile(":(新) *.txt", null, "new\n"),
    ),
  ).toEqual([
    "ignored",
    "nestedRepository",
    "untracked",
    "conflict",
    "conflict",
    "outdated",
    "outdated",
    "pending",
    "pending",
  ]);
  expect(runShell("git -c core.quotepath=false show --name-only --format=")).toBe(":(新) *.txt\ntracked.log\n");
});

test("a hook that rejects the commit leaves nothing staged, and one that edits it leaves a clean index", async () => {
  commitFiles({ "a.txt": "one\n" });
  repository.writeFiles({ ".git/hooks/pre-commit": "#!/bin/sh\ngit diff --cached --name-only\nexit 1\n" });
  chmodSync(repository.resolvePath(".git/hooks/pre-commit"), 0o755);
  const change = changeFile("a.txt", "one\n", "two\n");
  await expect(commitChanges(change)).rejects.toMatchObject({
    code: "git_command_failed",
    params: { output: "a.txt" },
  });
  expect(runShell("git status --short")).toBe(" M a.txt\n");
  expect(readdirSync(repository.resolvePath(".git")).filter((name) => name.includes("index"))).toEqual(["index"]);

  repository.writeFiles({ ".git/hooks/pre-commit": "#!/bin/sh\necho TWO > a.txt; touch generated; git add -A\n" });
  const request = { changes: toBatches([change]), startedAt: CHAT_STARTED_AT, allowUnsandboxed: false };
  expect((await client.commit(request, "Change")).hookPaths).toEqual(["a.txt", "generated"]);
  expect(runShell("git show HEAD:a.txt; git status --short")).toBe("TWO\n");
  expect(await getStatuses(change)).toEqual(["superseded"]);
});

function writeHook(name: string, script: string): void {
  repository.writeFiles({ [`.git/hooks/${name}`]: `#!/bin/sh\n${script}\n` });
  chmodSync(repository.resolvePath(`.git/hooks/${name}`), 0o755);
}

test("the user's lines and files stay uncommitted when a hook formats and adds everything", async () => {
  commitFiles({ "mixed.txt": "one\n", "own.txt": "one\n", "other.txt": "one\n", "deleted.txt": "one\n" });
  runShell("echo mine >> other.txt; rm deleted.txt; mkdir notes; echo mine > notes/a; echo mine > draft");
  writeHook(
    "pre-commit",
    `for f in mixed.txt own.txt; do t=$(tr a-z A-Z < $f); echo "$t" > $f; done; touch generated; git add -A`,
  );
  writeHook("commit-msg", 'echo "# hooked" >> "$1"');
  const changes = [changeFile("mixed.txt", "one\nmine\n", "two\nmine\n"), changeFile("own.txt", "one\n", "two\n")];
  const request = { changes: toBatches(changes), startedAt: CHAT_STARTED_AT, allowUnsandboxed: false };
  expect(await client.commit(request, "Change")).toMatchObject({
    hookPaths: ["generated", "own.txt"],
    rejectedHookPaths: ["deleted.txt", "draft", "mixed.txt", "notes/a", "other.txt"],
  });
  expect(runShell("git show HEAD:mixed.txt HEAD:own.txt; git log --format=%B")).toBe(
    "two\nTWO\nChange\n# hooked\n\nbase\n\n",
  );
  expect(runShell("git status --short")).toBe(" D deleted.txt\n M mixed.txt\n M other.txt\n?? draft\n?? notes/\n");
  expect(workspace.readText("mixed.txt")).toBe("TWO\nMINE\n");
});

test("a hook's edit of the staged lines alone is committed, and the first commit is corrected too", async () => {
  writeHook("pre-commit", "git add -A");
  repository.writeFiles({ draft: "mine\n" });
  await commitChanges(changeFile("a.txt", null, "one\n1\n2\n3\n4\n"));
  expect(runShell("git log --format=%s --name-only")).toBe("Change\n\na.txt\n");
  writeHook(
    "pre-commit",
    "git update-index --cacheinfo 100644,$(git show :a.txt | tr a-z A-Z | git hash-object -w --stdin),a.txt",
  );
  await commitChanges(changeFile("a.txt", "one\n1\n2\n3\n4\nmine\n", "two\n1\n2\n3\n4\nmine\n"));
  expect(runShell("git show HEAD:a.txt")).toBe("TWO\n1\n2\n3\n4\n");
});

test("the working tree's changes are listed without touching the index, and can be committed", async () => {
  commitFiles({ ".gitignore": "*.log\n", "app/a": "one\n", "app/old": "moved\n", "app/removed": "x\n", outside: "" });
  openWorkspace("app");
  runShell(`echo two > outside; cd app; echo two > a; chmod +x a; mv old 新; rm removed; touch b.log; ln -s a link
    git init -q nested; truncate -s 3M large`);
  const { changes, digest } = await client.listWorktreeChanges({ maxContentCount: 10 }, false);
  expect(changes).toMatchObject([
    { path: "a", versions: [toVersion("one\n"), { kind: "executable", base64: btoa("two\n") }] },
    { path: "large", versions: [null, { kind: "file", base64: undefined }] },
    { path: "link", versions: [null, { kind: "link", base64: btoa("a") }] },
    { path: "removed", versions: [toVersion("x\n"), null] },
    { from: "old", versions: [toVersion("moved\n"), toVersion("moved\n")] },
  ]);
  expect(runShell("git diff --cached --name-only --ita-visible-in-index")).toBe("");
  const withoutContent = await client.listWorktreeChanges({ maxContentCount: 0 }, false);
  expect(withoutContent.digest).toBe(digest);
  runShell("echo three > app/a");
  expect((await client.listWorktreeChanges({ maxContentCount: 0 }, false)).digest).not.toBe(digest);
  await commitChanges(...withoutContent.changes);
  expect(runShell("git status --short")).toBe(" M outside\n?? app/nested/\n");
});

test("a commit is refused during a merge, and while another process has locked the index", async () => {
  commitFiles({ "a.txt": "one\n" });
  const change = changeFile("a.txt", "one\n", "two\n");
  runShell("git rev-parse HEAD > .git/MERGE_HEAD");
  await expect(commitChanges(change)).rejects.toMatchObject({ code: "git_operation_in_progress" });
  runShell("mv .git/MERGE_HEAD .git/index.lock");
  await expect(commitChanges(change)).rejects.toMatchObject({ code: "git_index_locked" });
  expect(repository.exists(".git/index.lock")).toBe(true);
});

test("the first commit of a workspace in a subdirectory stores modes, links and large files", async () => {
  openWorkspace("packages/app");
  runShell("cd packages/app && ln -s run.sh link && printf run > run.sh && chmod +x run.sh && echo large > large.bin");
  const toCreation = (path: string, version: FileVersion): ReviewedChange => ({
    path,
    versions: [null, version],
    isOutdated: false,
  });
  await commitChanges(
    toCreation("run.sh", { kind: "executable", base64: btoa("run") }),
    toCreation("link", { kind: "link", base64: btoa("run.sh") }),
    toCreation("large.bin", { kind: "file" }),
  );
  expect(runShell("git ls-tree -r --name-only HEAD; git status --short; git fsck --no-dangling")).toBe(
    "packages/app/large.bin\npackages/app/link\npackages/app/run.sh\n",
  );
  await commitChanges(changeFile("b.txt", null, "one\n"));
  expect(await commitChanges(changeFile("b.txt", "one\nmine\n", "two\nmine\n"))).toEqual(["pending"]);
  expect(runShell("git show HEAD:packages/app/b.txt")).toBe("two\n");
});

test("line endings and filters are applied as `git add` applies them", async () => {
  commitFiles({ "crlf.txt": "one\r\n" });
  runShell(
    "git config core.autocrlf true && git config core.safecrlf false && git config filter.upper.clean 'tr a-z A-Z'",
  );
  commitFiles({ ".gitattributes": "*.up filter=upper\n", "lf.txt": "one\r\n", "a.up": "one\n" });
  await commitChanges(
    changeFile("crlf.txt", "one\r\n", "two\r\n"),
    changeFile("lf.txt", "one\r\nmine\r\n", "two\r\nmine\r\n"),
    changeFile("a.up", "one\n", "two\n"),
  );
  expect(runShell("git show HEAD:crlf.txt HEAD:lf.txt HEAD:a.up")).toBe("two\r\ntwo\nTWO\n");
});

test("unstage resets only the entries that hold a reverted version", async () => {
  commitFiles({ edited: "one\n", removed: "one\n", mine: "one\n" });
  runShell("echo two > edited; echo new > created; echo mine > mine; git add -A; git rm -q removed");
  runShell("echo one > edited; echo one > removed; rm created");
  const files = Object.entries({ edited: "two\n", created: "new\n", removed: null, mine: "chat\n" }).map(
    ([path, text]) => ({ path, versions: [toVersion(text)] }),
  );
  const selectFiles = vi.fn((paths: Set<string>) => toBatches(files.filter(({ path }) => paths.has(path))));
  await client.unstage({ stagedAfter: Date.now() + 1000, selectFiles, allowUnsandboxed: false });
  expect(selectFiles).not.toHaveBeenCalled();
  await client.unstage({ stagedAfter: 0, selectFiles, allowUnsandboxed: false });
  expect(runShell("git status --short")).toBe("M  mine\n");
});

test("the deletion of a file counts as committed only if a commit had the file", async () => {
  commitFiles({ "tracked.txt": "one\n" });
  const changes = [changeFile("tracked.txt", "one\n", null), changeFile("notes.txt", "mine\n", null)];
  expect(await commitChanges(...changes)).toEqual(["pending", "untracked"]);
  expect(await commitChanges(...changes, changeFile("new.txt", null, "new\n"))).toEqual([
    "committed",
    "untracked",
    "pending",
  ]);
});
