import type { PackageInfo, PodInstall, ProjectDirectory } from "../ecosystem.ts";
import { readManifest } from "./manifest.ts";
import {
  BUN_INSTALL,
  buildModernYarnInstall,
  buildPnpmInstall,
  CLASSIC_YARN_INSTALL,
  NPM_INSTALL,
} from "./pod-installs.ts";

/** pnpm and Yarn 1 refuse to add to the root of a monorepo without `rootFlag`. */
const MANAGERS = {
  npm: { add: "npm install", devFlag: " --save-dev", rootFlag: "" },
  pnpm: { add: "pnpm add", devFlag: " --save-dev", rootFlag: " -w" },
  yarn: { add: "yarn add", devFlag: " --dev", rootFlag: " -W" },
  bun: { add: "bun add", devFlag: " --dev", rootFlag: "" },
};

/** The package `yarn` is Yarn 1, which rejects a project that names a later version. Those are `@yarnpkg/cli-dist`. */
export const YARN_FALLBACK = String.raw`directory=$PWD
while :; do
  version=$(sed -nE 's/.*"packageManager" *: *"yarn@([0-9.]+).*/\1/p' "$directory/package.json" 2>/dev/null)
  if [ -n "$version" ] || [ -e "$directory/yarn.lock" ] || [ "$directory" = / ]; then break; fi
  directory=$(dirname "$directory")
done
if [ -z "$version" ]; then
  case $(sed -n '/^__metadata:/{n;p;q;}' "$directory/yarn.lock" 2>/dev/null) in
    "") if [ -e "$directory/.yarnrc.yml" ]; then version=latest; else version=1.x; fi ;;
    *": 4") version=2 ;;
    *": "[56]) version=3 ;;
    *) version=latest ;;
  esac
fi
case $version in
  1.*) YARN_REGISTRY=$(npm config get registry) exec npx -y yarn "$@" ;;
  *) exec npx -y --package "@yarnpkg/cli-dist@$version" -- yarn "$@" ;;
esac`;

export async function detectManager({ absolutePath, workspaceRoot }: ProjectDirectory): Promise<keyof typeof MANAGERS> {
  const { detect } = await import("package-manager-detector/detect");
  const name = (await detect({ cwd: absolutePath, stopDir: workspaceRoot }))?.name;
  return name === "pnpm" || name === "yarn" || name === "bun" ? name : "npm";
}

const usesModernYarn = (project: ProjectDirectory): boolean =>
  project.has(".yarnrc.yml") ||
  /^yarn@(?!1\.)/.test(String(readManifest(project).packageManager)) ||
  /^__metadata:/m.test(project.readText("yarn.lock"));

export async function planPodInstall(project: ProjectDirectory): Promise<PodInstall> {
  const manager = await detectManager(project);
  if (manager === "pnpm") return buildPnpmInstall(Boolean(project.findNearest("pnpm-lock.yaml")));
  if (manager !== "yarn") return manager === "bun" ? BUN_INSTALL : NPM_INSTALL;
  const isModern = [project, ...project.listParents()].some(usesModernYarn);
  return isModern ? buildModernYarnInstall(YARN_FALLBACK) : CLASSIC_YARN_INSTALL;
}

export async function inspectPackages(project: ProjectDirectory): Promise<PackageInfo> {
  const manifest = readManifest(project);
  const ranges = { ...manifest.optionalDependencies, ...manifest.devDependencies, ...manifest.dependencies };
  const dependencies = Object.entries(ranges).map(([name, range]) => ({
    name,
    range,
    installed: Boolean(project.findNearest(`node_modules/${name}`, ".pnp.cjs")),
  }));
  const manager = await detectManager(project);
  const { add, devFlag, rootFlag } = MANAGERS[manager];
  const needsRootFlag = project.has("pnpm-workspace.yaml") || ("workspaces" in manifest && !usesModernYarn(project));
  const suffix = needsRootFlag ? rootFlag : "";
  const addCommands = { main: add + suffix, dev: add + devFlag + suffix };
  return { manager, dependencies, installCommand: `${manager} install`, addCommands };
}
