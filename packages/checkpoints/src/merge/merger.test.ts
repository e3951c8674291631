import fs from "node:fs";
import { afterEach, describe, expect, test, vi } from "vitest";
import { createTestMerge, describeFiles } from "./merge.fixture.ts";

const SETUP = "seq 1 20 > a.txt && mkdir dir && seq 101 120 > dir/b.txt && printf '\\0one' > image && ln -s a.txt link";
const replaceLine = (line: number, text: string, path = "a.txt"): string =>
  `sed '${line}s/.*/${text}/' ${path} > edited && cat edited > ${path} && rm edited`;

afterEach(() => void vi.restoreAllMocks());

test.each([
  ["modes", "chmod 755 a.txt && chmod 700 dir"],
  ["links", "ln -sf dir link && ln -s missing dangling"],
  ["renames", "mv dir moved && mv a.txt moved/a.txt"],
  ["binaries", "head -c 3000000 /dev/urandom > image"],
  ["a file that becomes a directory", "rm a.txt link && mkdir -p a.txt/deep link && echo x > a.txt/deep/x"],
  ["a directory that becomes a file", "rm -r dir && echo x > dir"],
  ["empty files and directories", "mkdir empty && : > a.txt && : > new"],
  ["a read-only directory", "mkdir locked && echo x > locked/x && chmod 555 locked"],
  ["unusual names", `echo x > 中文 && mkdir "$(printf 'd\\351')" && echo y > "$(printf 'd\\351/a\\nb')"`],
])("merge carries %s, and undo reverts them", async (name, command) => {
  await using testMerge = await createTestMerge(SETUP);
  const { user, chat, merger } = testMerge;
  const original = describeFiles(user);
  chat.runShell(command);
  expect((await merger.getStatus()).unmerged.count).toBeGreaterThan(0);
  expect((await merger.merge()).conflicts).toEqual([]);
  expect(describeFiles(user)).toBe(describeFiles(chat));
  expect(await merger.getStatus()).toEqual({ unmerged: { paths: [], count: 0 }, undoable: "merge" });
  if (name === "a read-only directory") for (const side of [user, chat]) side.runShell("chmod 755 locked");
  await merger.undo();
  expect(describeFiles(user)).toBe(original);
  expect((await merger.getStatus()).undoable).toBeNull();
  await merger.merge();
  expect(describeFiles(user)).toBe(describeFiles(chat));
});

const CONFLICTS = [
  ["text", "a.txt", replaceLine(5, "chat"), replaceLine(5, "user")],
  ["text", "new", "echo chat > new", "echo user > new"],
  ["binary", "image", "printf '\\0chat' > image", "printf '\\0user' > image"],
  ["link", "link", "ln -sf chat link", "ln -sf user link"],
  ["deleted", "a.txt", "rm a.txt", replaceLine(5, "user")],
  ["deleted", "a.txt", replaceLine(5, "chat"), "rm a.txt"],
  ["renamed", "a.txt", "mv a.txt chat.txt", "mv a.txt user.txt"],
  ["directory", "new", "echo chat > new", "mkdir new && echo user > new/x"],
  ["directory", "dir", "echo chat > dir/new", "rm -r dir && echo user > dir"],
] as const;

test.each(CONFLICTS)("a %s conflict at %s changes nothing (%s)", async (kind, path, chatCommand, userCommand) => {
  await using testMerge = await createTestMerge(SETUP);
  const { user, chat, merger } = testMerge;
  chat.runShell(`${chatCommand} && echo x > unrelated`);
  user.runShell(userCommand);
  const [userFiles, chatFiles] = [describeFiles(user), describeFiles(chat)];
  expect((await merger.merge()).conflicts).toEqual([{ kind, path }]);
  expect(describeFiles(user)).toBe(userFiles);

  expect((await merger.update()).conflicts).toEqual([{ kind, path }]);
  expect(describeFiles(user)).toBe(userFiles);
  expect((await merger.undo()).undone).toBe("update");
  expect(describeFiles(chat)).toBe(chatFiles);
  expect((await merger.preview()).conflicts).toEqual([{ kind, path }]);
});

test("markers and copies from an update block the merge until they are resolved", async () => {
  await using testMerge = await createTestMerge(SETUP);
  const { user, chat, merger } = testMerge;
  chat.runShell(`${replaceLine(5, "chat")} && printf '\\0chat' > image`);
  user.runShell(`${replaceLine(5, "user")} && printf '\\0user' > image && echo x > added`);
  await merger.update();
  expect(chat.workspace.readText("a.txt")).toContain(
    "4\n<<<<<<< chat\nchat\n||||||| base\n5\n=======\nuser\n>>>>>>> workspace\n6\n",
  );
  expect(chat.runShell("cat image image~chat added")).toBe("\0user\0chatx\n");
  expect((await merger.merge()).conflicts).toEqual([
    { path: "image~chat", kind: "unresolved" },
    { path: "a.txt", kind: "unresolved" },
  ]);
  chat.runShell(`seq 1 20 > a.txt && ${replaceLine(5, "both")} && mv image~chat image`);
  user.runShell(replaceLine(15, "later"));
  expect((await merger.merge()).fileCount).toBe(2);
  expect(user.runShell("grep '[a-z]' a.txt; cat image")).toBe("both\nlater\n\0chat");
});

test.each([
  ["the chat", `mv a.txt moved && ${replaceLine(2, "chat", "moved")}`, replaceLine(18, "user")],
  ["the user", replaceLine(2, "chat"), `mv a.txt moved && ${replaceLine(18, "user", "moved")}`],
  [
    "both",
    `mv a.txt moved && ${replaceLine(2, "chat", "moved")}`,
    `mv a.txt moved && ${replaceLine(18, "user", "moved")}`,
  ],
])("edits follow a rename by %s", async (_, chatCommand, userCommand) => {
  await using testMerge = await createTestMerge(SETUP);
  const { user, chat, merger } = testMerge;
  chat.runShell(chatCommand);
  user.runShell(userCommand);
  expect((await merger.merge()).conflicts).toEqual([]);
  expect([user.workspace.exists("a.txt"), user.runShell("grep '[a-z]' moved")]).toEqual([false, "chat\nuser\n"]);
});

test("repeated merges carry only what is new, and undo keeps the user's later edits", async () => {
  await using testMerge = await createTestMerge(SETUP);
  const { user, chat, merger } = testMerge;
  chat.runShell(`${replaceLine(2, "first")} && echo x > rejected`);
  await merger.merge();
  user.runShell(`rm rejected && ${replaceLine(10, "user")}`);
  chat.runShell(replaceLine(2, "second"));
  expect((await merger.merge()).files).toEqual([{ path: "a.txt", kind: "changed" }]);
  expect((await merger.merge()).fileCount).toBe(0);
  user.runShell(replaceLine(18, "later"));
  await merger.undo();
  expect(user.runShell("grep '[a-z]' a.txt")).toBe("first\nuser\nlater\n");
  user.runShell(replaceLine(2, "reworded"));
  expect((await merger.undo()).conflicts).toEqual([{ path: "a.txt", kind: "text" }]);
  expect(user.runShell("grep '[a-z]' a.txt")).toBe("reworded\nuser\nlater\n");
});

test("ignored settings are merged, while dependencies, databases and conflicting logs are not", async () => {
  await using testMerge = await createTestMerge(
    "printf '.env\\n*.log\\n*.db\\ndist\\n' > .gitignore && echo A=1 > .env && : > x.log && printf '\\0rows' > dev.db && mkdir node_modules",
  );
  const { user, chat, merger } = testMerge;
  chat.runShell(
    "echo B=2 >> .env && echo chat > x.log && printf '\\0' > dev.db && rmdir node_modules && mkdir dist && : > dist/x",
  );
  user.runShell("echo user > x.log");
  const { files, skipped } = await merger.merge();
  expect([files, skipped.map(({ path }) => path).sort()]).toEqual([
    [{ path: ".env", kind: "changed" }],
    ["dev.db", "x.log"],
  ]);
  expect(user.runShell("cat x.log dev.db; ls")).toBe("user\n\0rowsdev.db\nnode_modules\nx.log\n");
});

test("a file in a dependency directory is reported only if a file tool wrote it, and is never merged", async () => {
  await using testMerge = await createTestMerge("mkdir -p node_modules/dep && echo a > node_modules/dep/named.js");
  const { user, chat, merger } = testMerge;
  await (await chat.checkpoints.getMergeEndpoint()).getTreeWith(["node_modules/dep/named.js"]);
  chat.runShell("echo b > node_modules/dep/named.js");
  expect((await merger.getStatus()).unmerged.count).toBe(0);
  const path = "node_modules/dep/patched.js";
  await chat.runTool((api) => api.writeFile({ path, content: "x\n", readState: {} }));
  expect((await merger.getStatus()).unmerged.count).toBe(0);
  expect(await merger.merge()).toMatchObject({ files: [], skipped: [{ path, reason: "excluded" }] });
  expect(user.runShell("cat node_modules/dep/*")).toBe("a\n");
});

test("a directory that the chat starts to ignore is not deleted, and one that it stops ignoring is merged", async () => {
  await using testMerge = await createTestMerge(
    "echo out > .gitignore && mkdir dist out && echo x > dist/x && echo x > out/x",
  );
  const { user, chat, merger } = testMerge;
  chat.runShell("echo dist > .gitignore && echo y > out/y");
  expect((await merger.merge()).files.map(({ path }) => path)).toEqual([".gitignore", "out/y"]);
  expect(user.runShell("cat dist/x out/x out/y")).toBe("x\nx\ny\n");
});

test("a file that exceeds the checkpoint quota blocks a merge only if the chat changed it", async () => {
  await using testMerge = await createTestMerge("head -c 2000000 /dev/urandom > large", 1e6);
  const { chat, merger } = testMerge;
  expect([await merger.preview(), await merger.update()]).toMatchObject([{ conflicts: [] }, { skipped: [] }]);
  chat.runShell("echo x >> large");
  expect((await merger.merge()).conflicts).toEqual([{ path: "large", kind: "large" }]);
});

test.each(["merge", "update"] as const)("%s keeps an edit to a file that only the chat's branch has", async (kind) => {
  await using testMerge = await createTestMerge("mkdir new && for name in a b c; do echo $name > new/$name; done");
  const { user, chat, merger } = testMerge;
  user.runShell("rm -r new");
  await (await chat.checkpoints.getMergeEndpoint()).store.markBranchOnly(["new/a", "new/b", "new/c"]);
  chat.runShell("echo edited >> new/a && mv new/b new/renamed");
  expect((await merger[kind]()).conflicts).toEqual([]);
  await merger.merge();
  expect(user.runShell("ls new; cat new/*")).toBe("a\nrenamed\na\nedited\nb\n");
});

test("the base's content survives eviction", async () => {
  await using testMerge = await createTestMerge(SETUP, 1e6);
  const { user, chat, merger } = testMerge;
  chat.runShell(replaceLine(2, "chat"));
  user.runShell(replaceLine(18, "user"));
  for (let count = 0; count < 5; count++) {
    await chat.checkpoints.refresh();
    chat.runShell("head -c 200000 /dev/urandom > filler");
  }
  expect((await merger.merge()).conflicts).toEqual([]);
});

test("merge rejects the fingerprint of an outdated preview", async () => {
  await using testMerge = await createTestMerge(`${SETUP} && echo '*.log' > .gitignore`);
  const { user, chat, merger } = testMerge;
  chat.runShell("echo x > new");
  const { fingerprint } = await merger.preview();
  user.runShell("echo x > server.log");
  expect((await merger.preview()).fingerprint).toBe(fingerprint);
  user.runShell(replaceLine(1, "user"));
  await expect(merger.merge(fingerprint)).rejects.toMatchObject({ code: "merge_outdated" });
  expect(user.workspace.exists("new")).toBe(false);
});

describe("a failure changes no file", () => {
  const CHANGES = "echo x >> a.txt && rm -r dir && echo x > dir && mkdir new && echo x > new/x && ln -sf dir link";

  test.each(["appendFileSync", "mkdirSync", "renameSync"] as const)("a full disk at each call of %s", async (name) => {
    await using testMerge = await createTestMerge(SETUP);
    const { user, chat, merger } = testMerge;
    const original = describeFiles(user);
    chat.runShell(CHANGES);
    const implementation = fs[name];
    let remainingCalls = 0;
    vi.spyOn(fs, name).mockImplementation((...args: unknown[]) => {
      if (remainingCalls-- === 0) throw Object.assign(new Error("ENOSPC"), { code: "ENOSPC" });
      return Reflect.apply(implementation, fs, args);
    });
    let failureCount = 0;
    for (; ; failureCount++) {
      remainingCalls = failureCount;
      const error = await merger.merge().then(
        () => undefined,
        (cause: unknown) => cause,
      );
      if (!error) break;
      expect(error).toMatchObject({ code: "merge_disk_full" });
      expect(describeFiles(user)).toBe(original);
    }
    expect(failureCount).toBeGreaterThan(1);
    expect(describeFiles(user)).toBe(describeFiles(chat));
  });

  test("the user saves a file after the plan was made", async () => {
    await using testMerge = await createTestMerge(SETUP);
    const { user, chat, merger } = testMerge;
    chat.runShell(`${CHANGES} && echo chat >> image`);
    const { beginTransaction } = user.runner;
    let expected = "";
    user.runner.beginTransaction = (params) => {
      user.runShell("echo user >> image");
      expected = describeFiles(user);
      return beginTransaction(params);
    };
    await expect(merger.merge()).rejects.toMatchObject({ code: "merge_outdated" });
    expect(describeFiles(user)).toBe(expected);
  });
});

test("a merge whose result was never reported is completed later, and can be undone", async () => {
  await using testMerge = await createTestMerge(SETUP);
  const { user, chat, merger } = testMerge;
  const original = describeFiles(user);
  chat.runShell("echo x >> a.txt && rm -r dir");
  const { commitTransaction } = user.runner;
  vi.spyOn(user.runner, "commitTransaction").mockImplementationOnce(async (params) => {
    await commitTransaction(params);
    throw new Error("The runner stopped.");
  });
  await expect(merger.merge()).rejects.toThrow("The runner stopped.");
  expect((await merger.getStatus()).undoable).toBe("merge");
  await merger.undo();
  expect(describeFiles(user)).toBe(original);
});
