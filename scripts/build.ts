import { execFile } from "node:child_process";
import { chmodSync, rmSync, writeFileSync } from "node:fs";
import { promisify } from "node:util";
import { build as bundle } from "rolldown";
import { build as buildPage } from "vite";
import { buildConfigSchema } from "../apps/server/src/settings/config.ts";
import { BUNDLES } from "./bundles.ts";

async function buildPrograms(): Promise<void> {
  await bundle(BUNDLES);
  await promisify(execFile)(process.execPath, ["dist/write-code-cache.js"]);
}

rmSync("dist", { recursive: true, force: true });
await Promise.all([buildPrograms(), buildPage({ root: "apps/web", logLevel: "warn" })]);
// The server serves the files of this directory.
writeFileSync("dist/web/config.schema.json", `${JSON.stringify(buildConfigSchema(), null, 2)}\n`);
chmodSync("dist/glassbox.js", 0o755);
