import { posix } from "node:path";
import { z } from "zod";
import type { CheckCommands, Ecosystem, PackageInfo, ProjectDirectory } from "./ecosystem.ts";
import { parseToml } from "./toml.ts";

const MANIFEST = "Cargo.toml";
const WORKSPACE_TABLE = /^\[workspace\b/m;

const Range = z.union([z.string(), z.object({ version: z.string() }).transform(({ version }) => version)]).catch("");
const DependencyTable = z.record(z.string(), Range).catch({});
const CargoManifest = z.object({ dependencies: DependencyTable, "dev-dependencies": DependencyTable });
const WorkspaceManifest = z.object({ workspace: z.object({ members: z.array(z.string()) }) });

/** Given a path, rustfmt would also rewrite the modules that the file declares. */
const RUSTFMT_FILES = `edition=$1
shift
for path; do
  text=$(rustfmt "$edition" <"$path") && [ -n "$text" ] && printf '%s\\n' "$text" >"$path"
done`;

const STARTER_MAIN = `use axum::{Router, response::Html, routing::get};

async fn render_index() -> Html<&'static str> {
    Html("<h1>{{name}}</h1>")
}

#[tokio::main]
async fn main() -> std::io::Result<()> {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:8080").await?;
    println!("Listening on http://localhost:8080");
    axum::serve(listener, Router::new().route("/", get(render_index))).await
}

#[cfg(test)]
mod tests {
    #[tokio::test]
    async fn index_has_a_heading() {
        assert!(super::render_index().await.0.starts_with("<h1>"));
    }
}
`;

/** A member can inherit the edition of its workspace. Cargo's default is 2015, and a lone file gets the latest. */
function buildEditionFlag(directory: ProjectDirectory): string {
  const manifests = [directory, ...directory.listParents()].map(({ readText }) => readText(MANIFEST)).filter(Boolean);
  const edition = manifests.join("\n").match(/^edition *= *["'](\d+)/m)?.[1];
  return `--edition=${edition ?? (manifests.length ? 2015 : 2024)}`;
}

const isWorkspaceMember = (project: ProjectDirectory): boolean =>
  !WORKSPACE_TABLE.test(project.readText(MANIFEST)) &&
  !project.has("Cargo.lock") &&
  project.listParents().some(({ readText }) => WORKSPACE_TABLE.test(readText(MANIFEST)));

async function inspectPackages(project: ProjectDirectory): Promise<PackageInfo> {
  const manifest = await parseToml(project.readText(MANIFEST), CargoManifest);
  const ranges = Object.entries({ ...manifest?.["dev-dependencies"], ...manifest?.dependencies });
  return {
    manager: "cargo",
    dependencies: ranges.map(([name, range]) => ({ name, range, installed: true })),
    installCommand: "cargo fetch",
    addCommands: { main: "cargo add", dev: "cargo add --dev" },
  };
}

/** Omits the benchmarks if one enables an unstable feature, which `#[bench]` needs. */
async function selectTargets(project: ProjectDirectory): Promise<string> {
  const members = (await parseToml(project.readText(MANIFEST), WorkspaceManifest))?.workspace.members ?? [];
  const listPaths = (directory: string): string[] => project.listNames(directory).map((name) => `${directory}/${name}`);
  const directories = [".", ...members].flatMap((member) =>
    member.endsWith("*") ? listPaths(posix.dirname(member)) : member,
  );
  const needsNightly = directories
    .flatMap((directory) => listPaths(`${directory}/benches`))
    .some((path) => /^#!\[feature\(/m.test(project.readText(path)));
  if (!needsNightly) return "--all-targets";
  // `--tests` omits a library with `test = false`, and `--lib` fails if there is no library.
  const hasLibrary = directories.some(
    (directory) =>
      project.has(`${directory}/src/lib.rs`) || /^\[lib\]/m.test(project.readText(`${directory}/${MANIFEST}`)),
  );
  return `${hasLibrary ? "--lib " : ""}--bins --tests --examples`;
}

/** A member is checked from the root of its workspace, because a change can break the members that depend on it. */
async function findChecks(project: ProjectDirectory): Promise<CheckCommands> {
  if (!project.has(MANIFEST) || isWorkspaceMember(project)) return {};
  const usesClippy = project.has("clippy.toml", ".clippy.toml") || /lints\.clippy\b/.test(project.readText(MANIFEST));
  const flags = "-q --workspace --message-format short";
  const targets = await selectTargets(project);
  return {
    types: `cargo check ${flags} ${targets}`,
    lint: `cargo clippy ${flags} ${targets}${usesClippy ? " -- -D warnings" : ""}`,
    tests: `cargo test ${flags} --no-fail-fast`,
    build: `cargo build ${flags}`,
  };
}

export const RUST: Ecosystem = {
  name: "rust",
  manifests: [MANIFEST],
  lockFiles: ["Cargo.lock"],
  outputDirectory: "target",
  specifier: {
    pattern: /^([a-z][\w-]*)(?:@([\d^~<>=*][\w.^~<>=*+, -]*))?$/i,
    example: "serde or serde@1",
    normalizeName: (name) => name.replaceAll("_", "-"),
  },
  inspectPackages,
  findChecks,
  isCompiled: true,
  outputFormats: {
    failedTest: /^---- (.+) stdout ----$/m,
    stackFrame: /(?:panicked at|did not panic as expected at) (?<path>[^:\n]+\.rs):(?<line>\d+)/gm,
    failureMessage: /(?:panicked at .*\n|^note: (?=test did not panic)|^(?=Error: ))(.+(?:\n +(?:left|right): .*)*)/m,
    skipped: [/^cargo clippy .*\nerror: (no such command|'cargo-clippy' is not installed)/],
  },
  fixers: [
    {
      program: "rustfmt-files",
      pathPattern: /\.rs$/,
      isConfigured: (project) => project.has(MANIFEST),
      buildArgv: (project) => ["rustfmt-files", buildEditionFlag(project)],
    },
  ],
  syntaxParser: {
    pathPattern: /\.rs$/,
    buildArgv: (directory) => ["rustfmt", "--color=never", buildEditionFlag(directory)],
    errorPattern: /^error(?:\[\w+\])?: (?<message>.+)\n *--> <stdin>:(?<line>\d+)/m,
  },
  starters: {
    rust: {
      files: { "src/main.rs": STARTER_MAIN, ".gitignore": "/target\n" },
      argv: ["bash", "-c", "cargo init --vcs none && cargo add axum tokio -F tokio/macros,tokio/rt-multi-thread"],
      startCommand: "cargo run",
    },
  },
  registry: {
    defaultUrls: ["https://index.crates.io", "https://static.crates.io"],
    configFiles: [".cargo/config.toml"],
    configVariable: /^cargo_/i,
    discover: async ({ queryProgram }) => ({
      files: { ".cargo/config.toml": await queryProgram("cargo", "-Zunstable-options", "config", "get", "source") },
    }),
  },
  // Cargo's lock is outside these directories, so the unpacked sources are not shared.
  sharedCaches: [".cargo/registry/cache", ".cargo/registry/index"],
  fallbackPrograms: { "rustfmt-files": RUSTFMT_FILES },
};
