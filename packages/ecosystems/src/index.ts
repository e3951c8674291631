import type { Ecosystem, Fixer } from "./ecosystem.ts";
import { GO } from "./go.ts";
import { GRADLE } from "./gradle.ts";
import { MAVEN } from "./maven.ts";
import { NODE } from "./node/index.ts";
import { PYTHON } from "./python/index.ts";
import { RUST } from "./rust.ts";

export * from "./ecosystem.ts";
export { findNodeProgram, type Manifest, parseManifest } from "./node/manifest.ts";
export { quoteArguments } from "./shell.ts";

export const ECOSYSTEMS: Ecosystem[] = [NODE, PYTHON, GO, RUST, MAVEN, GRADLE];

export const MANIFEST_NAMES: string[] = ECOSYSTEMS.flatMap(({ manifests }) => manifests);

export const FIXERS: Fixer[] = ECOSYSTEMS.flatMap(({ fixers }) => fixers);

export const FALLBACK_PROGRAMS: [name: string, script: string][] = ECOSYSTEMS.flatMap(({ fallbackPrograms = {} }) =>
  Object.entries(fallbackPrograms),
);

export function getEcosystem(name: string): Ecosystem {
  const ecosystem = ECOSYSTEMS.find((candidate) => candidate.name === name);
  if (!ecosystem) throw new Error(`There is no ecosystem named ${name}.`);
  return ecosystem;
}
