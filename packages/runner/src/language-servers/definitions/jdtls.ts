import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { z } from "zod";
import { findFirstExisting, listPathAndAncestors } from "../../projects/lookup.ts";
import type { SendRequest, ServerDefinition } from "./definition.ts";

const BUILD_FILES = ["pom.xml", "settings.gradle", "settings.gradle.kts", "build.gradle", "build.gradle.kts"];
const JVM_OPTIONS = [
  "-Djava.import.generatesMetadataFilesAtProjectRoot=false",
  "-XX:TieredStopAtLevel=1",
  // Concurrent downloads share the state of the proxy's authentication, and fail with status 407.
  "-Daether.connector.basic.threads=1",
];

const executeCommand = (sendRequest: SendRequest, command: string, ...args: unknown[]): Promise<unknown> =>
  sendRequest("workspace/executeCommand", { command, arguments: args });

/** The server's embedded Maven takes a proxy's password only from its settings. */
function buildMavenSettings(proxyUrl: URL | null): string {
  if (!proxyUrl) return "<settings/>";
  const { hostname: host, port, username, password } = proxyUrl;
  const fields = Object.entries({ host, port, username, password, nonProxyHosts: "localhost|127.0.0.1" });
  const elements = fields.map(([name, value]) => `<${name}>${value}</${name}>`);
  return `<settings><proxies><proxy>${elements.join("")}</proxy></proxies></settings>`;
}

export const JDTLS: ServerDefinition = {
  name: "jdtls",
  languages: { ".java": "java" },
  configFileName: /^(pom\.xml|(build|settings)\.gradle(\.kts)?)$/,
  readiness: { method: "language/status", isReady: ({ type }) => type === "ServiceReady" },
  needsNetwork: true,

  resolveLaunch({ root, path, env }) {
    // The outermost build file lists the modules.
    const directory = listPathAndAncestors(root, dirname(path)).findLast((parent) =>
      findFirstExisting(parent, BUILD_FILES),
    );
    // These locate the local repository.
    const mavenProperties = env.MAVEN_OPTS?.match(/-D\S+/g) ?? [];
    const proxyUrl = URL.parse(env.https_proxy ?? "");
    const globalSettings = join(env.TMPDIR ?? tmpdir(), `jdtls-settings${proxyUrl?.port ?? ""}.xml`);
    // A build would write class files to the workspace.
    const settings = { java: { autobuild: { enabled: false }, configuration: { maven: { globalSettings } } } };
    return {
      directory: directory ?? root,
      command: ["jdtls", ...[...JVM_OPTIONS, ...mavenProperties].map((option) => `--jvm-arg=${option}`)],
      dataDirectoryOption: "-data",
      buildFileNames: directory ? BUILD_FILES : undefined,
      files: { [globalSettings]: buildMavenSettings(proxyUrl) },
      initializationOptions: { settings },
      settings,
    };
  },

  // Without a build file, the server creates a project when a document is opened.
  isProjectLoaded: async (sendRequest, directory) =>
    !findFirstExisting(directory, BUILD_FILES) ||
    z.array(z.string()).parse(await executeCommand(sendRequest, "java.project.getAll")).length > 0,

  publishDiagnostics: (sendRequest, uri) =>
    executeCommand(sendRequest, "java.project.refreshDiagnostics", uri, "thisFile", false),
};
