// Runs a pod's installs with the real package managers, each if it is installed.
import { execFile, execFileSync, spawnSync } from "node:child_process";
import { hash } from "node:crypto";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { promisify } from "node:util";
import { ECOSYSTEMS } from "@glassbox/ecosystems";
import type { InstallKind } from "@glassbox/runner-protocol";
import { createTempDirectory, type TestDirectory } from "@glassbox/testing";
import { expect, onTestFinished, test } from "vitest";
import { createTestWorkspace } from "../../../runner/src/workspace.fixture.ts";
import { applyInstallKind, buildInstallCommand } from "./package-manager.ts";

const getVersion = (program: string): string =>
  spawnSync(program, ["--version"], { encoding: "utf8", cwd: "/" }).stdout ?? "";
const YARN_VERSION = getVersion("yarn");

const buildLogScript = (name: string): string => `echo ${name} >>"$HOME/scripts.log"`;
const PROJECT_CODE = `require("fs").appendFileSync(process.env.HOME + "/scripts.log", "project-code\\n");`;

interface TestProject {
  root: string;
  runInstall(kind: InstallKind): Promise<void>;
  /** Lists the scripts that have run, in order. */
  listScripts(): string[];
}

function createHome(): TestDirectory {
  const home = createTempDirectory();
  onTestFinished(home.remove);
  home.writeFiles({ "scripts.log": "" });
  return home;
}

function createProject(home: TestDirectory, files: Record<string, string>, variables = {}): TestProject {
  const { root, inspectPackages } = createTestWorkspace(files);
  const env = Object.assign(
    { PATH: process.env.PATH, HOME: home.root },
    ...ECOSYSTEMS.map((entry) => entry.variables),
    variables,
  );
  return {
    root,
    listScripts: () => home.readText("scripts.log").split("\n").filter(Boolean),
    async runInstall(kind) {
      const projects = applyInstallKind(await inspectPackages({ includesPodInstall: true }), kind);
      const [program = "", ...args] = projects.map(buildInstallCommand)[0]?.argv ?? [];
      await promisify(execFile)(program, args, { cwd: root, env });
    },
  };
}

/** Configures a registry with the package `one`, which has an install script. */
async function startRegistry(home: TestDirectory): Promise<string> {
  const manifest = { name: "one", version: "1.0.0", scripts: { postinstall: buildLogScript("one") } };
  home.writeFiles({ "package/package.json": JSON.stringify(manifest) });
  const tarball = execFileSync("tar", ["cz", "package"], { cwd: home.root });
  const server = createServer(({ url = "", headers }, response) => {
    const version = {
      ...manifest,
      hasInstallScript: true,
      dist: { shasum: hash("sha1", tarball), tarball: `http://${headers.host}/one/-/one-1.0.0.tgz` },
    };
    const time = { "1.0.0": "2020-01-01T00:00:00Z" };
    const metadata = { name: "one", versions: { "1.0.0": version }, "dist-tags": { latest: "1.0.0" }, time };
    if (url.endsWith(".tgz")) response.end(tarball);
    else response.setHeader("content-type", "application/json").end(JSON.stringify(metadata));
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  home.writeFiles({
    ".npmrc": `registry=${url}\n`,
    ".yarnrc": `registry "${url}"\ndisable-self-update-check true\n`,
    ".yarnrc.yml": `npmRegistryServer: ${url}\nunsafeHttpWhitelist: ["127.0.0.1"]\n`,
  });
  return url;
}

const MANIFEST = {
  name: "project",
  dependencies: { one: "1.0.0" },
  scripts: { postinstall: buildLogScript("project") },
  trustedDependencies: ["one"],
  allowScripts: { one: true },
  dependenciesMeta: { one: { built: true } },
};

test.for<{ manager: string; isInstalled: boolean | string; files: Record<string, string> }>([
  { manager: "npm", isInstalled: true, files: {} },
  {
    manager: "pnpm",
    isInstalled: getVersion("pnpm"),
    files: { "pnpm-workspace.yaml": "allowBuilds: { one: true }", ".pnpmfile.cjs": PROJECT_CODE },
  },
  {
    manager: "pnpm with a lock file",
    isInstalled: getVersion("pnpm"),
    files: { "pnpm-workspace.yaml": "allowBuilds: { one: true }", "pnpm-lock.yaml": "" },
  },
  {
    manager: "Yarn 1",
    isInstalled: YARN_VERSION.startsWith("1."),
    files: { "yarn.lock": "", ".yarnrc": 'yarn-path "./code.cjs"\n' },
  },
  {
    manager: "Yarn 3 or later",
    isInstalled: /^[3-9]/.test(YARN_VERSION),
    files: {
      "yarn.lock": "",
      ".yarnrc.yml": 'nodeLinker: node-modules\r"plugins":\n  - ./code.cjs\nyarnPath: ./code.cjs\n',
    },
  },
  {
    manager: "Bun",
    isInstalled: getVersion("bun"),
    files: {
      "bun.lock": '{ "lockfileVersion": 1, "workspaces": { "": {} }, "packages": {} }',
      "bunfig.toml": '[install.security]\nscanner = "./code.cjs"',
    },
  },
])("$manager installs without the project's code, and the rebuild runs each script once", async (entry, { skip }) => {
  skip(!entry.isInstalled);
  const home = createHome();
  await startRegistry(home);
  const files = { "package.json": JSON.stringify(MANIFEST), "code.cjs": PROJECT_CODE, ...entry.files };
  const { root, runInstall, listScripts } = createProject(home, files);
  await runInstall("scriptless");
  expect([existsSync(join(root, "node_modules/one")), listScripts()]).toEqual([true, []]);
  // The full install would load `code.cjs`, which is no real plugin.
  execFileSync(
    "sh",
    [
      "-c",
      "rm -f .yarnrc bunfig.toml .pnpmfile.cjs; [ ! -e .yarnrc.yml ] || echo 'nodeLinker: node-modules' >.yarnrc.yml",
    ],
    { cwd: root },
  );
  await runInstall("rebuild");
  expect(listScripts()).toEqual(["one", "project"]);
  expect(readdirSync(root).filter((name) => !(name in files) && !/^(node_modules|\.yarn)$/.test(name))).toEqual([]);
});

test.each<[Record<string, string>, string[]]>([
  [{ "pyproject.toml": "", "uv.lock": '[[package]]\nname = "one"' }, ["uv sync --frozen"]],
  [{ "pyproject.toml": "[tool.pdm]" }, ["pdm install --frozen-lockfile"]],
  [{ "package.json": "{}", "pnpm-lock.yaml": "" }, ["pnpm install --config.save-lockfile=false"]],
  [{ "package.json": "{}", "Cargo.toml": "" }, ["npm install --no-save"]],
])("the install commands for %j are %j", async (files, expected) => {
  const projects = await createTestWorkspace(files).inspectPackages({ includesPodInstall: true });
  expect(applyInstallKind(projects, "full").map(({ installCommand }) => installCommand)).toEqual(expected);
});

test.for(["npm", "Yarn"])(
  "%s omits a git dependency, and installs the other packages without scripts",
  async (manager, { skip }) => {
    const isYarn = manager === "Yarn";
    skip(isYarn && !YARN_VERSION);
    const home = createHome();
    await startRegistry(home);
    const manifest = { name: "library", version: "1.0.0", scripts: { prepare: buildLogScript("git") } };
    home.writeFiles({ "library.git/package.json": JSON.stringify(manifest) });
    const commit = "git init -q && git add . && git -c user.name=test -c user.email=test@localhost commit -qm first";
    execFileSync("sh", ["-c", commit], { cwd: home.resolvePath("library.git") });
    const dependencies = { one: "1.0.0", library: `git+file://${home.resolvePath("library.git")}` };
    const files = {
      "package.json": JSON.stringify({ dependencies }),
      ...(isYarn && { "yarn.lock": "" }),
      ...(isYarn && !YARN_VERSION.startsWith("1.") && { ".yarnrc.yml": "nodeLinker: node-modules" }),
    };
    const { root, runInstall, listScripts } = createProject(home, files);
    await runInstall("scriptless");
    const installedNames = readdirSync(join(root, "node_modules")).filter((name) => name in dependencies);
    expect([installedNames, listScripts()]).toEqual([["one"], []]);
    for (const [name, content] of Object.entries(files)) expect(readFileSync(join(root, name), "utf8")).toBe(content);
  },
);

/** Creates a directory with a wheel of `one`, and with only the source of `two`. */
function createWheelDirectory(home: TestDirectory): string {
  home.writeFiles({
    "one-1.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: one\nVersion: 1.0\n",
    "one-1.0.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    "one-1.0.dist-info/RECORD": "",
    "two-1.0/setup.py": "",
    "index/.keep": "",
  });
  const script =
    "python3 -m zipfile -c index/one-1.0-py3-none-any.whl one-1.0.dist-info; tar czf index/two-1.0.tar.gz two-1.0";
  execFileSync("sh", ["-c", script], { cwd: home.root });
  return home.resolvePath("index");
}

const PYTHON_WITH_PIP = spawnSync("python3", ["-c", "import pip, sys; print(sys.executable, end='')"], {
  encoding: "utf8",
}).stdout;

test.runIf(PYTHON_WITH_PIP)("pip installs the wheels, and skips what needs a build", async () => {
  const home = createHome();
  // The environment uses the system's pip, because installing its own takes several seconds.
  const wrapperScript = `#!/bin/sh\nexec "${PYTHON_WITH_PIP}" "$@" --without-pip --system-site-packages`;
  writeFileSync(home.resolvePath("python3"), wrapperScript, { mode: 0o755 });
  const files = { "requirements.txt": "one\ntwo\n", "pip.py": "raise SystemExit(1)", "venv.py": "raise SystemExit(1)" };
  const { root, runInstall } = createProject(home, files, {
    PATH: `${home.root}:${process.env.PATH}`,
    PIP_NO_INDEX: "1",
    PIP_FIND_LINKS: createWheelDirectory(home),
  });
  await runInstall("scriptless");
  const [version = ""] = readdirSync(join(root, ".venv/lib"));
  const names = readdirSync(join(root, ".venv/lib", version, "site-packages"));
  expect(names.filter((name) => /^(one|two)/.test(name))).toEqual(["one-1.0.dist-info"]);
});

test.each<[Record<string, string>, string | undefined]>([
  [{ "requirements.txt": "six==1 # https://example.com\nrich[jupyter]>=2" }, "six==1 'rich[jupyter]>=2'"],
  [
    {
      "requirements.txt": "six==1 \\\n  --hash=sha256:0\n-e .\n./library\none @ https://example.com/one\ntwo-1.tar.gz",
    },
    "six==1",
  ],
  [{ "requirements.txt": "--index-url https://example.com\nsix" }, undefined],
  [{ "pyproject.toml": '[tool.poetry.dependencies]\npython = "^3"\nsix = "^1"' }, "six"],
  [{ "pyproject.toml": '[tool.poetry.dependencies]\nsix = { path = "../six" }' }, undefined],
  [
    {
      "pyproject.toml": "",
      "poetry.lock": `[[package]]\nname = "six"\nversion = "1"\nmarkers = { main = "a", dev = "b" }
        [[package]]\nname = "private"\nversion = "1"\nsource = { type = "legacy" }`,
    },
    "'six==1; (a) or (b)'",
  ],
  [
    {
      "pyproject.toml": "",
      "pdm.lock": '[[package]]\nname = "six"\nversion = "1"\n[[package]]\nname = "library"\npath = "./library"',
    },
    "six==1",
  ],
])("the wheels to install for %j are %s", async (files, expected) => {
  const [project] = await createTestWorkspace(files).inspectPackages({ includesPodInstall: true });
  expect(project?.podInstall?.scriptlessSetup?.match(/^printf \S+ (.*) >/m)?.[1]).toBe(expected);
});

test("uv skips a package without a wheel, and runs no interpreter of the project", async () => {
  const { inspectPackages } = createTestWorkspace({
    "pyproject.toml": "",
    ".python-version": "./python",
    "uv.lock": '[[package]]\nname = "one"\nwheels = [{}]\n[[package]]\nname = "two"',
  });
  const [project] = await inspectPackages({ includesPodInstall: true });
  expect(project?.podInstall?.scriptlessCommand).toMatch(/workspace --no-install-package=two --python=python3$/);
});
