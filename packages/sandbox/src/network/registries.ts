// Discovers the registries of the user's package managers, so that a mirror also works inside the sandbox.

import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { ECOSYSTEMS, type HostConfiguration } from "@glassbox/ecosystems";
import { tryOrDefault } from "@glassbox/system";
import { z } from "zod";

const Registries = z.object({
  /** The URL of every registry. */
  addresses: z.array(z.string()),
  /** Configuration files, by their path in the sandbox's home directory. */
  files: z.record(z.string(), z.string()),
  /** The path of the user's .npmrc, which has the tokens. */
  npmrc: z.string().optional(),
});
export type Registries = z.infer<typeof Registries>;

const CacheFile = z.object({ fingerprint: z.string(), registries: Registries });

const QUERY_TIMEOUT_MS = 20_000;
/** Keeps a query from writing logs, checking for updates and downloading toolchains. */
const QUERY_VARIABLES = {
  npm_config_logs_max: "0",
  npm_config_update_notifier: "false",
  COREPACK_ENABLE_NETWORK: "0",
  RUSTUP_AUTO_INSTALL: "0",
  RUSTC_BOOTSTRAP: "1",
  GOTOOLCHAIN: "local",
};

const REGISTRIES = ECOSYSTEMS.map(({ registry }) => registry);

/** Resolves to the program's stdout, or to "" if it is not installed or fails. */
function queryProgram(program: string, ...args: string[]): Promise<string> {
  const output = Promise.withResolvers<string>();
  // In the root directory, no project's configuration applies.
  const options = { cwd: "/", timeout: QUERY_TIMEOUT_MS, env: { ...process.env, ...QUERY_VARIABLES } };
  const child = execFile(program, args, options, (error, stdout) => output.resolve(error ? "" : stdout));
  const killChild = (): void => void child.kill("SIGKILL");
  process.once("exit", killChild);
  return output.promise.finally(() => process.off("exit", killChild));
}

const HOST_CONFIGURATION: HostConfiguration = {
  queryProgram,
  readFile: (path) => readFile(resolve(homedir(), path), "utf8").catch(() => ""),
  variables: process.env,
};

async function discoverRegistries(): Promise<Registries> {
  const settings = await Promise.all(REGISTRIES.flatMap(({ discover }) => discover?.(HOST_CONFIGURATION) ?? []));
  const files: Registries["files"] = Object.assign({}, ...settings.map((entry) => entry.files));
  const text = [
    ...Object.values(files),
    ...settings.flatMap(({ urls = [] }) => urls),
    ...REGISTRIES.flatMap(({ defaultUrls }) => defaultUrls),
  ].join("\n");
  const npmrc = settings.find((entry) => entry.npmrc)?.npmrc;
  return { addresses: [...new Set(text.match(/https?:\/\/[^\s"',|<]+/g))], files, npmrc };
}

/** Changes with the package managers' configuration, and daily to cover the sources that are not listed here. */
function computeFingerprint(): string {
  const changeTimes = REGISTRIES.flatMap(({ configFiles }) => configFiles).map(
    (name) => statSync(join(homedir(), name), { throwIfNoEntry: false })?.ctimeMs,
  );
  const variables = Object.keys(process.env)
    .filter((name) => name === "PATH" || REGISTRIES.some(({ configVariable }) => configVariable?.test(name)))
    .map((name) => [name, process.env[name]]);
  return createHash("sha256")
    .update(JSON.stringify([REGISTRIES, changeTimes, variables, new Date().toDateString()]))
    .digest("hex");
}

/** Returns a getter for the registries. Discovery takes most of a second, so its result is cached in `cachePath`. */
export function createRegistryCache(cachePath: string): () => Promise<Registries> {
  let cached: { fingerprint: string; registries: Promise<Registries> } | undefined;

  async function loadRegistries(fingerprint: string): Promise<Registries> {
    // A cache file that cannot be read or written only costs another discovery.
    const saved = tryOrDefault(() => CacheFile.parse(JSON.parse(readFileSync(cachePath, "utf8"))));
    if (saved?.fingerprint === fingerprint) return saved.registries;
    const registries = await discoverRegistries();
    await writeFile(cachePath, JSON.stringify({ fingerprint, registries }), { mode: 0o600 }).catch(() => {});
    return registries;
  }

  return () => {
    const fingerprint = computeFingerprint();
    if (cached?.fingerprint !== fingerprint) cached = { fingerprint, registries: loadRegistries(fingerprint) };
    return cached.registries;
  };
}
