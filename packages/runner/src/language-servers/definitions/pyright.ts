import { globSync } from "node:fs";
import { dirname, join } from "node:path";
import { findNearest } from "../../projects/lookup.ts";
import type { ServerDefinition } from "./definition.ts";

const ROOT_MARKERS = ["pyrightconfig.json", "pyproject.toml", "setup.py", "setup.cfg"];

export const PYRIGHT: ServerDefinition = {
  name: "pyright",
  languages: { ".py": "python", ".pyi": "python" },
  configFileName: /^(pyrightconfig\.json|pyproject\.toml|(uv|poetry|pdm)\.lock)$/,

  resolveLaunch({ root, path, env }) {
    const marker = findNearest(root, dirname(path), ROOT_MARKERS);
    const venvConfig = findNearest(root, dirname(path), [".venv/pyvenv.cfg", "venv/pyvenv.cfg"]);
    const venv = venvConfig ? dirname(venvConfig) : env.VIRTUAL_ENV;
    return {
      directory: marker ? dirname(marker) : root,
      command: ["pyright-langserver", "--stdio"],
      settings: { python: { pythonPath: venv && join(venv, "bin/python"), analysis: { autoSearchPaths: true } } },
      dependencyDirectory:
        venv && globSync("lib/python*/site-packages", { cwd: venv }).map((name) => join(venv, name))[0],
    };
  },
};
