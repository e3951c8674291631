import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { expect, test } from "vitest";

test.runIf(process.platform === "linux")("setLowThreadPriority keeps a nice value of 19", async () => {
  const source = `const { getPriority, setPriority } = require("node:os");
    const { parentPort, workerData } = require("node:worker_threads");
    setPriority(19);
    require(workerData).setLowThreadPriority();
    parentPort.postMessage(getPriority());`;
  await using worker = new Worker(source, { eval: true, workerData: `${import.meta.dirname}/thread-priority.ts` });
  expect(await once(worker, "message")).toEqual([19]);
});
