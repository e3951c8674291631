import type { Step } from "@glassbox/protocol";
import { expect, test } from "vitest";
import { listStartCommands, selectAppCommands } from "./start-commands.ts";

const createStep = (input: object, text: string, processId?: string): Step => ({
  kind: "step",
  key: "1",
  requestSeq: 1,
  name: "run_command",
  state: "done",
  arguments: JSON.stringify(input),
  result: { outcome: "done", text, details: { kind: "command", exitCode: null, processId } },
});

test("an app is started by the latest background command of each port", () => {
  const commands = listStartCommands([
    createStep({ command: "tsc --watch" }, "Running in the background as process a.", "a"),
    createStep({ command: "node old.js" }, "Running in the background as process b, listening on port 3001.", "b"),
    createStep(
      { command: "node api.js" },
      "Running in the background as process c, listening on port 3001, 9229.",
      "c",
    ),
    createStep({ command: "npm test" }, "Exit code 0."),
    createStep(
      { command: "npm run dev", cwd: "web" },
      "Running in the background as process d.\nA, listening on port 1",
      "d",
    ),
  ]);
  expect(selectAppCommands(commands)).toEqual([
    { command: "node api.js", processId: "c", ports: [3001, 9229] },
    { command: "npm run dev", cwd: "web", processId: "d", ports: [] },
  ]);
});
