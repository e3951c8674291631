// The least that a sandbox, checkpoints and a durable log add to the minimal loop: the tools run in a second process,
// a call is on disk before it changes a file, a file is replaced atomically, and its new content is stored. It does not
// detect what a command or a user has changed.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { renameSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { DatabaseSync } from "node:sqlite";
import { runTool, type ToolCall } from "./minimal-tools.ts";

const SANDBOX_FLAGS = ["--dev-bind", "/", "/", "--unshare-pid", "--die-with-parent"];

/** The second process. It answers each call with its result and the content that it wrote. */
function serveTools(): void {
  createInterface({ input: process.stdin }).on("line", (line) => {
    let version = "";
    const result = runTool(JSON.parse(line), (path, content) => {
      writeFileSync(`${path}.tmp`, content, { flush: true });
      renameSync(`${path}.tmp`, path);
      version = content;
    });
    process.stdout.write(`${JSON.stringify([result, version])}\n`);
  });
}

export function startDurableTools(): (call: ToolCall) => Promise<string> {
  const child = spawn("bwrap", [...SANDBOX_FLAGS, process.execPath, import.meta.filename], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const lines = createInterface({ input: child.stdout });
  const database = new DatabaseSync(join(homedir(), `${process.pid}.db`));
  database.exec("pragma journal_mode = wal; pragma synchronous = full; create table events (body text)");
  const insertEvent = database.prepare("insert into events values (?)");
  return async (call) => {
    const request = JSON.stringify(call);
    const isQuery = ["read", "grep"].includes(call.function.name);
    if (!isQuery) insertEvent.run(request);
    child.stdin.write(`${request}\n`);
    const [response] = await once(lines, "line");
    // This commit overlaps the next request.
    setImmediate(() => insertEvent.run(isQuery ? request + response : response));
    return JSON.parse(response)[0];
  };
}

if (import.meta.main) serveTools();
