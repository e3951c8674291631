import { z } from "zod";
import type { Ecosystem, HostConfiguration, RegistrySettings, Starter } from "../ecosystem.ts";
import { parseToml } from "../toml.ts";
import { buildVersionArgv } from "../toolchain-version.ts";
import { FIXERS, findChecks, SCOPE_RULES } from "./checks.ts";
import { declarePackages } from "./declarations.ts";
import { inspectPackages, normalizeName, planPodInstall } from "./packages.ts";

const PROGRAM_DIRECTORY = ".cache/glassbox-programs";

/** Parses the options of `pip download` without importing that command, which would take half as long again. */
const PRINT_PIP_CONFIG = `from pip._internal.cli import cmdoptions as c, parser
p = parser.ConfigOptionParser(name="download", add_help_option=False)
p.add_options([c.index_url(), c.extra_index_url(), c.trusted_host()])
o = p.parse_args([])[0]
print("[global]\\nindex-url =", o.index_url, "\\nextra-index-url =", *o.extra_index_urls, "\\ntrusted-host =", *o.trusted_hosts)`;

const UvConfig = z.object({
  "index-url": z.string().optional(),
  index: z.array(z.object({ url: z.string(), default: z.boolean().optional() })).optional(),
});

/** uv ignores pip's configuration, and has no command that prints its own. */
async function readUvIndexUrl({ readFile, variables }: HostConfiguration): Promise<string | undefined> {
  const { UV_DEFAULT_INDEX, UV_INDEX_URL, XDG_CONFIG_HOME } = variables;
  const config = await parseToml(await readFile(`${XDG_CONFIG_HOME || ".config"}/uv/uv.toml`), UvConfig);
  return (
    UV_DEFAULT_INDEX || UV_INDEX_URL || config?.index?.find((index) => index.default)?.url || config?.["index-url"]
  );
}

async function discoverRegistries(host: HostConfiguration): Promise<RegistrySettings> {
  const [uvIndexUrl, pipConfig] = await Promise.all([
    readUvIndexUrl(host),
    host.queryProgram("python3", "-B", "-c", PRINT_PIP_CONFIG),
  ]);
  const uvConfig = uvIndexUrl ? `index-url = ${JSON.stringify(uvIndexUrl)}\n` : "";
  return { files: { ".config/uv/uv.toml": uvConfig, ".config/pip/pip.conf": pipConfig } };
}

/** Installs `name` on first use. The link appears only after a complete install, also with concurrent chats. */
const buildFallback = (name: string, invocation: string): string => `program=$HOME/${PROGRAM_DIRECTORY}/${name}
if [ ! -x "$program/bin/python" ]; then
  mkdir -p "$HOME/${PROGRAM_DIRECTORY}" && directory=$(mktemp -d "$program-XXXXXX") || exit 127
  python3 -m venv "$directory" >&2 && "$directory/bin/python" -m pip install -q ${name} >&2 || { rm -rf "$directory"; exit 127; }
  ln -sfn "$(basename "$directory")" "$program"
fi
exec "$program"/bin/${invocation} "$@"`;

const STARTER_APP = `from flask import Flask

app = Flask(__name__)


@app.get("/")
def render_index() -> str:
    return "<h1>{{name}}</h1>"
`;

const STARTER_TEST = `from app import app


def test_index() -> None:
    assert app.test_client().get("/").status_code == 200
`;

const defineStarter = (managerTable: string): Starter => ({
  files: {
    "pyproject.toml": `[project]
name = "{{name}}"
version = "0.1.0"
requires-python = ">={{version}}"
dependencies = []
${managerTable}
[tool.ruff]

[tool.mypy]
strict = true

[tool.pytest]
pythonpath = ["."]
`,
    "app.py": STARTER_APP,
    "tests/test_app.py": STARTER_TEST,
    ".gitignore": ".venv/\n__pycache__/\n",
  },
  argv: buildVersionArgv("pyproject.toml", String.raw`python3 -V | grep -oE '3\.[0-9]+' | head -1`, "3.15"),
  packages: ["flask"],
  devPackages: ["mypy", "pytest", "ruff"],
  startCommand: ".venv/bin/flask run --debug --port 8000",
});

export const PYTHON: Ecosystem = {
  name: "python",
  manifests: ["pyproject.toml", "setup.py", "setup.cfg", "requirements.txt", "pytest.ini"],
  lockFiles: ["uv.lock", "poetry.lock", "pdm.lock"],
  installOutputs: [".venv"],
  specifier: {
    pattern: /^([a-z\d][\w.-]*)((?:\[[\w,-]+\])?(?: ?[<>=!~]=?[\w.*]+,?)*)$/i,
    example: "httpx or httpx>=0.27",
    normalizeName,
  },
  inspectPackages,
  planPodInstall,
  declarePackages,
  findChecks,
  scopeRules: SCOPE_RULES,
  outputFormats: {
    redundant: [/^=+ short test summary info =+\n((FAILED|ERROR) .*\n| .*\n)*/gm],
    skipped: [
      /^Ran 0 tests|^no tests ran|^\S+: No module named (pytest|pip)$/m,
      /^.*\buv run .*\n((Using|Creating|Removed|Downloading|warning:) .*\n)*error: Failed to (download|spawn:) `/,
      /^poetry run .*\n(.*\n)?Command not found: /,
    ],
  },
  fixers: FIXERS,
  starters: {
    python: defineStarter(""),
    uv: defineStarter("\n[tool.uv]\npackage = false\n"),
    poetry: defineStarter("\n[tool.poetry]\npackage-mode = false\n"),
  },
  registry: {
    defaultUrls: ["https://pypi.org", "https://files.pythonhosted.org"],
    configFiles: [
      ...[".pip/pip.conf", ".config/pip/pip.conf", "Library/Application Support/pip/pip.conf"],
      ".config/uv/uv.toml",
    ],
    configVariable: /^(pip|uv)_/i,
    discover: discoverRegistries,
  },
  sharedCaches: [".cache/pip", ".cache/uv", ".cache/pypoetry", PROGRAM_DIRECTORY],
  fallbackPrograms: {
    uv: buildFallback("uv", "uv"),
    // A script's shebang would name the home directory of the chat that installed it.
    poetry: buildFallback("poetry", "python -I -m poetry"),
    pdm: buildFallback("pdm", "python -I -m pdm"),
  },
  variables: { PYTHONUNBUFFERED: "1", PIP_NO_INPUT: "1", PIP_DISABLE_PIP_VERSION_CHECK: "1" },
  buildSandboxVariables: () => ({
    // The cache is on another mount, so hard links would fail with a warning.
    UV_LINK_MODE: "copy",
    // Isolated chats and the checks find an environment only inside the project.
    POETRY_VIRTUALENVS_IN_PROJECT: "true",
    POETRY_KEYRING_ENABLED: "false",
  }),
};
