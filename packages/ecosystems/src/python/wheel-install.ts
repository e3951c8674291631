// Installs the wheels that a Python project needs, and skips each requirement that would run a build.
import { z } from "zod";
import type { PodInstall, ProjectDirectory } from "../ecosystem.ts";
import { quoteArguments } from "../shell.ts";
import { parseToml } from "../toml.ts";

/** A name, extras, versions and a marker. `--only-binary` does not keep pip from building a path, a URL or an archive. */
const REGISTRY_REQUIREMENT = /^(?![^;]*\.(tar|tgz|tbz|txz|tlz|zip))[a-z\d][\w.,[\]()<>=!~*+ -]*(;[^\n]*)?$/i;

/** The fields of poetry.lock, pdm.lock and uv.lock. */
const LockFile = z.object({
  package: z.array(
    z.looseObject({
      name: z.string(),
      version: z.string().catch(""),
      marker: z.string().optional(),
      markers: z.union([z.string(), z.record(z.string(), z.string())]).optional(),
      wheels: z.array(z.unknown()).optional(),
    }),
  ),
});
type LockedPackage = z.infer<typeof LockFile>["package"][number];

export async function readLockedPackages(
  project: ProjectDirectory,
  name: string,
): Promise<LockedPackage[] | undefined> {
  const directory = [project, ...project.listParents()].find(({ has }) => has(name));
  return (await parseToml(directory?.readText(name) ?? "", LockFile))?.package;
}

/** Omits a package from another source than the default index, where its name could be somebody else's. */
export const listLockedRequirements = (packages: LockedPackage[]): string[] =>
  packages
    .filter((entry) => !["source", "git", "path", "url"].some((key) => key in entry))
    .map(({ name, version, marker, markers = marker }) => {
      const conditions = typeof markers === "object" ? Object.values(markers) : markers ? [markers] : [];
      const condition = conditions.map((text) => `(${text})`).join(" or ");
      return `${name}==${version}${condition && `; ${condition}`}`;
    });

/** `--no-build` alone would fail the whole install for one package without a wheel. */
export function buildUvInstall(project: ProjectDirectory, packages: LockedPackage[] | undefined): PodInstall {
  const command = packages ? "uv sync --frozen" : "uv sync";
  const flags = (packages ?? []).flatMap(({ name, wheels }) => (wheels ? [] : `--no-install-package=${name}`));
  // uv runs the interpreter of an existing environment, and one whose path is in a version file.
  const hasInterpreterPath = [project, ...project.listParents()].some(({ readText }) =>
    [".python-version", ".python-versions"].some((name) => /[/\\]/.test(readText(name))),
  );
  if (hasInterpreterPath) flags.push("--python=python3");
  return {
    command,
    scriptlessSetup: "[ -e .venv ] && exit",
    scriptlessCommand: `${command} ${quoteArguments(["--no-build", "--no-install-workspace", ...flags])}`,
  };
}

/** With `-I`, a module of the project cannot take the place of `venv` or `pip`. */
const CREATE_ENVIRONMENT = "python3 -I -m venv .venv";
const MARKER_PATH = ".venv/wheels-only";
const REMOVE_ENVIRONMENT = `[ -e ${MARKER_PATH} ] && rm -rf .venv`;

/** The full install verifies hashes, but not those of a package that is installed already. */
const RESET_COMMANDS = {
  declared: "",
  hashed: `${REMOVE_ENVIRONMENT} && ${CREATE_ENVIRONMENT}; `,
  locked: `${REMOVE_ENVIRONMENT}; `,
};

/**
 * Uses only an environment that it creates, because one from the project could run any code. After a failure, each
 * requirement gets a dry run and not an install, whose `.pth` files would run in the next pip.
 */
export function buildWheelInstall(
  requirements: string[],
  kind: keyof typeof RESET_COMMANDS,
  installCommand: string,
): PodInstall {
  const selected = [...new Set(requirements)].filter((requirement) => REGISTRY_REQUIREMENT.test(requirement));
  if (!selected.length) return { command: installCommand };
  const install = `.venv/bin/python -I -m pip install -q --only-binary=:all:${kind === "locked" ? " --no-deps" : ""}`;
  const printIfInstallable = `${install} --dry-run "$0" >/dev/null 2>&1 && echo "$0" || echo "Skipped $0: pip found no wheel." >&2`;
  return {
    command: installCommand,
    scriptlessSetup: String.raw`requirements=$(mktemp); trap 'rm -f "$requirements"' EXIT
printf '%s\n' ${quoteArguments(selected)} >"$requirements"
${REMOVE_ENVIRONMENT}
[ -e .venv ] && exit
mkdir .venv && touch .venv/pyvenv.cfg ${MARKER_PATH} && ${CREATE_ENVIRONMENT} || exit
${install} -r "$requirements" 2>/dev/null && exit
wheels=$(tr '\n' '\0' <"$requirements" | xargs -0 -n1 -P4 sh -c ${quoteArguments([printIfInstallable])})
echo "$wheels" >"$requirements"
[ -n "$wheels" ] || exit`,
    scriptlessCommand: `${install} -r "$requirements"`,
    rebuildCommand: RESET_COMMANDS[kind] + installCommand,
  };
}
