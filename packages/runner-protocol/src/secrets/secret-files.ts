// Defines which files are expected to contain secrets, and finds the secrets of any file.
import { createPublicKey } from "node:crypto";
import { basename } from "node:path";
import type { Secret } from "../operations/secrets.ts";
import { detectSecrets } from "./detect.ts";
import { formatMask } from "./masks.ts";
import { createSuffixMatch, removeOverlaps, type SecretMatch } from "./match.ts";
import { findTableSecrets, hasSecretColumnHint } from "./tables.ts";
import { isInterpolated, isPlaceholder, isRandom, isUnlikelyByChance } from "./values.ts";
import { parseEnvFileSecrets } from "./variables.ts";

/** `env` and `key` files exist to hold secrets. `config` and `configCode` are the text formats of the same names. */
export type FileKind = "env" | "key" | "config" | "configCode" | "table" | "other";

const ENV_FILE_GLOBS = [
  ".env",
  ".env[._-]*",
  ".envrc*",
  ".flaskenv",
  ".Renviron",
  "*.env",
  ".dev.vars*",
  ".npmrc",
  ".pypirc",
  "secrets.toml",
];
const KEY_FILE_GLOBS = [
  "*.pem",
  "*.key",
  "*.p8",
  ...["rsa", "dsa", "ecdsa", "ed25519"].flatMap((algorithm) => [`id_${algorithm}*`, `*_${algorithm}`]),
  // Google Cloud names a key file <project>-<key id>.json. The prefix excludes files that are named by a UUID.
  `*[^-]????-${"[0-9a-f]".repeat(12)}.json`,
  "*service*account*.json",
  "*adminsdk*.json",
  "*credentials*.json",
  ...[".netrc", "_netrc", ".pgpass", ".git-credentials", ".vault-token", "credentials"],
];
const CONFIG_FILE_GLOBS = [
  ...["json", "jsonc", "json5", "yaml", "yml", "toml", "ini", "cfg", "cnf", "conf", "config", "properties", "xml"],
  ...["plist", "xcconfig", "tfvars", "tfstate", "pubxml", "service"],
]
  .map((extension) => `*.${extension}`)
  .concat(
    ".*rc",
    ".s3cfg",
    ".gitconfig",
    ".gitmodules",
    "config",
    "kubeconfig",
    "Dockerfile*",
    "Caddyfile*",
    "*.caddyfile",
  );
const TABLE_FILE_GLOBS = ["*.csv", "*.tsv"];
const CONFIG_CODE_GLOBS = [
  ...["py", "php", "rb", "js", "cjs", "mjs", "ts", "lua"].flatMap((extension) =>
    ["config", "settings", "secrets"].map((word) => `*${word}*.${extension}`),
  ),
  ...["*.gradle", "*.gradle.kts", "*.tf", "*.hcl", "*.exs"],
];
const SECRET_FILE_GLOBS = [...ENV_FILE_GLOBS, ...KEY_FILE_GLOBS];
/** The names, in any case, of the files whose kind can be other than `other`. */
export const SCANNED_FILE_GLOBS = [
  ...SECRET_FILE_GLOBS,
  ...CONFIG_FILE_GLOBS,
  ...CONFIG_CODE_GLOBS,
  ...TABLE_FILE_GLOBS,
];

const compileGlobs = (globs: string[]): RegExp =>
  new RegExp(`(^|/)(${globs.join("|").replaceAll(".", "\\.").replaceAll("*", "[^/]*").replaceAll("?", ".")})$`, "i");

const ENV_FILE_PATTERN = compileGlobs(ENV_FILE_GLOBS);
const KEY_FILE_PATTERN = compileGlobs(KEY_FILE_GLOBS);
const CONFIG_FILE_PATTERN = compileGlobs(CONFIG_FILE_GLOBS);
const CONFIG_CODE_PATTERN = compileGlobs(CONFIG_CODE_GLOBS);
const TABLE_FILE_PATTERN = compileGlobs(TABLE_FILE_GLOBS);
export const SECRET_FILE_PATTERN = compileGlobs(SECRET_FILE_GLOBS);

const TEMPLATE_FILE = /[.-](example|sample|template|dist|schema)(\.|$)/;
const SOURCE_FILE = /\.([cm]?[jt]s|md)(\.|$)/;
const CONFIG_DIRECTORY_SOURCE = /(^|\/)(config|settings)\/[^/]+\.(py|php|rb|[cm]?js)$/;
/** Lock files, API descriptions and translations, in which `password` is a package, a field or a label. */
const DATA_FILE =
  /(^|\/)(i18n|l10n|_?locales?|langs?|translations?)\/|(^|\/)((messages|openapi|swagger)[^/]*|package\.json|[^/]*[.-]lock\.\w+|(en|zh|de|fr|es|ja)([-_]\w+)?\.\w+)$|\/values[\w-]*\/strings\.xml$/;
/** A project can have hundreds of test keys. They protect nothing, and each one would slow down all masking. */
const TEST_PATH = /(^|\/)_*(tests?|testdata|specs?|fixtures?)_*\/|[._](test|spec)\.([jt]sx?|go|py|rb)$/i;

const PEM_PRIVATE_KEY = /-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----[^-]{0,20000}-----END[A-Z ]{0,50}-----/g;
/** The first line of every OpenSSH private key begins with this. */
const OPENSSH_MAGIC = "b3BlbnNzaC1rZXktdjE";
/** A file that contains only a key, such as the master.key of Rails. */
const RAW_KEY = /^\s*([\w+/=.-]{24,200})(?=\s*$)/g;
const PGPASS_PASSWORD = /^(?:[^:#\n]*:){4}(.+)/gm;
const KUBERNETES_SECRET = /^kind: ["']?Secret["']?\s*$/m;
const KUBERNETES_DATA = /^(?:data|stringData):[ \t]*\n(?:[ \t].*\n?)+/gm;
/** A Secret often holds the rest of a connection too, and that stays readable. */
const YAML_VALUE =
  /^[ \t]+(?![\w.-]*(?:type|provider|host|port|database|name|user|url|uri):)([\w.-]+):(?: +|(?: +[|>][+-]?)?\r?\n +(?=[\w!@#$%^&*+/=.-]+$))["']?([^\s"'|>][^\n"']*)/gim;
/** Any value of a file with such a name is a secret if it looks generated. */
const SECRET_STORE_NAME = /^\.?(secrets?|credentials?)([._-]|$)/;
const ASSIGNED_WORD = /([\w.-]{1,80})["']?[ \t]?[:=][ \t]*["']?(?!\/\/)([\w+/=-]{20,})(?![\w+/=.:-])/g;
const MAX_PREFIX_LENGTH = 60;

/** Whether the file at `path` is a test or a template, whose passwords are samples. */
export const isSampleFile = (path: string): boolean =>
  getFileKind(path) === "other" && (TEST_PATH.test(path) || TEMPLATE_FILE.test(basename(path)));

/** `path` is relative to the workspace root. */
export function getFileKind(path: string): FileKind {
  const fileName = basename(path);
  if (TEMPLATE_FILE.test(fileName)) return "other";
  if (ENV_FILE_PATTERN.test(fileName) && !SOURCE_FILE.test(fileName)) return "env";
  if (TEST_PATH.test(path) || DATA_FILE.test(path)) return "other";
  if (KEY_FILE_PATTERN.test(fileName)) return "key";
  if (TABLE_FILE_PATTERN.test(fileName)) return "table";
  if (CONFIG_CODE_PATTERN.test(fileName) || CONFIG_DIRECTORY_SOURCE.test(path)) return "configCode";
  return CONFIG_FILE_PATTERN.test(fileName.replace(/\.(bak|backup|old|orig|local)$/, "")) ? "config" : "other";
}

/** Returns the public keys of the private keys in `text`, in base64, except those that Node cannot parse. */
function derivePublicKeys(text: string): string[] {
  return (text.replace(/\\[nr]/g, "\n").match(PEM_PRIVATE_KEY) ?? []).flatMap((privateKey) => {
    try {
      return createPublicKey(privateKey).export({ type: "spki", format: "der" }).toString("base64");
    } catch {
      return [];
    }
  });
}

/** Returns a match for each of `pattern`, which captures a value at its end, and optionally a name before that. */
function findPatternMatches(text: string, pattern: RegExp, defaultName = ""): SecretMatch[] {
  return [...text.matchAll(pattern)].flatMap((match) => {
    const value = match.at(-1) ?? "";
    const name = defaultName || (match[1] ?? "");
    return isPlaceholder(value) || isInterpolated(value) ? [] : createSuffixMatch(name, match, value);
  });
}

function findKubernetesSecrets(text: string): SecretMatch[] {
  let documentStart = 0;
  return text.split(/^(?=---)/m).flatMap((document) => {
    const offset = documentStart;
    documentStart += document.length;
    if (!KUBERNETES_SECRET.test(document)) return [];
    return [...document.matchAll(KUBERNETES_DATA)].flatMap(({ 0: data, index }) =>
      findPatternMatches(data, YAML_VALUE).map(({ name, start, end }) => ({
        name,
        start: offset + index + start,
        end: offset + index + end,
      })),
    );
  });
}

/** Finds the values that are secrets because of the file that they are in, whatever their names are. */
function findPositionalSecrets(text: string, fileName: string): SecretMatch[] {
  if (fileName === ".pgpass") return findPatternMatches(text, PGPASS_PASSWORD, "PASSWORD");
  if (/\.key$|-token$/.test(fileName) && !/pub/i.test(fileName))
    return findPatternMatches(text, RAW_KEY, "PRIVATE_KEY");
  const storedSecrets = SECRET_STORE_NAME.test(fileName) ? findPatternMatches(text, ASSIGNED_WORD) : [];
  return [
    ...storedSecrets.filter(({ start, end }) => isRandom(text.slice(start, end))),
    ...(KUBERNETES_SECRET.test(text) ? findKubernetesSecrets(text) : []),
  ];
}

/** Returns the text of the line before `start`, from the secret's `name` if that is near. */
function getPrefix(text: string, { name, start }: SecretMatch): string {
  const precedingText = text.slice(Math.max(0, start - MAX_PREFIX_LENGTH), start);
  const line = precedingText.slice(precedingText.lastIndexOf("\n") + 1);
  const prefix = line.slice(Math.max(0, line.lastIndexOf(name))).trimStart();
  // Without any text before it on its line, only the line above identifies the value.
  return prefix || precedingText;
}

/** Returns the secrets in one line, with offsets in that line. */
export type RowParser = (row: string) => SecretMatch[];

/** Returns a parser for the rows of the table file that begins with `header`, unless none of its columns is secret. */
export function createRowParser(header: string): RowParser | undefined {
  if (!hasSecretColumnHint(header)) return undefined;
  const offset = header.length + 1;
  return (row) =>
    (row === header ? [] : findTableSecrets(`${header}\n${row}`, "rows")).map(({ name, start, end }) => ({
      name,
      start: start - offset,
      end: end - offset,
    }));
}

/** Returns the secrets in `text`, which is a version of the file at `path`, or a part of one. */
export function parseFileSecrets(path: string, text: string): Secret[] {
  const kind = getFileKind(path);
  const variables = kind === "env" ? parseEnvFileSecrets(text) : [];
  const format = (
    { env: "text", key: "config", config: "config", configCode: "configCode", table: "text", other: "text" } as const
  )[kind];
  const matches = removeOverlaps([
    ...detectSecrets(text, format),
    ...(format === "config" ? findPositionalSecrets(text, basename(path)) : []),
    ...(kind === "table" ? findTableSecrets(text, "file") : []),
  ]);
  const isFixture = isSampleFile(path);
  const publicKeys = matches.length && !isFixture ? derivePublicKeys(text) : [];

  /** The last lines of a private key can be identical to those of its public key, which must stay readable. */
  const isDistinctive = (value: string): boolean =>
    isUnlikelyByChance(value) &&
    (isRandom(value) || /[^a-z_. -]/i.test(value) || /^[a-z]{16,}$/i.test(value)) &&
    !value.startsWith(OPENSSH_MAGIC) &&
    !publicKeys.some((publicKey) => publicKey.includes(value));

  const variableValues = new Set(variables.map(({ value }) => value));
  const detectedSecrets = matches.flatMap((match): Secret[] => {
    const { name, start, end } = match;
    const value = text.slice(start, end);
    if (variableValues.has(value)) return [];
    const isMaskedEverywhere = !isFixture && isDistinctive(value);
    const prefix = isMaskedEverywhere ? undefined : getPrefix(text, match);
    const isFirstField = prefix !== undefined && kind === "table" && text[start - 1] === "\n";
    const suffix = isFirstField ? /^.+/.exec(text.slice(end, end + MAX_PREFIX_LENGTH))?.[0] : undefined;
    return [{ name, value, mask: formatMask(name, 1), isMaskedEverywhere, prefix, suffix }];
  });
  return [...variables, ...detectedSecrets];
}
