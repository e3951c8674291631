// Installs opencode and pi outside the repository, then runs a comparison: real-model.ts with --socket, and
// otherwise compare.ts. The peers always run in a network namespace with only loopback.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { OFFLINE_BWRAP_FLAGS } from "./agents/peer-process.ts";

const PEER_PACKAGES = ["@opencode/cli@2.2.5", "@earendil-works/pi-coding-agent@1.12.0"];

const installDirectory = join(tmpdir(), `glassbox-peers-${process.getuid?.()}`);
mkdirSync(installDirectory, { recursive: true, mode: 0o700 });
const npmFlags = ["--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
// npm writes to stderr, so that stdout holds only the table.
execFileSync("npm", ["install", "--prefix", installDirectory, ...npmFlags, ...PEER_PACKAGES], {
  stdio: ["ignore", 2, 2],
});

const usesRealModel = process.argv.includes("--socket");
const script = join(import.meta.dirname, usesRealModel ? "real-model.ts" : "compare.ts");
const scriptArgs = [script, ...process.argv.slice(2)];
const env = {
  ...process.env,
  PEER_MODULES_DIRECTORY: join(installDirectory, "node_modules"),
  PEER_NEEDS_SANDBOX: usesRealModel ? "1" : undefined,
};
const { status } = usesRealModel
  ? spawnSync(process.execPath, scriptArgs, { stdio: "inherit", env })
  : spawnSync("bwrap", [...OFFLINE_BWRAP_FLAGS, process.execPath, ...scriptArgs], { stdio: "inherit", env });
process.exitCode = status ?? 1;
