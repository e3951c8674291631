import { getEcosystem, type RequestedPackage } from "@glassbox/ecosystems";
import { AppError } from "@glassbox/protocol";
import { z } from "zod";
import { type CommandDependencies, prepareCommandSequence } from "./command-execution.ts";
import { appendProcessOutput, createFailedCommandResult, hasSucceeded } from "./command-result.ts";
import {
  addPackages,
  applyInstallKind,
  buildAddCommand,
  getManifestPath,
  installProjects,
  listInstallPaths,
  type Project,
  parseSpecifier,
} from "./package-manager.ts";
import { defineTool, prepareFixedResult, type Tool } from "./tool.ts";

export const ADD_DEPENDENCIES_TOOL_NAME = "add_dependencies";

const inputSchema = z.object({
  packages: z
    .array(z.string().trim().max(300))
    .max(100)
    .optional()
    .describe("Such as zod or react-router@7. Omit to install all declared"),
  dev: z.boolean().optional(),
  cwd: z.string().optional(),
});

const podInputSchema = inputSchema.extend({ kind: z.enum(["full", "scriptless", "rebuild"]).optional() });

/** Selects, among the projects of one directory, the only one in which all of `specifiers` are valid. */
function selectProject(projects: Project[], specifiers: string[]): Project {
  const [project, ...otherProjects] = projects.filter((candidate) =>
    specifiers.every((specifier) => parseSpecifier(specifier, candidate)),
  );
  if (project && otherProjects.length)
    throw new AppError("package_manifest_ambiguous", { paths: [project, ...otherProjects].map(getManifestPath) });
  if (project) return project;
  const specifier = specifiers.find((text) => !projects.every((candidate) => parseSpecifier(text, candidate))) ?? "";
  const example = projects.map(({ ecosystem }) => getEcosystem(ecosystem).specifier.example).join(", or ");
  throw new AppError("package_specifier_invalid", { specifier, example });
}

const omitSupersededProjects = (projects: Project[]): Project[] =>
  projects.filter(
    ({ ecosystem }) => !projects.some(({ manifest }) => manifest === getEcosystem(ecosystem).supersededBy),
  );

function findDependency(project: Project, name: string): Project["dependencies"][number] | undefined {
  const { normalizeName = String } = getEcosystem(project.ecosystem).specifier;
  return project.dependencies.find((dependency) => normalizeName(dependency.name) === normalizeName(name));
}

function isDeclared(project: Project, { name, version }: RequestedPackage): boolean {
  const dependency = findDependency(project, name);
  return dependency !== undefined && (!version || version === dependency.range);
}

function formatPackages(project: Project, packages: RequestedPackage[]): string {
  return packages.map(({ name }) => `${name} ${findDependency(project, name)?.range ?? ""}`.trim()).join(", ");
}

/** With `isPodInstall`, it is the automatic tool that installs what a pod lacks. */
export function createAddDependenciesTool(dependencies: CommandDependencies & { isPodInstall?: boolean }): Tool {
  const { workspace, isPodInstall } = dependencies;
  return defineTool({
    name: ADD_DEPENDENCIES_TOOL_NAME,
    description: "Install packages with the project's package manager. Those that it has are skipped.",
    // The model's tool has no `kind`, which is optional.
    inputSchema: isPodInstall ? podInputSchema : (inputSchema as unknown as typeof podInputSchema),
    concurrency: "exclusive",
    checkpoint: "command",
    async prepare({ packages: specifiers = [], dev = false, cwd, kind = "full" }, context) {
      const { signal } = context;
      const candidates = await workspace.inspectPackages({ cwd, includesPodInstall: isPodInstall }, { signal });
      const project = specifiers.length && candidates.length ? selectProject(candidates, specifiers) : candidates[0];
      if (!project) throw new AppError("package_manifest_not_found", { cwd: cwd || "." });
      const requested = [...new Set(specifiers)].flatMap((specifier) => parseSpecifier(specifier, project) ?? []);
      const { declared = [], missing = [] } = Object.groupBy(requested, (entry) =>
        isDeclared(project, entry) ? "declared" : "missing",
      );
      const declaredNote = declared.length ? `Already in the project: ${formatPackages(project, declared)}.` : "";
      if (declared.length && !missing.length && declared.every(({ name }) => findDependency(project, name)?.installed))
        return prepareFixedResult({ text: declaredNote });

      const selected = requested.length ? [project] : omitSupersededProjects(candidates);
      const projects = isPodInstall ? applyInstallKind(selected, kind) : selected;
      if (!projects.length) return prepareFixedResult({ text: new AppError("remote_dependencies_missing").message });
      const titles = [
        ...(missing.length ? [buildAddCommand(project, missing, dev).title] : []),
        ...(missing.length && !project.needsDeclaration ? [] : projects.map(({ installCommand }) => installCommand)),
      ];
      const podInstallKind = isPodInstall ? kind : undefined;
      return prepareCommandSequence(
        { ...dependencies, podInstallKind },
        context,
        titles,
        async (runCommand, execution) => {
          const installContext = { workspace, signal, runCommand };
          const result = await (missing.length
            ? addPackages(installContext, project, missing, dev)
            : installProjects(installContext, projects));
          if (!result) throw new Error("installProjects ran no command for a non-empty list of projects.");
          const { title, output, declaredPaths } = result;
          const ecosystems = projects.map(({ ecosystem }) => getEcosystem(ecosystem));
          const claim = { paths: [...listInstallPaths(project.directory, ecosystems), ...declaredPaths] };
          if (!hasSucceeded(output))
            return { ...createFailedCommandResult(output, execution, "install_command_failed", title), claim };
          const [updatedProject = project] = await workspace.inspectPackages(
            { cwd: getManifestPath(project) },
            { signal },
          );
          const location = declaredPaths.map((path) => ` to ${path}`).join("");
          const summary = missing.length
            ? `Added with ${project.manager}${location}: ${formatPackages(updatedProject, missing)}.`
            : `Ran ${titles.join(" and ")}.`;
          return appendProcessOutput({ text: `${summary} ${declaredNote}`.trim(), claim }, output);
        },
      );
    },
  });
}
