// Prepares a runner for a command: its package manager configuration, forwarded ports and secrets.

import { join } from "node:path";
import { ECOSYSTEMS } from "@glassbox/ecosystems";
import { LANGUAGE_SERVER_DIRECTORY } from "@glassbox/protocol";
import { getGrantValues } from "../grants.ts";
import type { SandboxHost } from "../host.ts";
import { applyRegistryGrants, listHostsWithCredentials } from "../network/credentials.ts";
import type { SandboxNetwork } from "../network/network.ts";
import type { SandboxPaths } from "../paths.ts";
import type { SandboxPolicy } from "../policies/policy.ts";
import type { RunnerClient } from "../runners/client.ts";
import type { RunnerPool } from "../runners/pool.ts";
import { buildSandboxVariables, getGrantedVariables } from "./environment.ts";

export interface CommandSetup {
  env: Record<string, string>;
  /** The proxy's port inside the sandbox. Undefined for a read-only or unsandboxed runner, which has no proxy. */
  proxyPort: number | undefined;
  forwardedPorts: number[];
  /** The registries for which the user has credentials but no grant. */
  ungrantedRegistries: string[];
}

interface RunnerSettings extends Omit<CommandSetup, "proxyPort"> {
  files: Record<string, string>;
  grantedVariables: Record<string, string>;
}

const EMPTY_SETTINGS: RunnerSettings = {
  env: {},
  files: {},
  grantedVariables: {},
  forwardedPorts: [],
  ungrantedRegistries: [],
};

/** Returns the path of the pnpm store inside the sandbox. It is in the home directory if no mount provides one. */
function selectPnpmStore(paths: SandboxPaths, { backend, mounts }: RunnerClient): string {
  const store = mounts.find(({ source }) => source === paths.pnpmStore)?.path ?? paths.getPnpmStoreMountPath(backend);
  const isUsable = mounts.some(({ path }) => path === store) || paths.isWritableByCommands(store);
  return isUsable ? store : join(paths.homeDirectory, "pnpm");
}

function listCacheLinks({ sharedCacheDirectory }: SandboxPaths): Record<string, string> {
  if (!sharedCacheDirectory) return {};
  const names = [...ECOSYSTEMS.flatMap(({ sharedCaches }) => sharedCaches), LANGUAGE_SERVER_DIRECTORY];
  return Object.fromEntries(names.map((name) => [name, join(sharedCacheDirectory, name)]));
}

export function createRunnerPreparer(
  host: SandboxHost,
  paths: SandboxPaths,
  pool: RunnerPool,
  network: SandboxNetwork,
): (runner: RunnerClient, policy: SandboxPolicy) => Promise<CommandSetup> {
  /** The last configuration of each runner, which is sent again only if `key` changes. */
  const configurations = new WeakMap<RunnerClient, { key: string; proxyPort: Promise<number | undefined> }>();

  async function loadSettings(runner: RunnerClient, policy: SandboxPolicy): Promise<RunnerSettings> {
    const grantedVariables = await getGrantedVariables(paths.listGrants(), host.getRegistries);
    const pnpmStore = selectPnpmStore(paths, runner);
    const env = {
      ...buildSandboxVariables(paths, runner.backend),
      pnpm_config_store_dir: pnpmStore,
      ...grantedVariables,
    };
    // Without a network, a command need not wait for the discovery of the registries.
    if (policy.kind === "readOnly") return { ...EMPTY_SETTINGS, env, grantedVariables };
    const registries = await host.getRegistries();
    const grantedRegistries = getGrantValues(paths.listGrants(), "registry");
    return {
      env,
      files: {
        ...applyRegistryGrants(registries, grantedRegistries).files,
        ".config/pnpm/rc": `store-dir=${pnpmStore}\n`,
      },
      grantedVariables,
      forwardedPorts: network.listForwards(registries).map(({ sandboxPort }) => sandboxPort),
      ungrantedRegistries: listHostsWithCredentials(registries).filter((name) => !grantedRegistries.includes(name)),
    };
  }

  async function configureRunner(
    runner: RunnerClient,
    policy: SandboxPolicy,
    { files, forwardedPorts }: RunnerSettings,
  ): Promise<number | undefined> {
    const hasProxy = runner.backend.isSandboxed && policy.kind !== "readOnly";
    const [, proxyPort] = await Promise.all([
      pool.syncSecrets(runner),
      hasProxy
        ? runner.configure(paths.homeDirectory, { files, links: listCacheLinks(paths), ports: forwardedPorts })
        : undefined,
    ]);
    return proxyPort;
  }

  return async (runner, policy) => {
    const settings = runner.backend.isSandboxed ? await loadSettings(runner, policy) : EMPTY_SETTINGS;
    const { env, files, grantedVariables, forwardedPorts, ungrantedRegistries } = settings;
    // A runner in a pod serves several policies, of which only some have a proxy.
    const key = JSON.stringify([policy.kind === "readOnly", files, forwardedPorts, grantedVariables]);
    let configuration = configurations.get(runner);
    if (configuration?.key !== key) {
      configuration = { key, proxyPort: configureRunner(runner, policy, settings) };
      configurations.set(runner, configuration);
      configuration.proxyPort.catch(() => configurations.delete(runner));
    }
    return { env, proxyPort: await configuration.proxyPort, forwardedPorts, ungrantedRegistries };
  };
}
