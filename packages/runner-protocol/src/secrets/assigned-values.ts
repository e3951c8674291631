// Decides whether the value of a name such as `password` is a secret, or code, a label or an example.
import type { TextFormat } from "./match.ts";
import type { NameKind } from "./names.ts";
import {
  hasLetterAndDigit,
  hasMixedCase,
  isFilePath,
  isInterpolated,
  isPlaceholder,
  isRandom,
  isStrongPassword,
  isWorkingDirectory,
} from "./values.ts";

export interface Assignment {
  name: string;
  kind: NameKind;
  separator: "pair" | "operator" | "element" | "argument" | "setter" | "space";
  separatorText: string;
  value: string;
  isQuoted: boolean;
  /** The text of the line before the name. */
  linePrefix: string;
  /** Whether the name begins its line. */
  isStatement: boolean;
  /** The first characters after the value. */
  suffix: string;
}

const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
const MIN_AMBIGUOUS_LENGTH = 20;
const MIN_PASSWORD_LENGTH = 6;
/** A URL, a version, a digest, an encrypted value, a PEM block, a YAML tag or alias, or a reference to a secret store. */
const NON_SECRET_VALUE =
  /:\/\/|^[~^<>=v]*\d+\.[\dx*]+(?:$|[. -])|^(?:sha\d+[-:]|ENC[[(]|-----|!\w+ |[*&][a-z_-]+$|\$ANSIBLE_VAULT|ssh-\w+ |(?:arn|env|file|classpath|vault|workspace|npm|catalog):|@\w+\/)/;
/** Types, options and the values that a template tells its user to change. */
const NON_SECRET_WORD =
  /^(?:~|nil|undefined|str(?:ing)?|text|int(?:eger)?|number|bool(?:ean)?|object|any|varchar.*|required|optional|enabled|disabled|default|auto|always|never|prompt|inherit|latest|redacted|todo|password|secret|token|(?:change|replace)[-_ ]?(?:me|this|it).*|your(?:[-_ ]|pass|secret|token|api|key).*)$/i;
/** A design token: a CSS variable, or a shade such as `gray-500`. */
const DESIGN_TOKEN = /^--[a-z][a-z\d-]*$|^[a-z]+(?:[.-][a-z]+)*[.-](?:[1-9]00|9?50)$/;
/** Examples contain these words, but so do the passwords that people choose. */
const SECRET_WORD = /pass|secret|token|(?<!mon|tur|hoc|don|mic)key/i;
/** A digit or a symbol inside a word, as in `passw0rd`, or a symbol after it. */
const SUBSTITUTION = /[a-z][\d@$]+[a-z]|[a-z][!@#$%^&*]/i;
/** A separator between words, or a technical term that has digits, as in `oauth2_token`, `Base64Key` and `k8sToken`. */
const IDENTIFIER_PART = /[_.-]|base\d\d|sha\d|oauth\d|md5|[a-z]2[A-Z][a-z]|^(?:k8s|i18n|e2e|utf8|x509|s3(?![cx]))/;
/** A regular expression with a character range, a list of validation rules, or a format string. */
const PATTERN_SYNTAX = /\[\^?(?:a-z|A-Z|0-9)|\b(?:min|max):\d+\||^(?:%[\d$.-]*[dsx][:/-]?)+$/;
/** `${` or `#{` with no closing brace, in a value that has a digit. */
const UNCLOSED_INTERPOLATION = /^(?=.*\d)[^\s()[\]{}]*\{[^\s()[\]{}:.]*$/;
/** Marks a value in code or prose as a test fixture or an example. */
const EXAMPLE_WORD =
  /test|example|sample|dummy|mock|invalid|wrong|change|your|foo|xxx|\.\.\.|\*\*\*|^(?:postgres|mariadb|rabbitmq|minioadmin)$|^abc.?123|^1234|^0123/i;
/** A call, an index, a member access, a generic type or a pointer. */
const EXPRESSION = /[([{<]|^[&*!$@:]|^[\w$]+(?:(?:\??\.|->|::)[A-Za-z_$][\w$]*)+!?[,;]?$/;

/** A translation of "password", alone or in a sentence, or a word in a script without letter case. */
const LABEL = /^(?:pass(?:w[oö]r[dt]|code|phrase)?|kennwort|wachtwoord|senha|contraseña|пароль|\p{Lo}+)[:?]?$/iu;
/** Marks several words as a sentence for a user interface, or as a command, and not as a passphrase. */
const SENTENCE =
  /passw|passe\b|^(?:enter|please|must|invalid|wrong|confirm|use|the|an?|files|compat) |[.?:]$|[^ -~]| --?\w|\w\/\w| [=|&+]/i;

const isLabel = (value: string): boolean => LABEL.test(value) || (value.includes(" ") && SENTENCE.test(value));

function isExampleValue(value: string): boolean {
  if (isStrongPassword(value)) return false;
  const isChosen = SUBSTITUTION.test(value) && !IDENTIFIER_PART.test(value);
  return EXAMPLE_WORD.test(value) || (SECRET_WORD.test(value) && !isChosen);
}

function isSecretInConfig({ name, kind, value, isQuoted }: Assignment): boolean {
  if (isLabel(value) || (isQuoted ? /^(?:\[.*\]|\{.*\})$/ : /^[[{(]/).test(value)) return false;
  if (kind === "password") return !/^(?:forgot|reset|change|show|hide|confirm|enter|invalid|use|require_)/i.test(name);
  if (value.length < MIN_PASSWORD_LENGTH || value.includes(" ")) return false;
  // A value of hyphenated words usually names a secret that is stored elsewhere.
  return /^[A-Z\d_]+$/.test(name) || /[\d!@#%^&*]|^[A-Za-z]{8,}$/.test(value) || /(?:jwt|client|key)/i.test(name);
}

/** In code an unquoted word is an identifier. In a shell, a URL or a line of YAML it is a literal. */
function isIdentifierInCode({ value, separatorText, suffix }: Assignment, endsLine: boolean): boolean {
  if (/^\d+[a-z]{4}/i.test(value)) return false;
  if (separatorText.includes("=") && separatorText !== "=") return /^[\w$]+$/.test(value);
  return !endsLine && (separatorText !== "=" || /^[,)]/.test(suffix));
}

function isSecretInText(assignment: Assignment, format: TextFormat): boolean {
  const { name, kind, value, isQuoted, separatorText, suffix } = assignment;
  if (value.length < MIN_PASSWORD_LENGTH || /[^!-~]/.test(value) || PATTERN_SYNTAX.test(value)) return false;
  const isExample = isExampleValue(value);
  if (isExample && format !== "message") return false;
  const endsLine = /^(?:\r?(?:\n|$)|[ \t][\r\n])/.test(suffix);
  const isVariable = separatorText === "=" && /^[A-Z\d_]+$/.test(name);
  const allowsWord = isVariable || (format === "message" && kind === "password" && !isExample);
  if (allowsWord && /^[a-z]+$/i.test(value)) return endsLine || (format === "message" && isQuoted);
  // Prose and logs write `password:value` in the middle of a line, where code would have an identifier.
  if (/^:=?$/.test(separatorText) && isStrongPassword(value) && /^[\w!@#%]+$/.test(value)) return true;
  if (!isQuoted && format !== "message" && isIdentifierInCode(assignment, endsLine)) return false;
  if (!isQuoted && /^[A-Z][a-z]+\d+[A-Z][a-z]+$|^[a-z]+[te](?:16|32|64)$|[,;]$/.test(value)) return false;
  if (isStrongPassword(value)) return true;
  // A password can contain any punctuation, and a quoted one is not code.
  if (kind === "password" && isQuoted && hasLetterAndDigit(value) && /[!@#$%^&*]/.test(value)) return true;
  // A lowercase name with dots, such as auth.v2.title, is a key of a translation or a setting.
  const characters = hasMixedCase(value) ? /^[\w!@#$%^&*+=?~.-]+$/ : /^[\w!@#$%^&*+=?~-]+$/;
  return characters.test(value) && /[a-z]/i.test(value) && /\d|\w[!@#$%^&*]/.test(value);
}

/** A space separates a name from its value in few places, and from the next word in all prose. */
function isSpaceSeparator({ name, isQuoted, isStatement, linePrefix }: Assignment, format: TextFormat): boolean {
  if (/^(?:--|-[A-Z])/.test(name) || /\b(?:login \S+|ENV|setx|setenv)\s+$/.test(linePrefix)) return true;
  if (format === "config") return isQuoted || (isStatement && !/[#;-]/.test(linePrefix));
  return isQuoted && (isStatement || name === "PASSWORD");
}

/** Excludes the text of `<param name="password">` in a doc comment, and the label of a JSX component. */
function isPasswordElement({ kind, separator, value, linePrefix, suffix }: Assignment): boolean {
  if (kind !== "password" || separator !== "element" || suffix !== "</") return false;
  return /<(?:\w+:)?$/.test(linePrefix) && !/\s|^[A-Z][a-z]+$/.test(value);
}

export function isSecretAssignment(assignment: Assignment, format: TextFormat): boolean {
  const { name, kind, separator, value, isQuoted, suffix } = assignment;
  if (isPlaceholder(value) || NON_SECRET_VALUE.test(value) || isFilePath(value)) return false;
  if (isWorkingDirectory(name, value)) return false;
  const isConfigValue = format === "config" || (format === "configCode" && isQuoted) || isPasswordElement(assignment);
  const isGenerated = isRandom(value);
  // A generated key can contain any punctuation, as Django's does.
  const isGeneratedLiteral = isGenerated && isQuoted && !/[$#%]\{\w|\$\([a-z]+ |\{\{/i.test(value);
  const isUnclosed = kind === "password" && UNCLOSED_INTERPOLATION.test(value) && /^(?:["'<\r\n]|$)/.test(suffix);
  if (isInterpolated(value) && !isGeneratedLiteral && !isUnclosed) return false;
  if (!isQuoted && format !== "config" && (EXPRESSION.test(value) || suffix.startsWith("("))) return false;
  if (separator === "space" && !isSpaceSeparator(assignment, format))
    return kind !== "ambiguous" && isGenerated && hasLetterAndDigit(value) && /^[\w+/=-]+$/.test(value);
  if (kind === "ambiguous") {
    // Hashes and UUIDs are common as the keys and ids of data.
    const isIdentifier =
      (UUID.test(value) && !/auth$/i.test(name)) || (/^(?:keys?|sig)$|id$/i.test(name) && !hasMixedCase(value));
    const isToken = /^[\w+/=.:~%-]+$/.test(value) || (isConfigValue && /^[A-Z_]+$/.test(name));
    return isGenerated && isToken && value.length >= MIN_AMBIGUOUS_LENGTH && !isIdentifier;
  }
  // Names such as LastPass have UUIDs in source code.
  if (kind === "password" && format === "text" && UUID.test(value)) return false;
  if (isGenerated) return isQuoted || format === "config" || /[\d+/=-]/.test(value) || !/^[,;)]/.test(suffix);
  if (NON_SECRET_WORD.test(value) || (/token/i.test(name) && DESIGN_TOKEN.test(value))) return false;
  return isConfigValue ? isSecretInConfig(assignment) : isSecretInText(assignment, format);
}
