// What a chat in a pod transfers, at its usual size and at ten times that.
import assert from "node:assert";
import { mockCommand } from "@glassbox/testing";
import { getSourcePath } from "../sample-project.ts";
import { formatSample } from "../statistics.ts";
import { FILE_COUNT, startClusterServer } from "./server.ts";

const SCALE = 10;
const GENERATED_FILE_COUNT = 50;
const GENERATED_FILE_MEBIBYTES = 1;

/** Returns the duration of each operation, with every size multiplied by `scale`. */
async function measureOperations(scale: number): Promise<Map<string, number>> {
  await using server = await startClusterServer(FILE_COUNT * scale);
  await server.waitForWarmPod();
  const durations = new Map<string, number>();
  let chatId = "";

  async function measureCommand(operation: string, script: string): Promise<void> {
    const startedAt = performance.now();
    const turn = await server.runTurn(chatId || {}, mockCommand(`${script} && echo "status $?"`));
    durations.set(operation, performance.now() - startedAt);
    assert(turn.results[0]?.includes("status 0"), `The command failed: ${turn.results[0]}`);
    chatId = turn.chatId;
  }

  await measureCommand(`Start with ${FILE_COUNT} files`, `test -f ${getSourcePath(FILE_COUNT * scale - 1)}`);
  await measureCommand("A later turn that changes nothing", "true");
  await measureCommand(
    `Create ${GENERATED_FILE_COUNT} files`,
    `mkdir generated && for i in $(seq ${GENERATED_FILE_COUNT * scale}); do echo $i > generated/$i.txt; done`,
  );
  await measureCommand(
    `Create a file of ${GENERATED_FILE_MEBIBYTES} MiB`,
    `head -c ${GENERATED_FILE_MEBIBYTES * scale * 2 ** 20} /dev/urandom > data.bin`,
  );
  const startedAt = performance.now();
  await server.sendCommand({ type: "chat.restore", chatId, target: { kind: "turn" } });
  durations.set("Undo that turn", performance.now() - startedAt);
  await measureCommand("The next turn", "test ! -e data.bin");
  return durations;
}

/** Returns whether no duration grew faster than its size. */
export async function measureScaling(): Promise<boolean> {
  const [usualDurations, scaledDurations] = [await measureOperations(1), await measureOperations(SCALE)];
  console.log(`| Operation | Usual size (ms) | ${SCALE} times that (ms) | Ratio |\n| --- | --- | --- | --- |`);
  let hasMetGoal = true;
  for (const [operation, usualMs] of usualDurations) {
    const scaledMs = scaledDurations.get(operation) ?? Number.NaN;
    console.log(`| ${[operation, ...[usualMs, scaledMs, scaledMs / usualMs].map(formatSample)].join(" | ")} |`);
    hasMetGoal &&= scaledMs <= SCALE * usualMs;
  }
  return hasMetGoal;
}
