import { posix } from "node:path";
import { parseSync } from "rolldown/utils";

/** The packages that each directory may import. docs/architecture.md shows the same table. */
const ALLOWED_PACKAGES: Record<string, string[]> = {
  "apps/web": ["protocol"],
  "apps/server": [
    ...["agent", "checkpoints", "git", "model", "protocol"],
    ...["runner-protocol", "sandbox", "search", "store", "system"],
  ],
  "packages/agent": ["protocol", "ecosystems", "model", "runner-protocol", "git", "system"],
  "packages/checkpoints": ["protocol", "runner-protocol", "store", "system"],
  "packages/ecosystems": ["protocol"],
  "packages/git": ["protocol", "runner-protocol", "system"],
  "packages/model": ["protocol", "system"],
  "packages/protocol": [],
  "packages/runner": ["protocol", "ecosystems", "runner-protocol", "system"],
  "packages/runner-protocol": ["protocol"],
  "packages/sandbox": ["protocol", "ecosystems", "runner-protocol", "git", "system"],
  "packages/search": ["protocol", "runner-protocol", "store", "system"],
  "packages/store": ["protocol", "system"],
  "packages/system": [],
  "packages/testing": ["protocol", "runner-protocol"],
  e2e: ["protocol", "runner-protocol", "testing"],
};

export type ImportGraph = ReadonlyMap<string, readonly string[]>;

/** Returns the specifiers of a file's imports and re-exports, including type-only and dynamic ones. */
export function listImports(file: string, source: string): string[] {
  const { staticImports, staticExports, dynamicImports } = parseSync(file, source).module;
  return [
    ...staticImports.map(({ moduleRequest }) => moduleRequest.value),
    ...staticExports.flatMap(({ entries }) => entries.flatMap(({ moduleRequest }) => moduleRequest?.value ?? [])),
    ...dynamicImports.map(({ moduleRequest: { start, end } }) => source.slice(start + 1, end - 1)),
  ];
}

/** Returns the path that `specifier` names, relative to the repository, or undefined for a third-party module. */
export function resolveImport(file: string, specifier: string): string | undefined {
  if (specifier.startsWith(".")) return posix.join(posix.dirname(file), specifier);
  const packageName = parsePackageName(specifier);
  return packageName && `packages/${packageName}/src/index.ts`;
}

const parsePackageName = (specifier: string): string | undefined => specifier.match(/^@glassbox\/([^/]+)/)?.[1];

/** Returns a message for each of `specifiers` that `file` may not import. Tests may also use `testing` and the runner. */
export function findForbiddenImports(file: string, specifiers: readonly string[]): string[] {
  const rule = Object.entries(ALLOWED_PACKAGES).find(([directory]) => file.startsWith(`${directory}/`));
  if (!rule) return [`${file} is in a directory that has no import rule`];
  const [directory, packages] = rule;
  const isTest = /\.(test|fixture)\.tsx?$/.test(file);

  function isAllowed(specifier: string): boolean {
    const packageName = parsePackageName(specifier);
    if (packageName) return packages.includes(packageName) || (isTest && packageName === "testing");
    const target = resolveImport(file, specifier);
    if (!target || target === "package.json" || target.startsWith(`${directory}/`)) return true;
    return isTest && target.startsWith("packages/runner/");
  }

  return specifiers
    .filter((specifier) => !isAllowed(specifier))
    .map((specifier) => `${file} may not import ${specifier}`);
}

/** Returns one cycle for each back edge of a depth-first search, so the result is empty only if `graph` is acyclic. */
export function findImportCycles(graph: ImportGraph): string[][] {
  const cycles: string[][] = [];
  const visited = new Set<string>();
  const stack: string[] = [];

  function walkImports(file: string): void {
    if (stack.includes(file)) cycles.push([...stack.slice(stack.indexOf(file)), file]);
    if (visited.has(file)) return;
    visited.add(file);
    stack.push(file);
    for (const target of new Set(graph.get(file))) walkImports(target);
    stack.pop();
  }

  for (const file of graph.keys()) walkImports(file);
  return cycles;
}
