import { EventEmitter } from "node:events";
import type { BrowserContext } from "playwright-core";
import { expect, test } from "vitest";
import { createPageMonitor } from "./page-monitor.ts";

test("a pending request of the page is reported, and those of Chromium's PDF viewer are not", async () => {
  const context = new EventEmitter();
  const monitor = createPageMonitor(context as unknown as BrowserContext);
  for (const url of ["chrome-extension://viewer/main.js", "chrome://resources/main.js", "http://localhost:5173/api"])
    context.emit("request", { url: () => url, method: () => "GET", resourceType: () => "script" });
  await monitor.reportPendingWork();
  expect(monitor.notes).toEqual([{ kind: "warning", text: "GET http://localhost:5173/api has no response yet" }]);
});
