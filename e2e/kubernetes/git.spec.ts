// Git runs in a pod on its own copy of the checkout, and the server stores what each call may write.

import { execFileSync } from "node:child_process";
import { readFile } from "node:fs";
import { mockCommand } from "@glassbox/testing";
import { startSession } from "../support/chat-session.ts";
import { startWatchedChat } from "../support/client.ts";
import { expect, matchEach } from "../support/fixtures.ts";
import { createHostGit, createRepository, mockGitCall, SUCCESS, writeScript } from "../support/git.ts";
import { test } from "./fixtures.ts";

test("a subdirectory's chat commits with a signature and pushes with its hook, but reads no sibling", async ({
  testEnv,
  namespace: _,
}) => {
  const { tempDir } = testEnv;
  const runHostGit = createRepository(testEnv, "project", { "app/a.txt": "1\n", "sibling.txt": "sibling\n" });
  runHostGit("init", "--bare", "../remote.git");
  runHostGit("remote", "add", "origin", tempDir.resolvePath("remote.git"));
  execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", tempDir.resolvePath("home/key")]);
  for (const setting of ["commit.gpgsign true", "gpg.format ssh", "user.signingkey ~/key", "core.hooksPath ~/hooks"])
    runHostGit("config", "--global", ...setting.split(" "));
  writeScript(testEnv, "home/hooks/commit-msg", 'echo "hooked in $HOSTNAME" >> "$1"');
  writeScript(testEnv, "home/hooks/pre-push", 'echo "pushing from $HOSTNAME"');
  const { runTurn, sendCommand } = await startSession(testEnv, [tempDir.resolvePath("project/app")]);
  const { chatId, results } = await runTurn({}, mockCommand("echo 2 > a.txt; ls .."), mockGitCall("status", "--short"));
  expect(results).toEqual(matchEach(/^Exit code 0.\napp$/, /^Exit code 0.\n M a.txt$/));
  await runTurn(chatId, mockCommand("echo 3 > a.txt"));
  await sendCommand({ type: "chat.restore", chatId, target: { kind: "turn" } });
  expect(await sendCommand({ type: "changes.commit", chatId, message: "second" })).toEqual(
    expect.objectContaining({ ok: true }),
  );
  expect(await sendCommand({ type: "git.push", chatId })).toEqual(expect.objectContaining({ ok: true }));
  const runRemoteGit = createHostGit(testEnv, "remote.git");
  const branch = `glassbox/${chatId.slice(0, 8)}`;
  expect(runRemoteGit("cat-file", "commit", branch)).toMatch(/BEGIN SSH SIGNATURE.*hooked in glassbox-runner/s);
  expect(runRemoteGit("show", `${branch}:app/a.txt`, `${branch}:sibling.txt`)).toBe("2\nsibling");
});

test("a submodule that is added in the pod works on the server, and Plan mode writes nothing", async ({
  testEnv,
  namespace: _,
}) => {
  createRepository(testEnv);
  createRepository(testEnv, "library", { "b.txt": "" })("update-server-info");
  // Git's dumb protocol needs only the files.
  const library = await testEnv.startHttpServer((request, response) => {
    const path = testEnv.tempDir.resolvePath(`library/.git${request.url?.replace(/\?.*/, "")}`);
    readFile(path, (error, content) => response.writeHead(error ? 404 : 200).end(content));
  }, "127.0.0.2");
  const { origin } = await testEnv.startServer();
  testEnv.model.enqueueResponses(
    mockGitCall("submodule", "add", library.url, "module"),
    mockCommand("git -C module log --format=%s"),
  );
  const { chatId, sendCommand, answerAllApprovals } = await startWatchedChat(origin, { isolated: true });
  await answerAllApprovals();
  expect(testEnv.model.getToolResults()).toEqual(matchEach(SUCCESS, /first$/));
  const checkout = `data/checkouts/${chatId}/files/project`;
  expect(createHostGit(testEnv, `${checkout}/module`)("ls-files", "--deleted", "--cached", "-t")).toBe("H b.txt");

  testEnv.model.enqueueResponses(
    mockCommand("cat a.txt > b.txt"),
    mockGitCall("log", "--output=c.txt"),
    mockCommand("ls"),
  );
  const { result } = await sendCommand({ type: "chat.send", chatId, text: "Go.", options: { mode: "plan" } });
  await sendCommand({ type: "chat.wait", ...result });
  expect(testEnv.model.getToolResults().slice(-3)).toEqual(
    matchEach(/Read-only/, /./, /^Exit code 0.\na.txt\nmodule$/),
  );
  expect(testEnv.tempDir.exists(`${checkout}/c.txt`)).toBe(false);
});
