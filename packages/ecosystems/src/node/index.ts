import type { Ecosystem, HostConfiguration, RegistrySettings, Starter } from "../ecosystem.ts";
import { FIXERS, findChecks, SCOPE_RULES } from "./checks.ts";
import { inspectPackages, planPodInstall, YARN_FALLBACK } from "./packages.ts";

/** With no version given, npm selects the newest generator that supports the installed Node. */
const VITE_STARTERS = ["react", "vue", "svelte", "preact", "solid", "lit", "vanilla"]
  .flatMap((name) => [`${name}-ts`, name])
  .map((name): [string, Starter] => [
    name,
    { argv: ["npx", "-y", "create-vite", ".", "--template", name, "--no-interactive"] },
  ]);

/** Uses `--empty` because the default template fetches fonts from a host that the sandbox does not allow. */
const NEXT_STARTER: Starter = {
  argv: "npx -y create-next-app . --yes --empty --skip-install --disable-git --use-npm".split(" "),
  postInstall: { argv: ["npx", "next", "typegen"], paths: ["next-env.d.ts"] },
};

/** Yarn 2 and later ignore .npmrc, and reject plain HTTP to a host that is not listed. */
function buildYarnConfig(registryUrl: string): string {
  const url = URL.parse(registryUrl);
  if (!url) return "";
  return `npmRegistryServer: ${url.href}\nunsafeHttpWhitelist: [${JSON.stringify(url.hostname)}]\n`;
}

async function discoverRegistries({ queryProgram }: HostConfiguration): Promise<RegistrySettings> {
  const [npmOutput, ...urls] = await Promise.all([
    queryProgram("npm", "config", "list", "--json"),
    queryProgram("pnpm", "config", "get", "registry"),
    queryProgram("yarn", "config", "get", "registry"),
  ]);
  const npmConfig: Record<string, string> = JSON.parse(npmOutput.match(/^\{\n[\s\S]*^\}$/m)?.[0] ?? "{}");
  const registries = Object.entries(npmConfig).filter(([key]) => /^(@.+:)?registry$/.test(key));
  const files = {
    ".npmrc": registries.map(([key, value]) => `${key}=${value}\n`).join(""),
    ".yarnrc.yml": buildYarnConfig(npmConfig.registry ?? ""),
  };
  return { files, urls, npmrc: npmConfig.userconfig };
}

export const NODE: Ecosystem = {
  name: "node",
  manifests: ["package.json"],
  lockFiles: ["package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock", "bun.lockb"],
  installOutputs: ["node_modules", ".pnp.cjs", ".pnp.loader.mjs", ".yarn"],
  specifier: {
    pattern:
      /^((?:@[a-z\d][\w.-]*\/)?[a-z\d][\w.-]*)(?:@(workspace:[*^~]|catalog:[\w-]*|[\w^~<>=*][\w.^~<>=*+| -]*))?$/i,
    example: "zod or zod@4",
  },
  inspectPackages,
  planPodInstall,
  findChecks,
  scopeRules: SCOPE_RULES,
  outputFormats: {
    skipped: [
      /^No (affected )?test files found|^No tests found/m,
      /^.*\n\s*(Error: )?ERR_PNPM_(BAD_CONFIG_DEP|BAD_PM_VERSION|UNSUPPORTED_ENGINE)/,
      /^yarn .*\n\s*Usage Error: /,
    ],
  },
  fixers: FIXERS,
  starters: { ...Object.fromEntries(VITE_STARTERS), next: NEXT_STARTER },
  registry: {
    defaultUrls: [],
    configFiles: [".npmrc", ".yarnrc", ".yarnrc.yml", ".config/pnpm"],
    configVariable: /^(p?npm_config|yarn)_/i,
    discover: discoverRegistries,
  },
  sharedCaches: [".npm/_cacache", ".yarn/berry/cache"],
  fallbackPrograms: { pnpm: 'exec npx -y pnpm "$@"', bun: 'exec npx -y bun "$@"', yarn: YARN_FALLBACK },
  variables: {
    COREPACK_ENABLE_DOWNLOAD_PROMPT: "0",
    npm_config_yes: "true",
    npm_config_audit: "false",
    npm_config_fund: "false",
    npm_config_update_notifier: "false",
    // pnpm then skips a dependency's unapproved build script with a warning, instead of failing after the install.
    pnpm_config_strict_dep_builds: "false",
    YARN_ENABLE_TELEMETRY: "0",
  },
  buildSandboxVariables: ({ proxyUrl }): Record<string, string> =>
    proxyUrl ? { YARN_HTTP_PROXY: proxyUrl.href, YARN_HTTPS_PROXY: proxyUrl.href } : {},
};
