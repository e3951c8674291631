// Builds the environment variables of a command.

import { delimiter, join } from "node:path";
import { ECOSYSTEMS } from "@glassbox/ecosystems";
import type { SandboxGrant } from "@glassbox/protocol";
import type { SandboxBackend } from "../backends/backend.ts";
import { getGrantValues } from "../grants.ts";
import { getCertificateVariables, pickVariables } from "../host-environment.ts";
import { applyRegistryGrants } from "../network/credentials.ts";
import type { Registries } from "../network/registries.ts";
import type { SandboxPaths } from "../paths.ts";
import { getToolchainVariables } from "../policies/toolchains.ts";
import { mapToCopy } from "../source-tree.ts";
import { ensureFallbackPrograms } from "./fallback-programs.ts";
import { ensureRemoveWrapper } from "./remove-wrapper.ts";

const INHERITED_VARIABLE = /^(TZ|USER|LOGNAME|GIT_(AUTHOR|COMMITTER)_(NAME|EMAIL))$/;
const LOCALE_VARIABLE = /^(LANG|LANGUAGE|LC_[A-Z]+)$/;

/** Disables prompts, pagers and editors, because a command has no terminal. */
export const NON_INTERACTIVE_VARIABLES: Record<string, string> = {
  TERM: "dumb",
  PAGER: "cat",
  GIT_PAGER: "cat",
  EDITOR: "false",
  VISUAL: "false",
  GIT_EDITOR: "true",
  GIT_SEQUENCE_EDITOR: "true",
  GIT_TERMINAL_PROMPT: "0",
  DEBIAN_FRONTEND: "noninteractive",
  ...Object.assign({}, ...ECOSYSTEMS.map(({ variables }) => variables)),
};

/** In an isolated checkout, an activated virtual environment is the checkout's own. */
function buildToolchainVariables(paths: SandboxPaths): Record<string, string> {
  const variables = Object.entries(getToolchainVariables()).map(([name, path]) => [
    name,
    mapToCopy(paths.source, path),
  ]);
  const PATH = [ensureRemoveWrapper(paths) ?? [], paths.searchPath, ensureFallbackPrograms(paths)]
    .flat()
    .join(delimiter);
  return { ...Object.fromEntries(variables), PATH };
}

const buildEcosystemVariables = (homeDirectory: string, proxyUrl?: URL): Record<string, string> =>
  Object.assign({}, ...ECOSYSTEMS.map((ecosystem) => ecosystem.buildSandboxVariables?.({ homeDirectory, proxyUrl })));

export const buildSandboxVariables = (paths: SandboxPaths, backend: SandboxBackend): Record<string, string> => ({
  ...pickVariables(INHERITED_VARIABLE),
  // An image rarely has the host's locale, and a program that cannot load its locale handles only ASCII.
  ...(backend.usesHostPrograms ? pickVariables(LOCALE_VARIABLE) : { LANG: "C.UTF-8" }),
  ...getCertificateVariables(),
  ...(backend.usesHostPrograms && buildToolchainVariables(paths)),
  ...buildEcosystemVariables(paths.homeDirectory),
  HOME: paths.homeDirectory,
  TMPDIR: paths.getTempMountPath(backend),
  XDG_CONFIG_HOME: join(paths.homeDirectory, ".config"),
  GIT_CONFIG_SYSTEM: join(paths.gitConfigDirectory, "gitconfig"),
  GIT_OPTIONAL_LOCKS: "0",
  // These two color only diagnostics, never output that another program would parse.
  CARGO_TERM_COLOR: "always",
  PY_COLORS: "1",
  NODE_OPTIONS: `--require ${JSON.stringify(join(backend.programs?.directory ?? paths.programDirectory, "node-preload.cjs"))}`,
});

/** The second parameter is the sandbox's environment, which the result extends. */
export function buildProxyVariables(proxyUrl: string, { HOME = "" }: Record<string, string>): Record<string, string> {
  const lowercase = { http_proxy: proxyUrl, https_proxy: proxyUrl, no_proxy: "localhost,127.0.0.1,::1,0.0.0.0" };
  const uppercase = Object.entries(lowercase).map(([name, value]) => [name.toUpperCase(), value]);
  return {
    ...lowercase,
    ...Object.fromEntries(uppercase),
    NODE_USE_ENV_PROXY: "1",
    ...buildEcosystemVariables(HOME, new URL(proxyUrl)),
  };
}

/** Returns the variables of `variable` grants, and the credentials of `registry` grants. */
export async function getGrantedVariables(
  grants: SandboxGrant[],
  getRegistries: () => Promise<Registries>,
): Promise<Record<string, string>> {
  const registryHosts = getGrantValues(grants, "registry");
  return {
    ...(registryHosts.length > 0 && applyRegistryGrants(await getRegistries(), registryHosts).variables),
    ...pickVariables(getGrantValues(grants, "variable")),
  };
}
