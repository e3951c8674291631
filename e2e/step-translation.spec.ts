import { linkSync } from "node:fs";
import { mockCommand, mockParallelCalls, mockToolCall } from "@glassbox/testing";
import { startWatchedChat } from "./support/client.ts";
import { expect, getButton, getStep, test } from "./support/fixtures.ts";

test.use({ locale: "zh-CN" });

test("the Chinese page translates Glassbox's own text in a step", async ({ testEnv, page }) => {
  testEnv.env.GLASSBOX_SANDBOX_PROCESSES = "20";
  const server = await testEnv.startServer();

  await test.step("errors are translated, and a command's output is kept", async () => {
    testEnv.model.enqueueResponses(
      mockParallelCalls(
        mockToolCall("check", {}),
        mockCommand("echo out$((1+1)); sleep 30", { timeout_s: 0.5 }),
        mockCommand("touch a"),
        mockCommand("sleep 30"),
      ),
    );

    const { chatId } = await startWatchedChat(server.origin, { mode: "plan" });
    await page.goto(server.link.replace("/#", `/chats/${chatId}#`));
    const failedCommands = getStep(page, "run_command", "failed");
    await expect(failedCommands).toHaveCount(2);
    await expect(getStep(page, "run_command", "running")).toBeVisible();
    await getButton(page, "停止").click();
    await expect(failedCommands).toHaveCount(3);
    const checkStep = getStep(page, "check", "done");
    const collapsedSteps = page.locator('[data-step] > button[aria-expanded="false"]');
    while (await collapsedSteps.count()) await collapsedSteps.first().click();
    await expect(checkStep).toContainText("没有找到类型检查");
    await expect(failedCommands).toContainText([/out2.*命令超时/s, /规划模式下命令不能修改文件/, /命令在完成前被停止/]);
    await expect(page.getByText(/Error:|No type check|\d m?s$/)).toHaveCount(0);
  });

  await test.step("the sandbox's notices in a command's output are translated", async () => {
    testEnv.tempDir.writeFiles({ "outside.txt": "" });
    linkSync(testEnv.tempDir.resolvePath("outside.txt"), testEnv.workspace.resolvePath("linked.txt"));
    testEnv.model.enqueueResponses(mockCommand("for n in $(seq 30); do sleep 60 & done; wait"));

    const { chatId } = await startWatchedChat(server.origin);
    await page.goto(`${server.origin}/chats/${chatId}`);
    const step = getStep(page, "run_command", "done");
    await expect(step).toContainText(/已替换为副本.*linked\.txt.*20 个进程的上限/s);
  });
});
