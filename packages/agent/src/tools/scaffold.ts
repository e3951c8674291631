import { posix } from "node:path";
import { ECOSYSTEMS, type Starter } from "@glassbox/ecosystems";
import { AppError, type ProjectSettings } from "@glassbox/protocol";
import type { RpcResult, SandboxClient } from "@glassbox/runner-protocol";
import { z } from "zod";
import { type CommandDependencies, prepareCommandSequence } from "./command-execution.ts";
import { createFailedCommandResult, hasSucceeded } from "./command-result.ts";
import { formatPath } from "./listing.ts";
import {
  addPackages,
  buildCommand,
  getManifestPath,
  type InstallContext,
  type InstallResult,
  installProjects,
  listInstallPaths,
  parseSpecifier,
} from "./package-manager.ts";
import { defineTool, type Tool } from "./tool.ts";

const STARTERS = new Map(ECOSYSTEMS.flatMap(({ starters }) => Object.entries(starters)));
const STARTER_ALIASES = new Map(
  Object.entries({ java: "maven", golang: "go", cargo: "rust", pip: "python", flask: "python" }),
);
/** The files that the model would otherwise read next. The result includes their content. */
const ENTRY_FILE =
  /^(package\.json|index\.html|tsconfig\.app\.json|(src\/)?(main\.([jt]sx?|go|rs)|app\.py|main\/java\/app\/App\.java|app\/(layout\.tsx|globals\.css)))$/;
const MAX_ENTRY_FILE_LINES = 80;
const MAX_LISTED_FILES = 60;

interface ScaffoldDependencies extends CommandDependencies {
  templates: ProjectSettings["templates"];
  /** Starts the project's TypeScript in the background, if that is permitted. */
  warmTypeServer(path: string): void;
}

const inputSchema = z.object({
  template: z
    .string()
    .min(1)
    .describe(
      "react-ts, vue-ts, svelte-ts (Vite; JavaScript without -ts), next, python, uv, poetry, go, rust, maven or gradle",
    ),
  path: z.string().min(1).describe("A new directory, or . if the workspace has no project"),
});

function resolveStarter(name: string, templates: ProjectSettings["templates"]): Starter {
  const template = Object.hasOwn(templates, name) ? templates[name] : undefined;
  if (template)
    return {
      argv: template.folder ? ["cp", "-R", `${template.folder}/.`, "."] : ["bash", "-c", template.command ?? ""],
    };
  const starter = STARTERS.get(STARTER_ALIASES.get(name) ?? name.replace(/^next(\.?js)?(-ts)?$/, "next"));
  if (starter) return starter;
  throw new AppError("template_not_found", { name, available: [...Object.keys(templates), ...STARTERS.keys()] });
}

/** Returns undefined if the starter has generated no manifest. */
async function installDependencies(
  context: InstallContext,
  { packages = [], devPackages = [] }: Starter,
  { directory, files }: RpcResult<"commitScaffold">,
): Promise<InstallResult | undefined> {
  const { workspace, signal } = context;
  const projects = (await workspace.inspectPackages({ cwd: directory }, { signal })).filter((project) =>
    files.some(({ path }) => path === getManifestPath(project)),
  );
  const [project] = projects;
  let result: InstallResult | undefined;
  for (const specifiers of [packages, devPackages]) {
    if (!project || !specifiers.length || (result && !hasSucceeded(result.output))) continue;
    // The first install can create an environment, which changes the next command.
    const [current = project] = await workspace.inspectPackages({ cwd: getManifestPath(project) }, { signal });
    const requested = specifiers.flatMap((specifier) => parseSpecifier(specifier, current) ?? []);
    result = await addPackages(context, current, requested, specifiers === devPackages);
  }
  return result ?? installProjects(context, projects);
}

/** Lists the generated files, and quotes the short entry files. */
async function describeFiles(
  workspace: SandboxClient,
  { directory, files, skippedPaths }: RpcResult<"commitScaffold">,
  signal: AbortSignal,
): Promise<string[]> {
  const paths = files.map(({ path }) => path);
  const entryPaths = paths.filter((path) => ENTRY_FILE.test(path.slice(directory ? directory.length + 1 : 0)));
  // The quotes only save the model a request, so a file that cannot be read is omitted.
  const reads = await Promise.allSettled(
    entryPaths.map((path) => workspace.readFile({ path, limit: MAX_ENTRY_FILE_LINES }, { signal })),
  );
  const pages = reads.flatMap((read) => (read.status === "fulfilled" && read.value.kind === "page" ? read.value : []));
  const listedPaths = paths.slice(0, MAX_LISTED_FILES).map(formatPath).join(", ");
  return [
    `Files: ${listedPaths}${paths.length > MAX_LISTED_FILES ? ", and more" : ""}`,
    ...(skippedPaths.length ? [`Already there, and kept: ${skippedPaths.join(", ")}`] : []),
    ...pages.flatMap((page) => (page.more ? [] : [`[${page.path}]`, ...page.lines])),
  ];
}

export function createScaffoldTool(dependencies: ScaffoldDependencies): Tool {
  const { workspace, templates, warmTypeServer } = dependencies;
  return defineTool({
    name: "scaffold",
    description:
      "Start a project with its own generator, and install its dependencies. You may then overwrite its files without reading them.",
    inputSchema,
    concurrency: "exclusive",
    checkpoint: "command",
    prepare({ template, path }, context) {
      const { signal } = context;
      const starter = resolveStarter(template, templates);
      const { argv: generatorArgv, packages = [], devPackages = [], postInstall, startCommand } = starter;
      const generator = generatorArgv && buildCommand(generatorArgv, ".");
      const installTitle = ["Install the dependencies", ...packages, ...devPackages].join(" ");
      const titles = [...(generator ? [generator.title] : []), installTitle];
      return prepareCommandSequence(dependencies, context, titles, async (runCommand, execution) => {
        const stagingDirectory = await workspace.beginScaffold({ path, files: starter.files }, { signal });
        if (generator) {
          const argv = ["bash", "-c", 'cd "$0" && exec "$@"', stagingDirectory, ...generatorArgv];
          const generatorOutput = await runCommand({ ...generator, argv });
          if (!hasSucceeded(generatorOutput))
            return createFailedCommandResult(generatorOutput, execution, "scaffold_generator_failed", generator.title);
        }
        const project = await workspace.commitScaffold({ from: stagingDirectory, path }, { signal });
        const { directory, files } = project;

        const install = await installDependencies({ workspace, signal, runCommand }, starter, project);
        const failure =
          install && !hasSucceeded(install.output)
            ? createFailedCommandResult(install.output, execution, "install_command_failed", install.title)
            : undefined;
        if (!failure && postInstall) await runCommand(buildCommand(postInstall.argv, directory));
        const sourceFile = files.find((file) => /(^|\/)(src|app)\/.*\.tsx?$/.test(file.path));
        if (sourceFile) warmTypeServer(sourceFile.path);

        const installNote = install && !failure ? `, and ran ${install.title}` : "";
        const lines = [
          ...(failure ? [failure.text] : []),
          `Created a ${template} project in ${directory || "the workspace"}${installNote}.`,
          ...(startCommand ? [`Start its server with: ${startCommand}`] : []),
          ...(await describeFiles(workspace, project, signal)),
        ];
        const blocked = install?.output.blocked.length ? install.output.blocked : undefined;
        const postInstallPaths = postInstall?.paths.map((name) => posix.join(directory, name)) ?? [];
        const claim = {
          paths: [...files.map((file) => file.path), ...listInstallPaths(directory), ...postInstallPaths],
        };
        return { ...failure, claim, text: lines.join("\n"), details: { kind: "scaffold", files, blocked } };
      });
    },
  });
}
