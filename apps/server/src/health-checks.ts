// The checks that `glassbox doctor` prints.
import { execFile } from "node:child_process";
import { statfs } from "node:fs/promises";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import { getErrorMessage } from "@glassbox/protocol";
import { type ClusterReport, findBrowser, getInstallCommand, type KubernetesBackend } from "@glassbox/sandbox";
import { findDatabaseProblem } from "@glassbox/store";
import { listDatabases } from "./backup.ts";
import type { CheckoutService } from "./checkouts/checkout-service.ts";
import { findUnknownKeys, readConfig } from "./settings/config.ts";
import type { ModelRegistry } from "./settings/models.ts";

const VERSION_TIMEOUT_MS = 10_000;
const MIN_FREE_BYTES = 2 ** 20;

interface CheckOutcome {
  passed: boolean;
  /** What was found. For a failed check, the cause and how to fix it. */
  detail: string;
}

export interface HealthCheckResult extends CheckOutcome {
  name: string;
  /** Whether Glassbox is unusable or unsafe if the check fails. */
  required: boolean;
}

interface HealthCheck extends Pick<HealthCheckResult, "name" | "required"> {
  run(): CheckOutcome | Promise<CheckOutcome>;
}

interface HealthCheckDependencies {
  home: string;
  models: Pick<ModelRegistry, "selectModel">;
  checkouts: Pick<CheckoutService, "probeSandbox" | "kubernetes">;
}

async function checkConfig(home: string): Promise<CheckOutcome> {
  const unknownKeys = findUnknownKeys(await readConfig(home));
  return {
    passed: true,
    detail: unknownKeys.length ? `config.json has unknown keys: ${unknownKeys.join(", ")}` : "valid",
  };
}

async function checkModel(models: HealthCheckDependencies["models"]): Promise<CheckOutcome> {
  const settings = await models.selectModel();
  const { ms, window } = await (await import("@glassbox/model")).probeModel(settings);
  const windowText = window ? `; its context window is ${window.toLocaleString("en")} tokens` : "";
  return {
    passed: true,
    detail: `${settings.model} at ${new URL(settings.baseUrl).host} responded in ${ms} ms and called a tool${windowText}`,
  };
}

async function checkSandbox(checkouts: HealthCheckDependencies["checkouts"]): Promise<CheckOutcome> {
  const status = await checkouts.probeSandbox();
  if (status.available) return { passed: true, detail: `started with ${status.backend}` };
  const consequence = checkouts.kubernetes
    ? "Without a local sandbox, only isolated chats can run."
    : "Without a sandbox, every command needs the owner's approval.";
  return { passed: false, detail: [status.cause.message, consequence, status.hint.message].join("\n") };
}

function listClusterChecks(kubernetes: KubernetesBackend | undefined): HealthCheck[] {
  if (!kubernetes) return [];
  let report: ClusterReport | undefined;

  async function checkCluster(backend: KubernetesBackend): Promise<CheckOutcome> {
    report = await backend.inspectCluster();
    return { passed: true, detail: `started pods in the namespace ${report.namespace} at ${report.server}` };
  }

  function checkNetworkPolicy(): CheckOutcome {
    if (!report) return { passed: false, detail: "Not checked, because no pod started." };
    if (report.isNetworkPolicyEnforced)
      return { passed: true, detail: "NetworkPolicy is enforced: one pod could not connect to another" };
    const detail = [
      "NetworkPolicy is not enforced: one pod connected to another, so commands can bypass the allow-list.",
      "Install a network plugin that enforces it, such as Calico or Cilium.",
    ].join("\n");
    return { passed: false, detail };
  }

  return [
    { name: "cluster", required: true, run: () => checkCluster(kubernetes) },
    { name: "network", required: true, run: checkNetworkPolicy },
  ];
}

async function checkProgram(packageName: string, path = packageName): Promise<CheckOutcome> {
  try {
    const { stdout } = await promisify(execFile)(path, ["--version"], { timeout: VERSION_TIMEOUT_MS });
    return { passed: true, detail: stdout.trim() };
  } catch {
    // A program that is missing, fails or hangs has the same fix.
    const command = getInstallCommand([packageName]);
    const hint = command ? `Run: ${command}` : `Install ${packageName}.`;
    return { passed: false, detail: `Not found. Glassbox runs without it.\n${hint}` };
  }
}

async function checkBrowser(kubernetes: KubernetesBackend | undefined): Promise<CheckOutcome> {
  if (kubernetes?.inspectBrowser) return { passed: true, detail: await kubernetes.inspectBrowser() };
  return checkProgram("chromium", findBrowser());
}

async function checkFreeSpace(home: string): Promise<CheckOutcome> {
  const { bavail, bsize } = await statfs(home);
  const freeBytes = bavail * bsize;
  if (freeBytes >= MIN_FREE_BYTES) return { passed: true, detail: home };
  const detail = `${home} is on a full disk (${Math.floor(freeBytes / 1024)} KiB free).\nFree some space, or chats cannot be saved.`;
  return { passed: false, detail };
}

function checkDatabases(home: string): CheckOutcome {
  const paths = listDatabases(home).map((name) => join(home, name));
  const failures = paths.flatMap((path) => {
    const problem = findDatabaseProblem(path);
    if (!problem) return [];
    const consequence =
      basename(path) === "glassbox.db"
        ? "start with no chats, users or settings"
        : "lose the undo history of its workspace";
    const hint = `Stop Glassbox and restore it from a backup, or move it and its -wal file away to ${consequence}.`;
    return `${path} is corrupt or unreadable: ${problem}\n${hint}`;
  });
  return { passed: !failures.length, detail: failures.join("\n") || `${paths.length} checked, none corrupt` };
}

/** Yields each result as soon as it is known. */
async function* runChecks(checks: HealthCheck[]): AsyncGenerator<HealthCheckResult> {
  for (const { name, required, run } of checks) {
    const outcome = await Promise.try(run).catch((error: unknown) => ({
      passed: false,
      detail: getErrorMessage(error),
    }));
    yield { name, required, ...outcome };
  }
}

/** These checks open no service, because a failure among them can prevent that. */
export function runStorageChecks(home: string): AsyncIterable<HealthCheckResult> {
  return runChecks([
    { name: "home", required: true, run: () => checkFreeSpace(home) },
    { name: "database", required: true, run: () => checkDatabases(home) },
  ]);
}

export function runServiceChecks({
  home,
  models,
  checkouts,
}: HealthCheckDependencies): AsyncIterable<HealthCheckResult> {
  return runChecks([
    { name: "config", required: true, run: () => checkConfig(home) },
    { name: "model", required: true, run: () => checkModel(models) },
    { name: "sandbox", required: !checkouts.kubernetes, run: () => checkSandbox(checkouts) },
    ...listClusterChecks(checkouts.kubernetes),
    { name: "browser", required: false, run: () => checkBrowser(checkouts.kubernetes) },
    { name: "git", required: false, run: () => checkProgram("git") },
  ]);
}
