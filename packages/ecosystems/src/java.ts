// What Maven and Gradle have in common.

import type { Declaration, Ecosystem, OutputFormats, ProjectDirectory, SyntaxParser } from "./ecosystem.ts";
import { quoteArguments } from "./shell.ts";

export const CENTRAL_URLS = ["https://repo.maven.apache.org", "https://repo1.maven.org"];
/** A case-insensitive pattern that grep and Java both accept. */
export const PRERELEASE_PATTERN = "[.-](alpha|beta|rc|cr|m[0-9]|b[0-9]|ea|pre|dev|snapshot)";

/** The first run of Spotless downloads the plugin and its formatters. */
export const SPOTLESS_TIMEOUT_MS = 5 * 60_000;

export const ARTIFACT_SPECIFIER: Ecosystem["specifier"] = {
  pattern: /^([a-z][\w.-]*:[a-z\d][\w.-]*)(?::(\w[\w.+-]*))?$/i,
  example: "com.google.code.gson:gson or com.google.code.gson:gson:2.13.1",
};

const PARSE_SCRIPT = `directory=$(mktemp -d) && cat >"$directory/Source.java" || exit
javac -J-XX:TieredStopAtLevel=1 -J-Duser.language=en -encoding UTF-8 -proc:none \\
  -XDshould-stop.ifError=PARSE -XDshould-stop.ifNoError=PARSE "$directory/Source.java"
status=$?
rm -r "$directory"
exit $status`;

export const JAVA_PARSER: SyntaxParser = {
  pathPattern: /\.java$/,
  buildArgv: () => ["bash", "-c", PARSE_SCRIPT],
  errorPattern: /Source\.java:(?<line>\d+): error: (?!.*preview feature)(?<message>.+)/,
  isSlow: true,
};

export const JAVA_TEST_FORMATS: OutputFormats = {
  stackFrame: /\bat (?:\S*\/)?(?<qualifiedName>[\w.$<> ]*?)\(?(?<fileName>[\w$]+\.(?:java|kt)):(?<line>\d+)\)?$/gm,
  failureMessage: /^ *(?:\w+\.)+([\w$]+(?::.*)?)/m,
};

const STARTER_APP = `package app;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;

public class App {
    static String renderIndex() {
        return "<h1>{{name}}</h1>";
    }

    public static void main(String[] args) throws IOException {
        var server = HttpServer.create(new InetSocketAddress("localhost", 8080), 0);
        server.createContext("/", exchange -> {
            var body = renderIndex().getBytes(StandardCharsets.UTF_8);
            exchange.getResponseHeaders().set("Content-Type", "text/html; charset=utf-8");
            exchange.sendResponseHeaders(200, body.length);
            try (var output = exchange.getResponseBody()) {
                output.write(body);
            }
        });
        server.start();
        System.out.println("Listening on http://localhost:8080");
    }
}
`;

const STARTER_TEST = `package app;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class AppTest {
    @Test
    void indexHasHeading() {
        assertTrue(App.renderIndex().startsWith("<h1>"));
    }
}
`;

export const DEFAULT_JAVA_VERSION = "25";

export const JAVA_STARTER_FILES = {
  "src/main/java/app/App.java": STARTER_APP,
  "src/test/java/app/AppTest.java": STARTER_TEST,
};

/** The programs that run the wrapper scripts, which may lack their mode bit. */
const WRAPPER_RUNNERS = { mvn: "bash", gradle: "gradle-wrapper" };
type BuildProgram = keyof typeof WRAPPER_RUNNERS;

/** Returns the command that runs the project's wrapper script, or else `program`. */
export function findLauncher(project: ProjectDirectory, program: BuildProgram): string[] {
  const wrapper = project.findNearest(`${program}w`);
  return wrapper ? [WRAPPER_RUNNERS[program], wrapper] : [program];
}

export const formatLauncher = (project: ProjectDirectory, program: BuildProgram): string =>
  quoteArguments(findLauncher(project, program));

/** An add command prints `Resolved GROUP:ARTIFACT:VERSION` for each artifact whose version the project does not manage. */
export function listResolvedArtifacts({ packages, output }: Declaration): { name: string; version: string }[] {
  return packages.map(({ name }) => ({
    name,
    version: output.match(new RegExp(String.raw`^Resolved ${RegExp.escape(name)}:(\w[\w.+-]*)`, "m"))?.[1] ?? "",
  }));
}

/** The JVM reads its home directory from the user database, and its proxy from system properties. */
export function listJvmOptions(homeDirectory: string, proxyUrl: URL | undefined): string[] {
  const homeOption = `-Duser.home=${homeDirectory}`;
  if (!proxyUrl) return [homeOption];
  const { hostname: Host, port: Port, username: User, password: Password } = proxyUrl;
  const proxyOptions = ["http", "https"].flatMap((scheme) =>
    Object.entries({ Host, Port, User, Password }).map(([name, value]) => `-D${scheme}.proxy${name}=${value}`),
  );
  // By default the JDK's own HTTP clients, which the wrappers use, send no password for a tunnel.
  return [homeOption, ...proxyOptions, "-Djdk.http.auth.tunneling.disabledSchemes="];
}
