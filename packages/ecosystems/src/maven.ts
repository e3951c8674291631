import type { CheckCommands, Declaration, Ecosystem, PackageInfo, ProjectDirectory } from "./ecosystem.ts";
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
import { buildVersionArgv } from "./toolchain-version.ts";
import { findElements, readChildText, type XmlElement } from "./xml.ts";

const MANIFEST = "pom.xml";
const SETTINGS_PATH = ".m2/settings.xml";
const DEPENDENCY_PATH = "project/dependencies/dependency";

const LINT_GOALS = {
  "maven-checkstyle-plugin": "checkstyle:check -Dcheckstyle.consoleOutput",
  "maven-pmd-plugin": "pmd:check -Dpmd.printFailingErrors",
  "spotbugs-maven-plugin": "compile spotbugs:check",
};

const MAVEN_OPTIONS = [
  // Maven exits before the optimizing JIT compiler pays off, which would double its CPU time. Tests run in another JVM.
  "-XX:TieredStopAtLevel=1",
  // The other compiler's frames are larger, so with the default stack javac would overflow on a long chain of calls.
  "-Xss8m",
  // For a project that has settings of its own.
  "-Daether.transport.apache.useSystemProperties=true",
  // Maven 3.10 would request an index from every repository that any POM names, even if it downloads nothing from there.
  "-Daether.remoteRepositoryFilter.prefixes=false",
  // Separates downloads, which isolated chats share, from what `mvn install` builds. The first is for Maven 3.9.
  ...["-Daether.enhancedLocalRepository.split=true", "-Daether.lrm.enhanced.split=true"],
];

/** Maven 3.9 takes a proxy's password only from its settings, where the port cannot be a variable. `mvn` sources this. */
const MAVENRC = `if [ -n "$MAVEN_PROXY_PORT" ]; then
  proxy='<host>127.0.0.1</host><username>\${env.MAVEN_PROXY_USER}</username><password>\${env.MAVEN_PROXY_PASSWORD}</password>'
  proxy="$proxy<port>$MAVEN_PROXY_PORT</port><nonProxyHosts>localhost|127.0.0.1</nonProxyHosts>"
  settings=$HOME/${SETTINGS_PATH}
  sed "s#^<proxies>.*</proxies>#<proxies><proxy>$proxy</proxy></proxies>#" "$settings" >"$settings.$$" && mv "$settings.$$" "$settings"
fi
`;

/** Takes the launcher, `--` and artifacts. Verifies each artifact, and selects its latest stable version if it has none. */
const RESOLVE_SCRIPT = String.raw`set -eo pipefail
maven=()
while [ "$1" != -- ]; do maven+=("$1"); shift; done
shift
run() { "${"$"}{maven[@]}" -B -q -N "$@"; }
for artifact; do
  IFS=: read -r group name version <<<"$artifact"
  if [ -z "$version" ]; then
    if grep -qE '<(parent|dependencyManagement)>' pom.xml; then
      pom=$(mktemp)
      run help:effective-pom -Doutput="$pom"
      managed=$(tr -d ' \t\r\n' <"$pom" | sed -n 's#.*<dependencyManagement>\(.*\)</dependencyManagement>.*#\1#p')
      rm "$pom"
      [[ $managed != *"<groupId>$group</groupId><artifactId>$name</artifactId>"* ]] || continue
    fi
    run dependency:get -Dtransitive=false -Dartifact="$group:$name:RELEASE:pom"
    version=$(cat ~/.m2/repository/{,cached/}"$(tr . / <<<"$group")/$name"/maven-metadata-*.xml 2>/dev/null |
      sed -n 's#.*<version>\(.*\)</version>.*#\1#p' | grep -viE '${PRERELEASE_PATTERN}' | sort -V | tail -1 || true)
    [ -n "$version" ] || { echo "$artifact has no stable version. Give one as $artifact:VERSION."; exit 1; }
  else
    run dependency:get -Dtransitive=false -Dartifact="$artifact:pom"
  fi
  echo "Resolved $group:$name:$version"
done`;

/** Takes the launcher and paths. Spotless selects files by regular expressions for their absolute paths. */
const SPOTLESS_SCRIPT = String.raw`maven=()
for argument; do
  case $argument in
    ./*) patterns+=",\Q$PWD/$(cut -c3- <<<"$argument")\E" ;;
    *) maven+=("$argument") ;;
  esac
done
exec "${"$"}{maven[@]}" -B -q spotless:apply -DspotlessFiles="$(cut -c2- <<<"$patterns")"`;

/**
 * Takes a command and paths. Surefire selects tests by class name, which omits those of subclasses and can omit nested ones.
 * So all tests run if a file has nested tests, or if another file names its class.
 */
const TEST_SCRIPT = `maven=() classes= needsAll=
for argument; do
  case $argument in
    ./*.java)
      class=$(basename "$argument" .java)
      classes+=,$class
      if grep -qw Nested "$argument" || grep -rlwF "$class" src/test | grep -qvxF "\${argument#./}"; then needsAll=1; fi ;;
    *) maven+=("$argument") ;;
  esac
done
[ "$needsAll" ] && exec "\${maven[@]}"
exec "\${maven[@]}" -DfailIfNoTests -Dtest="$(cut -c2- <<<"$classes")"`;

const STARTER_PLUGINS = [
  "org.apache.maven.plugins:maven-resources-plugin:3.5.0",
  "org.apache.maven.plugins:maven-compiler-plugin:3.16.0",
  "org.apache.maven.plugins:maven-surefire-plugin:3.7.0",
  "org.apache.maven.plugins:maven-jar-plugin:3.5.1",
  "org.codehaus.mojo:exec-maven-plugin:3.8.1",
];

function formatPlugin(artifact: string): string {
  const [groupId, artifactId, version] = artifact.split(":");
  return `      <plugin>
        <groupId>${groupId}</groupId>
        <artifactId>${artifactId}</artifactId>
        <version>${version}</version>
      </plugin>`;
}

const STARTER_POM = `<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>com.example</groupId>
  <artifactId>{{name}}</artifactId>
  <version>0.1.0-SNAPSHOT</version>

  <properties>
    <maven.compiler.release>{{version}}</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <exec.mainClass>app.App</exec.mainClass>
  </properties>

  <build>
    <plugins>
${STARTER_PLUGINS.map(formatPlugin).join("\n")}
    </plugins>
  </build>
</project>
`;

const getArtifactName = (text: string, element: XmlElement): string =>
  ["groupId", "artifactId"].map((name) => readChildText(text, element, name)).join(":");

function hasPlugin(project: ProjectDirectory, name: string): boolean {
  const text = project.readText(MANIFEST);
  const plugins = findElements(text, "project/build/plugins/plugin");
  return plugins.some((plugin) => readChildText(text, plugin, "artifactId") === name);
}

/** Whether the POM of an ancestor lists `project` as a module. */
const isModule = (project: ProjectDirectory): boolean =>
  project.listParents().some(({ absolutePath, readText }) => {
    const path = RegExp.escape(project.absolutePath.slice(absolutePath.length + 1));
    return new RegExp(String.raw`<module>\s*(\./)?${path}/?\s*</module>`).test(readText(MANIFEST));
  });

const hasModules = (project: ProjectDirectory): boolean => /<module>[^<]+<\/module>/.test(project.readText(MANIFEST));

async function inspectPackages(project: ProjectDirectory): Promise<PackageInfo> {
  const text = project.readText(MANIFEST);
  const dependencies = findElements(text, DEPENDENCY_PATH).map((element) => ({
    name: getArtifactName(text, element),
    range: readChildText(text, element, "version"),
    installed: true,
  }));
  const maven = formatLauncher(project, "mvn");
  const add = `maven-resolve ${maven} --`;
  return {
    manager: "maven",
    dependencies,
    // Unlike `dependency:resolve`, this goal does not need the other modules to be built.
    installCommand: `${maven} -B -q dependency:${isModule(project) || hasModules(project) ? "collect" : "resolve"}`,
    addCommands: { main: add, dev: add },
    needsDeclaration: true,
  };
}

/** Inserts `lines` before the end tag of `parent`, whose children are at `depth`. A tab stands for one level. */
function appendChild(text: string, parent: XmlElement, depth: number, lines: string[]): string {
  const unit = text.match(/^([ \t]+)<modelVersion/m)?.[1] ?? "  ";
  const block = lines.map((line) => unit.repeat(depth) + line.replaceAll("\t", unit)).join("\n");
  const before = text.slice(0, parent.contentEnd).trimEnd();
  return `${before}\n${block}\n${unit.repeat(depth - 1)}${text.slice(parent.contentEnd)}`;
}

function addDependency(text: string, name: string, version: string, isDev: boolean): string | undefined {
  const versionLines = version ? [`<version>${version}</version>`] : [];
  const existing = findElements(text, DEPENDENCY_PATH).find((element) => getArtifactName(text, element) === name);
  if (existing) {
    const [element] = findElements(text, "version", existing);
    if (!element) return appendChild(text, existing, 3, versionLines);
    return text.slice(0, element.contentStart) + version + text.slice(element.contentEnd);
  }
  const [groupId, artifactId] = name.split(":");
  const fields = [`<groupId>${groupId}</groupId>`, `<artifactId>${artifactId}</artifactId>`, ...versionLines];
  if (isDev) fields.push("<scope>test</scope>");
  const lines = ["<dependency>", ...fields.map((field) => `\t${field}`), "</dependency>"];
  const [list] = findElements(text, "project/dependencies");
  if (list) return appendChild(text, list, 2, lines);
  const [root] = findElements(text, "project");
  return root && appendChild(text, root, 1, ["<dependencies>", ...lines.map((line) => `\t${line}`), "</dependencies>"]);
}

async function declarePackages(
  project: ProjectDirectory,
  declaration: Declaration,
): Promise<{ path: string; text: string } | undefined> {
  let text: string | undefined = project
    .readText(MANIFEST)
    .replace(/<dependencies\s*\/>/, "<dependencies></dependencies>");
  for (const { name, version } of listResolvedArtifacts(declaration))
    text &&= addDependency(text, name, version, declaration.isDev);
  return text ? { path: MANIFEST, text } : undefined;
}

/** A module is checked from the root of its build, where Maven can resolve the other modules. */
async function findChecks(project: ProjectDirectory): Promise<CheckCommands> {
  if (!project.has(MANIFEST) || isModule(project)) return {};
  const maven = `${formatLauncher(project, "mvn")} -B`;
  const lintGoals = Object.entries(LINT_GOALS).flatMap(([plugin, goal]) => (hasPlugin(project, plugin) ? goal : []));
  // ModiTect fails on the JAR files of an earlier build.
  const rebuildOptions = hasPlugin(project, "moditect-maven-plugin")
    ? " -Dmaven.jar.forceCreation -DoverwriteExistingFiles"
    : "";
  return {
    types: `${maven} -q test-compile`,
    // With -q, Checkstyle and PMD would not print their warnings.
    lint: lintGoals.length ? `${maven} -ntp ${lintGoals.join(" ")}` : undefined,
    tests: `${maven} -q ${hasModules(project) ? "--fail-at-end " : ""}test`,
    build: `${maven} -q package -DskipTests${rebuildOptions}`,
  };
}

export const MAVEN: Ecosystem = {
  name: "maven",
  manifests: [MANIFEST],
  lockFiles: [],
  outputDirectory: "target",
  specifier: ARTIFACT_SPECIFIER,
  inspectPackages,
  declarePackages,
  findChecks,
  isCompiled: true,
  // Not for a build with modules, where each module without a selected test would fail.
  scopeRules: [
    {
      command: /^(mvn|bash \S*mvnw) -B -q test$/,
      files: /\/src\/test\/java\/.*Tests?\.java$/,
      replacement: "maven-test $&",
    },
  ],
  outputFormats: {
    ...JAVA_TEST_FORMATS,
    diagnostics: [
      // The compiler names a missing symbol on the next line.
      /^\[ERROR\] (?<path>\/[^:\n]+):\[(?<line>\d+)[,\d]*\] (?<title>.+)(?:\n(?:\[ERROR\])? +symbol: +(?<message>.*))?/gm,
      // Checkstyle's console output. Its summary has paths that are relative to a module.
      /^\[(?:ERROR|WARN)\] (?<path>\/[^:\n]+):(?<line>\d+)(?::\d+)?: (?<message>.+)/gm,
      /^\[\w+\] PMD Failure: (?<className>[\w.$]+):(?<line>\d+) Rule:(?<title>\w+) Priority:\d+ (?<message>.+?)\.?$/gm,
      // SpotBugs. A finding about a field or a class has no line.
      /^\[\w+\] (?:High|Medium|Low): (?<message>.+?) \[(?<className>[\w.$]+)[^\]\n]*\] [\w ]*?(?<fileName>[\w$]+\.(?:java|kt))(?::\[lines? (?<line>\d+))?.* (?<title>[A-Z\d_]+)$/gm,
    ],
    failedTest: /^\[ERROR\] (?!Tests run:)(.+?) +(?:-- )?Time elapsed: .*<<< (?:FAILURE|ERROR)!$/m,
    redundant: [
      /^\[ERROR\] (Failures|Errors): *\n(\[ERROR\] {2}.*\n)+/gm,
      /^\[ERROR\] *((See dump files|-> \[Help|\[Help|To see the full stack|Re-run Maven|For more information about).*)?\n/gm,
    ],
    skipped: [/^maven-test .*\bNo tests (matching pattern|were executed)/s],
  },
  fixers: [
    {
      program: "maven-spotless",
      pathPattern: /\.java$/,
      isConfigured: (project) => hasPlugin(project, "spotless-maven-plugin"),
      buildArgv: (project) => ["maven-spotless", ...findLauncher(project, "mvn")],
      timeoutMs: SPOTLESS_TIMEOUT_MS,
    },
  ],
  syntaxParser: JAVA_PARSER,
  starters: {
    maven: {
      files: { ...JAVA_STARTER_FILES, [MANIFEST]: STARTER_POM, ".gitignore": "target/\n" },
      argv: buildVersionArgv(
        MANIFEST,
        String.raw`mvn -v | sed -nE 's/^Java version: ([0-9]+).*/\1/p'`,
        DEFAULT_JAVA_VERSION,
      ),
      devPackages: ["org.junit.jupiter:junit-jupiter"],
      startCommand: "mvn -q compile exec:java",
    },
  },
  registry: {
    defaultUrls: CENTRAL_URLS,
    configFiles: [SETTINGS_PATH],
    /** Copies only the mirrors, because the rest of the settings can contain passwords. */
    async discover({ readFile }) {
      const text = await readFile(SETTINGS_PATH);
      const mirrors = findElements(text, "settings/mirrors/mirror")
        .filter((mirror) => readChildText(text, mirror, "blocked") !== "true")
        .map((mirror) =>
          ["id", "mirrorOf", "url"].map((name) => `<${name}>${readChildText(text, mirror, name)}</${name}>`),
        )
        .map((fields) => `<mirror>${fields.join("")}</mirror>\n`);
      const settings = `<settings><mirrors>\n${mirrors.join("")}</mirrors>\n<proxies></proxies>\n</settings>\n`;
      return { files: { [SETTINGS_PATH]: settings, ".mavenrc": MAVENRC } };
    },
  },
  sharedCaches: [".m2/repository/cached", ".m2/wrapper"],
  fallbackPrograms: { "maven-resolve": RESOLVE_SCRIPT, "maven-spotless": SPOTLESS_SCRIPT, "maven-test": TEST_SCRIPT },
  buildSandboxVariables({ homeDirectory, proxyUrl }): Record<string, string> {
    const [homeOption, ...options] = [...listJvmOptions(homeDirectory, proxyUrl), ...MAVEN_OPTIONS];
    const { port = "", username = "", password = "" } = proxyUrl ?? {};
    const variables = { MAVEN_PROXY_PORT: port, MAVEN_PROXY_USER: username, MAVEN_PROXY_PASSWORD: password };
    // MAVEN_OPTS has no quoting. The other variable has, but makes every JVM print a note.
    if (!/\s/.test(homeDirectory)) return { ...variables, MAVEN_OPTS: [homeOption, ...options].join(" ") };
    return { ...variables, MAVEN_OPTS: options.join(" "), JDK_JAVA_OPTIONS: JSON.stringify(homeOption) };
  },
};
