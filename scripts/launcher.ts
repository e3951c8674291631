#!/usr/bin/env node
// The entry of the `glassbox` command. The dynamic import keeps an older Node from parsing the program before the check.
import "./require-node.js";
import { spawn } from "node:child_process";
import { mkdir } from "node:fs/promises";
import { enableCodeCache, getCacheDirectory } from "./code-cache/cache.ts";

/** By then the program has started, or a short command has ended. */
const CACHE_WRITE_DELAY_MS = 3000;

const cacheDirectory = getCacheDirectory(import.meta.dirname);

/** A package has no caches, and an upgrade of Node invalidates them. Only the process that creates the directory writes. */
async function writeMissingCaches(): Promise<void> {
  // A read-only installation runs without caches.
  if (!(await mkdir(cacheDirectory, { recursive: true }).catch(() => undefined))) return;
  spawn(process.execPath, [`${import.meta.dirname}/write-code-cache.js`], { detached: true, stdio: "ignore" })
    .on("error", () => {})
    .unref();
}

enableCodeCache(import.meta.dirname);
setTimeout(writeMissingCaches, CACHE_WRITE_DELAY_MS).unref();

import("../apps/server/src/main.ts");
