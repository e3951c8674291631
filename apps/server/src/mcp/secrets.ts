// What an MCP server is given, and how the secrets among that are masked in its output.
import type { McpServerConfig, StdioServerConfig } from "@glassbox/protocol";
import { findSecrets } from "@glassbox/runner-protocol";

/** The MCP client passes on little more than PATH and HOME, but npx and uvx need these behind a corporate proxy. */
const INHERITED_VARIABLE_PATTERN =
  /^((https?|all|no)_proxy|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|LANG|LC_\w+|TMPDIR)$/i;
/** A shorter value could be an ordinary word. */
const MIN_SECRET_LENGTH = 8;

/** Returns the variables that a stdio server gets in addition to the MCP client's defaults. */
export function buildServerEnvironment(config: StdioServerConfig): Record<string, string> {
  const inherited = Object.entries(process.env).filter(
    ([name, value]) => value && INHERITED_VARIABLE_PATTERN.test(name),
  );
  return { ...(Object.fromEntries(inherited) as Record<string, string>), ...config.env };
}

/** Returns a copy of `config` in which every string is converted. */
export const mapStrings = (config: McpServerConfig, convert: (text: string) => string): McpServerConfig =>
  JSON.parse(JSON.stringify(config), (_key, value: unknown) => (typeof value === "string" ? convert(value) : value));

interface SecretMasker {
  /** Also finds a secret that is JSON-escaped. */
  mask(text: string): string;
  unmask(text: string): string;
}

/** The masker covers the secrets in the server's variables, headers, URL and OAuth client. */
export function createSecretMasker(config: McpServerConfig): SecretMasker {
  const fields: [string, string][] =
    "url" in config
      ? [
          ...Object.entries(config.headers ?? {}),
          ...new URL(config.url).searchParams,
          ["CLIENT_SECRET", config.oauth?.clientSecret ?? ""],
        ]
      : Object.entries(buildServerEnvironment(config));
  const secrets = findSecrets(
    fields.map(([name, value]) => [name.replace(/^authorization$/i, "AUTH"), value.replace(/^(Bearer|Basic) /, "")]),
  ).filter(({ value }) => value.length >= MIN_SECRET_LENGTH);
  return {
    mask: (text) =>
      secrets.reduce(
        (masked, { value, mask }) =>
          masked.replaceAll(value, () => mask).replaceAll(JSON.stringify(value).slice(1, -1), () => mask),
        text,
      ),
    unmask: (text) => secrets.reduce((unmasked, { value, mask }) => unmasked.replaceAll(mask, () => value), text),
  };
}
