import type { CheckCommands, Declaration, Ecosystem, PackageInfo, ProjectDirectory } from "./ecosystem.ts";
import { DISTRIBUTION_URL, WRAPPER_HOOK, WRAPPER_SCRIPT } from "./gradle-wrapper.ts";
import {
  ARTIFACT_SPECIFIER,
  CENTRAL_URLS,
  DEFAULT_JAVA_VERSION,
  findLauncher,
  formatLauncher,
  JAVA_PARSER,
  JAVA_STARTER_FILES,
  JAVA_TEST_FORMATS,
  listJvmOptions,
  listResolvedArtifacts,
  PRERELEASE_PATTERN,
  SPOTLESS_TIMEOUT_MS,
} from "./java.ts";
import { quoteArguments } from "./shell.ts";
import { buildVersionArgv } from "./toolchain-version.ts";

const BUILD_FILES = ["build.gradle.kts", "build.gradle"];
const SETTINGS_FILES = ["settings.gradle.kts", "settings.gradle"];
/** The groups are the text before the artifact, its name and its version. */
const DEPENDENCY_LINE =
  /^([ \t]*(?:api|\w*[iI]mplementation|\w*(?:[cC]ompile|[rR]untime)Only)[ (]+["'])([\w.-]+:[\w.-]+)(?::([^"':@]+))?/gm;
const LINT_PLUGIN = /\b(checkstyle|pmd|spotbugs)\b/;

/** Gradle before 6.6 rejects `--no-configuration-cache`. The second property is for versions before 8.1. */
const NO_CONFIGURATION_CACHE = "-Dorg.gradle.configuration-cache=false -Dorg.gradle.unsafe.configuration-cache=false";

/** Without arguments, downloads every dependency. Otherwise verifies each artifact, and selects a version if it needs one. */
const RESOLVE_INIT_SCRIPT = `allprojects { project ->
  tasks.register("glassboxResolve") {
    doLast {
      def artifacts = System.getProperty("artifacts").tokenize()
      if (!artifacts) {
        project.configurations.findAll { it.canBeResolved && it.name ==~ /(?i).*(compile|runtime)Classpath/ }.each {
          it.incoming.artifactView { componentFilter { it instanceof ModuleComponentIdentifier } }.files.files
        }
      } else if (project.projectDir == gradle.startParameter.currentDir) artifacts.each { artifact ->
        def resolve = { notation, inherited ->
          def configuration = project.configurations.detachedConfiguration(project.dependencies.create(notation), *inherited)
          configuration.resolutionStrategy.componentSelection.all { selection ->
            if (notation.endsWith(":+") && selection.candidate.version =~ /(?i)${PRERELEASE_PATTERN}/) selection.reject("prerelease")
          }
          configuration.incoming.resolutionResult.root.dependencies.find { it.requested.displayName.startsWith(artifact) }
        }
        def hasVersion = artifact.count(":") == 2
        def declared = project.configurations.findByName(System.getProperty("scope", "implementation"))?.allDependencies ?: []
        if (!hasVersion && resolve(artifact, declared.collect { it.copy() }) instanceof ResolvedDependencyResult) return
        def result = resolve(hasVersion ? artifact : artifact + ":+", [])
        if (result instanceof UnresolvedDependencyResult) throw result.failure
        println "Resolved " + result.selected.moduleVersion
      }
    }
  }
}`;

/** Takes the launcher, `--` and artifacts. */
const RESOLVE_SCRIPT = `gradle=()
while [ "$1" != -- ]; do gradle+=("$1"); shift; done
shift
directory=$(mktemp -d)
trap 'rm -r "$directory"' EXIT
printf %s ${quoteArguments([RESOLVE_INIT_SCRIPT])} >"$directory/resolve.gradle"
"\${gradle[@]}" -q ${NO_CONFIGURATION_CACHE} -I "$directory/resolve.gradle" -Dartifacts="$*" glassboxResolve`;

/**
 * Takes the launcher and paths. Older versions of Spotless accept one file, so a short-lived daemon serves a run for each.
 * The last paths are the copies that show whether a result may be kept, so they go first.
 */
const SPOTLESS_SCRIPT = `gradle=() paths=()
for argument; do
  case $argument in
    ./*) paths=("$PWD/\${argument#./}" "\${paths[@]}") ;;
    *) gradle+=("$argument") ;;
  esac
done
for path in "\${paths[@]}"; do
  "\${gradle[@]}" -q --daemon -Dorg.gradle.daemon.idletimeout=3000 ${NO_CONFIGURATION_CACHE} spotlessApply -PspotlessIdeHook="$path"
done`;

/** By default Gradle prints a failed test's exception without its message, and none of PMD's findings. */
const LOGGING_SCRIPT = `gradle.beforeProject { project ->
  project.tasks.withType(Test).configureEach { testLogging.exceptionFormat = "full" }
  project.plugins.withId("pmd") { project.pmd.consoleOutput = true }
}
`;

/** In Groovy, because the first Kotlin script in a new home directory takes several times as long to compile. */
const STARTER_BUILD = `plugins {
    id "application"
}

repositories {
    mavenCentral()
}

dependencies {
    testRuntimeOnly("org.junit.platform:junit-platform-launcher")
}

java {
    toolchain {
        languageVersion = JavaLanguageVersion.of({{version}})
    }
}

application {
    mainClass = "app.App"
}

tasks.test {
    useJUnitPlatform()
}
`;

const findBuildFile = (project: ProjectDirectory): string | undefined => BUILD_FILES.find((name) => project.has(name));
const readBuildScript = (project: ProjectDirectory): string => BUILD_FILES.map(project.readText).join("\n");

async function inspectPackages(project: ProjectDirectory): Promise<PackageInfo> {
  const dependencies = [...readBuildScript(project).matchAll(DEPENDENCY_LINE)].map(([, , name = "", range = ""]) => ({
    name,
    range,
    installed: true,
  }));
  const resolve = `gradle-resolve ${formatLauncher(project, "gradle")}`;
  const addCommands = findBuildFile(project)
    ? { main: `${resolve} --`, dev: `${resolve} -Dscope=testImplementation --` }
    : undefined;
  return { manager: "gradle", dependencies, installCommand: `${resolve} --`, addCommands, needsDeclaration: true };
}

function addDependency(text: string, name: string, version: string, isDev: boolean): string {
  const artifact = version ? `${name}:${version}` : name;
  if (text.matchAll(DEPENDENCY_LINE).some((match) => match[2] === name))
    return text.replace(DEPENDENCY_LINE, (match, start, matchName) => (matchName === name ? start + artifact : match));
  // This form is valid in both Groovy and Kotlin.
  const line = `${isDev ? "testImplementation" : "implementation"}("${artifact}")`;
  // Only a block that is not indented belongs to the project itself.
  const block = text.match(/^dependencies *\{[ \t]*\n(?:.*\n)*?(?=\})/m);
  if (!block) return `${text.trimEnd()}\n\ndependencies {\n    ${line}\n}\n`;
  const end = (block.index ?? 0) + block[0].length;
  return `${text.slice(0, end)}${block[0].match(/\n([ \t]+)\S/)?.[1] ?? "    "}${line}\n${text.slice(end)}`;
}

async function declarePackages(
  project: ProjectDirectory,
  declaration: Declaration,
): Promise<{ path: string; text: string } | undefined> {
  const path = findBuildFile(project);
  if (!path) return undefined;
  const text = listResolvedArtifacts(declaration).reduce(
    (result, { name, version }) => addDependency(result, name, version, declaration.isDev),
    project.readText(path),
  );
  return { path, text };
}

/** A subproject is checked from the root of its build, because a change can break the projects that depend on it. */
async function findChecks(project: ProjectDirectory): Promise<CheckCommands> {
  const isRoot = project.has(...SETTINGS_FILES) || (findBuildFile(project) && !project.findNearest(...SETTINGS_FILES));
  if (!isRoot) return {};
  const gradle = `${formatLauncher(project, "gradle")} --console=plain --continue`;
  const scripts = ["", ...project.listNames()].flatMap((path) =>
    BUILD_FILES.map((name) => project.readText(`./${path}/${name}`)),
  );
  return {
    types: `${gradle} -q testClasses`,
    lint: scripts.some((script) => LINT_PLUGIN.test(script)) ? `${gradle} check -x test` : undefined,
    tests: `${gradle} test`,
    build: `${gradle} -q assemble`,
  };
}

export const GRADLE: Ecosystem = {
  name: "gradle",
  manifests: [...BUILD_FILES, ...SETTINGS_FILES],
  lockFiles: [],
  supersededBy: "pom.xml",
  installOutputs: [".gradle"],
  specifier: ARTIFACT_SPECIFIER,
  inspectPackages,
  declarePackages,
  findChecks,
  isCompiled: true,
  outputFormats: {
    ...JAVA_TEST_FORMATS,
    diagnostics: [
      /^\[ant:checkstyle\] \[\w+\] (?<path>[^:\n]+):(?<line>\d+)(?::\d+)?: (?<message>.+)/gm,
      // PMD
      /^(?<path>\/[^:\n]+):(?<line>\d+):\t(?<message>.+)/gm,
      // SpotBugs. The message can also name library classes, so `className` must match `fileName`.
      /^[HML] [A-Z] \w+: (?<message>(?:.*?(?<className>(?:\w+\.)+(?<outerName>\w+))\b(?=.* \k<outerName>\.java))?.*?) {2}(?:[A-Z][a-z ]* )?(?:[Aa]t|In) (?<fileName>[\w$]+\.java)(?::\[lines? (?<line>\d+))?/gm,
      /^e: file:\/\/(?<path>[^:\n]+):(?<line>\d+):\d+:? (?<message>.+)/gm,
    ],
    failedTest: /^(?!> Task)(.+ > .+) FAILED$/m,
    skipped: [/^Task '\w+' not found in root project/m],
  },
  fixers: [
    {
      program: "gradle-spotless",
      pathPattern: /\.(java|kt)$/,
      isConfigured: (project) => /\bspotless\b/.test(readBuildScript(project)),
      buildArgv: (project) => ["gradle-spotless", ...findLauncher(project, "gradle")],
      timeoutMs: SPOTLESS_TIMEOUT_MS,
    },
  ],
  syntaxParser: JAVA_PARSER,
  starters: {
    gradle: {
      files: {
        ...JAVA_STARTER_FILES,
        "build.gradle": STARTER_BUILD,
        "settings.gradle": 'rootProject.name = "{{name}}"\n',
        ".gitignore": ".gradle/\nbuild/\n",
      },
      argv: buildVersionArgv(
        "build.gradle",
        String.raw`gradle -v | sed -nE 's/.*JVM: +([0-9]+).*/\1/p'`,
        DEFAULT_JAVA_VERSION,
      ),
      devPackages: ["org.junit.jupiter:junit-jupiter"],
      startCommand: "gradle run",
    },
  },
  registry: {
    defaultUrls: [
      ...CENTRAL_URLS,
      ...["plugins", "plugins-artifacts", "services"].map((name) => `https://${name}.gradle.org`),
    ],
    downloadUrl: DISTRIBUTION_URL,
    configFiles: [],
    discover: async () => ({ files: { ".gradle/init.d/glassbox.gradle": LOGGING_SCRIPT } }),
  },
  // Gradle negotiates the locks of its other caches over localhost, which sandboxes do not share.
  sharedCaches: [".gradle/caches/modules-2/files-2.1", ".gradle/wrapper"],
  fallbackPrograms: {
    "gradle-resolve": RESOLVE_SCRIPT,
    "gradle-spotless": SPOTLESS_SCRIPT,
    "gradle-wrapper": WRAPPER_SCRIPT,
  },
  commandHook: WRAPPER_HOOK,
  buildSandboxVariables: ({ homeDirectory, proxyUrl }) => ({
    GRADLE_USER_HOME: `${homeDirectory}/.gradle`,
    GRADLE_RELAY_PROXY: proxyUrl?.href ?? "",
    // A daemon would outlive its command, and so its proxy password.
    GRADLE_OPTS: quoteArguments([...listJvmOptions(homeDirectory, proxyUrl), "-Dorg.gradle.daemon=false"]),
  }),
};
