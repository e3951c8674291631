import type { Task } from "@glassbox/protocol";
import { type MockResponse, mockCommand, mockParallelCalls, mockText, mockToolCall } from "@glassbox/testing";
import {
  expect,
  getButton,
  getStep,
  getTranscript,
  matchEach,
  selectMode,
  sendMessage,
  startNewChat,
  test,
  WAIT_FOR_GO_FILE,
  waitForFinishedTurns,
} from "./support/fixtures.ts";

function mockPlanUpdate(statusesByTitle: Record<string, Task["status"]>): MockResponse {
  const tasks = Object.entries(statusesByTitle).map(([title, status]) => ({ title, status }));
  return mockToolCall("update_plan", { tasks });
}

function mockQuestions(...questions: { question: string; options?: string[] }[]): MockResponse {
  return mockToolCall("ask_user", { questions });
}

const STORAGE_QUESTION = { question: "Which storage?", options: ["Browser", "Server"] };

test("questions and a proposed plan wait for the user", async ({ testEnv, page }) => {
  await page.goto((await testEnv.startServer()).link);

  await test.step("a question is answered with an option, with free text or with a message", async () => {
    testEnv.model.enqueueResponses(
      mockQuestions(STORAGE_QUESTION, { question: "叫什么名字？" }, { question: "Dark?", options: ["Yes"] }),
      mockQuestions(STORAGE_QUESTION),
      mockText("Good."),
    );
    await sendMessage(page, "Make a blog.");
    await getButton(page, "Server").click();
    await page.getByLabel("叫什么名字？").fill("<b>小站</b>");
    await getButton(page, "Answer").click();
    await expect(getTranscript(page)).toContainText("Server · <b>小站</b> · left to the agent");
    await expect(getButton(page, "Browser")).toBeEnabled();
    await sendMessage(page, "Use files.");
    await expect(getTranscript(page)).toContainText("Good.");
    expect(testEnv.model.getToolResults()).toEqual(
      matchEach(/→ Server\n.*\n→ <b>小站<\/b>\n.*\n→ \(left to you\)$/, /with a message/),
    );
    expect(testEnv.model.getLastMessageContent()).toBe("Use files.");
  });

  await test.step("edits to a proposed plan survive another turn and a reload, and the plan can be discarded", async () => {
    testEnv.model.enqueueResponses(mockPlanUpdate({ One: "pending" }), mockText("Planned."), mockText("Because."));
    await startNewChat(page);
    await selectMode(page, "Plan");
    await sendMessage(page, "Plan one task.");
    const task = page.getByLabel("Task 1", { exact: true });
    await task.fill("Mine");
    await sendMessage(page, "Why?");
    await expect(getTranscript(page)).toContainText("Because.");
    await page.reload();
    await expect(task).toHaveValue("Mine");
    await getButton(page, "Discard").click();
    await expect(task).toBeHidden();
  });

  await test.step("a request for changes includes the user's edits of the plan", async () => {
    await startNewChat(page);
    testEnv.model.enqueueResponses(
      mockToolCall("update_plan", { tasks: [{ title: "Add a form", status: "pending" }] }),
    );
    await selectMode(page, "Plan");
    await sendMessage(page, "Plan it.");
    await page.getByRole("textbox", { name: "Task 1" }).fill("Add a login form");
    await sendMessage(page, "Add tests too.");
    await waitForFinishedTurns(page, 2);
    expect(testEnv.model.getLastMessageContent()).toMatch(/^Add tests too.*1\. Add a login form/s);
  });
});

test("a plan is edited, reordered, approved, stopped, and resumed at its open task", async ({ testEnv, page }) => {
  testEnv.model.enqueueResponses(
    mockPlanUpdate({ Form: "pending", Docs: "pending", List: "pending" }),
    mockText("Here is my plan."),
  );
  await page.goto((await testEnv.startServer()).link);
  await getButton(page, "Mode: Auto").click();
  await page.getByRole("menuitemradio", { name: "Plan" }).click();
  await sendMessage(page, "Make an admin page.");
  await page.getByLabel("Task 1", { exact: true }).fill("Form with zod");
  await getButton(page, "Remove task 2").click();
  await getButton(page, "Move task 2 up").click();
  await getButton(page, "Add a task").click();
  await page.keyboard.type("删除对话框");
  const mockProgress = (formStatus: Task["status"], dialogStatus: Task["status"]): MockResponse =>
    mockPlanUpdate({ List: "done", "Form with zod": formStatus, 删除对话框: dialogStatus });
  testEnv.model.enqueueResponses(
    mockParallelCalls(mockCommand("touch list"), mockProgress("active", "pending"), mockCommand(WAIT_FOR_GO_FILE)),
  );
  await getButton(page, "Approve").click();

  const planBar = page.getByRole("region", { name: "Plan", exact: true });
  await expect(planBar).toContainText(/1 of 3.*In progressForm with zod/);
  expect(testEnv.model.getLastMessageContent()).toMatch(
    /Auto mode[\s\S]*approved[\s\S]*1. \(pending\) List\n2. \(pending\) Form with zod\n3. \(pending\) 删除对话框/,
  );
  await expect(getStep(page, "run_command", "running")).toBeVisible();
  await getButton(page, "Stop").click();
  testEnv.model.enqueueResponses(
    mockText("Enough."),
    mockParallelCalls(mockCommand("true"), mockProgress("done", "done")),
    mockText("All done."),
  );
  await getButton(page, "Resume").click();
  await expect(page.getByRole("region", { name: "Turn report" }).last()).toContainText("3 of 3 done");
  expect([testEnv.model.getLastMessageContent(3), testEnv.model.getLastMessageContent(4)]).toEqual(
    matchEach(/interrupted.*resume at "Form with zod"/, /has open tasks/),
  );
  expect(testEnv.workspace.exists("list")).toBe(true);
});
