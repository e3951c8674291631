// Decides from the name of a variable or setting whether its value can be a secret.

/**
 * - `password`: a person may have chosen the value, so it can look like anything.
 * - `credential`: the value is a key or token.
 * - `ambiguous`: the name also has ordinary uses, as `key` does, so only the value can decide.
 */
export type NameKind = "password" | "credential" | "ambiguous";

/** Finds the names that `classifyName` may accept, in any case. */
export const NAME_KEYWORD =
  /pas[sw]|pw|pss?w|psk|secret|token|key|auth|credential|salt|pepper|cookie|sig|sk(?<![a-z]sk)/;

const SECRET_WORD =
  /SECRET|PASSW|PASSPHRASE|TOKEN(?!S|IZ)|CREDENTIAL|PRIVATE|(?:API|APP|ACCESS|MASTER)KEY|(?:^|_)(?:KEYS?|PASS|PWD|PW|AUTH|SALT|PEPPER|PIN|COOKIE|PAT|AK|SK)(?:\d*$|_)/;
/** A name with such a suffix, like TOKEN_TTL, describes a secret and does not contain one. */
const METADATA_SUFFIX =
  /_(?:UR[LI]|HOST|DOMAIN|ENDPOINT|PORT|IP|SOCK|PATH|FILE|DIR|NAME|USER(?:NAME)?|EMAIL|PREFIX|HEADER|TYPE|MODE|METHOD|PROVIDER|ALGORITHM|TTL|EXPIR\w*|LIFETIME|TIMEOUT|LENGTH|SIZE|COUNT|ROUNDS|LIMIT|ENABLED|REQUIRED|REGION|SCOPES?|ISSUER|AUDIENCE|VERSION|ALIAS|MODEL|CLASS|BACKENDS?|ARN|REF|POLICY|SUBNETS?)$/;
/** Keys of data, public keys, and references to a secret that is stored elsewhere. */
const ORDINARY_NAME =
  /(?:^|_)(?:(?:SORT|PARTITION|FOREIGN|CACHE|ROUTING|IDEMPOTENCY|PUBLIC|PUB|PUBLISHABLE|HOST|GPG)_KEYS?|(?:EXISTING|PULL|TLS)_SECRETS?|(?:PAGE|NEXT|CONTINUATION|PUBLIC_KEY|BOS|EOS|PAD|UNK)_TOKEN|OLDPWD)$/;
const PASSWORD_NAME =
  /(?:PASS?_?WO?R?D|PASSPHRASE|MASTERAUTH|(?:^|_)(?:REQUIRE|STORE|KEY|SSH|ROOT|DB|MYSQL|USER|ADMIN)?(?:PASS|PWR?D|PW|PSS?WO?R?D|PSK))(?:_?\d+)?$/;
const CREDENTIAL_NAME =
  /(?:SECRETS?|TOKEN|CREDENTIALS?|(?:API|APP|APPLICATION|ACCESS|ACCOUNT|MASTER|PRIVATE|SECRET|SIGNING|ENCRYPTION|LICENSE|AUTH|SHARED)_?KEYS?(?:_BASE)?)(?:_?\d+)?$/;
const OTHER_SECRET_NAME = /(?:^|_)(?:SIG|OAUTH|OAUTH_SIGNATURE|AMZ_SIGNATURE|AUTHORIZATION|AUTHENTICATION|TOKENS)$/;

/** Converts `dbPassword`, `db-password` and `db.password` to `DB_PASSWORD`. */
const normalizeName = (name: string): string => name.replace(/([a-z])([A-Z])|[.-]/g, "$1_$2").toUpperCase();

/** Returns undefined if `name` does not suggest a secret. */
export function classifyName(name: string): NameKind | undefined {
  const normalizedName = normalizeName(name);
  if (!SECRET_WORD.test(normalizedName) && !PASSWORD_NAME.test(normalizedName))
    return OTHER_SECRET_NAME.test(normalizedName) ? "ambiguous" : undefined;
  if (METADATA_SUFFIX.test(normalizedName) || ORDINARY_NAME.test(normalizedName)) return undefined;
  if (PASSWORD_NAME.test(normalizedName)) return "password";
  return CREDENTIAL_NAME.test(normalizedName) ? "credential" : "ambiguous";
}
