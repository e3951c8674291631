// A new machine has a checkout's files, but none of its installed dependencies. Turns, terminals and MCP servers all
// install them on demand, so this tracks what is missing, and runs one install at a time.
import { basename, dirname } from "node:path";
import type { InstallScope, RemoteDependencies, RunnerApi } from "@glassbox/runner-protocol";
import pLimit from "p-limit";
import { raceSignal } from "race-signal";

export interface MissingDependencies {
  machineName: string;
  /** The dependency directories, relative to the root, that the host has recorded and the machine lacks. */
  paths: string[];
}

interface DependencyInstalls extends RemoteDependencies {
  /** Call it after a command on the host, which may have declared a package that the machine lacks. */
  recheckInstalls(): void;
}

interface InstallState {
  /** An interrupted install stays `pending`, although it may have created the dependency directory. */
  status: "pending" | "running" | "scriptless" | "finished";
  /** The directory may have packages whose install scripts have not run. */
  needsRebuild?: boolean;
}

const getDepth = (directory: string): number => (directory ? directory.split("/").length : 0);

const getProjectDirectory = (dependencyPath: string): string =>
  dependencyPath.includes("/") ? dirname(dependencyPath) : "";

/** A dependency directory that is no `node_modules` is a virtual environment. */
function canImport(sourcePath: string, dependencyPath: string): boolean {
  const directory = getProjectDirectory(dependencyPath);
  const pattern = basename(dependencyPath) === "node_modules" ? /\.([cm]?[jt]sx?|astro|svelte|vue)$/ : /\.pyi?$/;
  return pattern.test(sourcePath) && (!directory || sourcePath.startsWith(`${directory}/`));
}

export function createDependencyInstalls(
  findMissing: () => Promise<MissingDependencies>,
  inspectPackages: RunnerApi["inspectPackages"],
): DependencyInstalls {
  const mutex = pLimit(1);
  let states = new Map<string, InstallState>();
  let currentMachineName = "";
  const dependencyPaths = new Set<string>();

  async function isInstalled(cwd: string): Promise<boolean> {
    const projects = await inspectPackages({ cwd });
    return projects.every(({ dependencies }) => dependencies.every(({ installed }) => installed));
  }

  async function listUninstalled({ sourcePath, isScriptless }: InstallScope = {}): Promise<string[]> {
    const { machineName, paths } = await findMissing();
    if (machineName !== currentMachineName) [states, currentMachineName] = [new Map(), machineName];
    const machineStates = states;
    for (const path of paths) {
      dependencyPaths.add(path);
      machineStates.getOrInsert(getProjectDirectory(path), { status: "pending" });
    }
    const isUntouched = ({ status, needsRebuild }: InstallState): boolean =>
      (status === "pending" || status === "scriptless") && !needsRebuild;
    for (const [directory, state] of machineStates)
      if (isUntouched(state) && (await isInstalled(directory)) && isUntouched(state)) state.status = "finished";
    const neededPaths = [...dependencyPaths].filter((path) => !sourcePath || canImport(sourcePath, path));
    const sufficientStatuses = isScriptless ? ["finished", "scriptless"] : ["finished"];
    return [...new Set(neededPaths.map(getProjectDirectory))]
      .filter((directory) => !sufficientStatuses.includes(machineStates.get(directory)?.status ?? "finished"))
      .sort((a, b) => getDepth(a) - getDepth(b));
  }

  const isStillMissing = async (directory: string): Promise<boolean> => {
    const { paths } = await findMissing();
    return [...dependencyPaths].every((path) => getProjectDirectory(path) !== directory || paths.includes(path));
  };

  /** The list is read again after each install, because a monorepo's root installs its packages too. */
  const installAll: RemoteDependencies["installMissing"] = async (install, signal, scope = {}) => {
    const attemptedDirectories = new Set<string>();
    for (;;) {
      const directory = (await listUninstalled(scope)).find((candidate) => !attemptedDirectories.has(candidate));
      if (directory === undefined || signal?.aborted) return;
      attemptedDirectories.add(directory);
      const state = states.getOrInsert(directory, { status: "pending" });
      state.status = "running";
      state.needsRebuild ||= scope.isScriptless;
      const kind = scope.isScriptless ? "scriptless" : state.needsRebuild ? "rebuild" : "full";
      await install(directory, kind).finally(() => {
        state.status = signal?.aborted ? "pending" : scope.isScriptless ? "scriptless" : "finished";
      });
      // A scriptless install that has created no dependency directory leaves nothing to rebuild.
      if (scope.isScriptless && !signal?.aborted && (await isStillMissing(directory))) state.needsRebuild = false;
    }
  };

  return {
    listUninstalled,
    recheckInstalls() {
      for (const [directory, { status }] of states)
        if (status === "finished") states.set(directory, { status: "pending" });
    },
    async installMissing(install, signal, scope) {
      // The installs for other files must not delay this one.
      if (scope?.sourcePath && !(await listUninstalled(scope)).length) return;
      const previousInstalls = mutex(() => {});
      const installation = mutex(installAll, install, signal, scope);
      // An abort ends only the wait for other callers. The caller's own install must end before it continues.
      installation.catch(() => {});
      await raceSignal(previousInstalls, signal);
      await installation;
    },
  };
}
