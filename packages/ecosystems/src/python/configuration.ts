import type { ProjectDirectory } from "../ecosystem.ts";

/** `section` is a header in pyproject.toml or setup.cfg. */
const CONFIG_LOCATIONS = {
  ruff: { fileNames: ["ruff.toml", ".ruff.toml"], section: /^\[tool\.ruff\b/m },
  // A section that configures only Ruff's linter does not enable its formatter.
  ruffFormat: { fileNames: ["ruff.toml", ".ruff.toml"], section: /^\[tool\.ruff(\.format)?\]/m },
  black: { fileNames: [], section: /^\[tool\.black\b/m },
  flake8: { fileNames: [".flake8"], section: /^\[flake8\]/m },
  mypy: { fileNames: ["mypy.ini", ".mypy.ini"], section: /^\[(tool\.)?mypy\b/m },
  pyright: { fileNames: ["pyrightconfig.json"], section: /^\[tool\.pyright\b/m },
  pytest: { fileNames: ["pytest.ini"], section: /^\[tool[.:]pytest\b/m },
};
export type ProgramName = keyof typeof CONFIG_LOCATIONS;

export function isConfigured(project: ProjectDirectory, program: ProgramName): boolean {
  const { fileNames, section } = CONFIG_LOCATIONS[program];
  return (
    project.has(...fileNames) || ["pyproject.toml", "setup.cfg"].some((name) => section.test(project.readText(name)))
  );
}
