// Selects variables from this process's environment.

const CERTIFICATE_VARIABLE =
  /^(NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|(REQUESTS|CURL)_CA_BUNDLE|PIP_CERT|GIT_SSL_CAINFO|CARGO_HTTP_CAINFO)$/;
const GLASSBOX_VARIABLE = /^(GLASSBOX_|OPENAI_API_KEY$|NODE_OPTIONS$)/;

/** Each value is a call into the operating system's environment, so only the selected ones are read. */
function filterEnvironment(predicate: (name: string) => boolean): Record<string, string> {
  const names = Object.keys(process.env).filter(predicate);
  return Object.fromEntries(names.map((name) => [name, process.env[name] ?? ""]));
}

/** Returns the non-empty variables whose names match the pattern, or are in the list. */
export const pickVariables = (names: RegExp | string[]): Record<string, string> =>
  filterEnvironment(
    (name) => (Array.isArray(names) ? names.includes(name) : names.test(name)) && process.env[name] !== "",
  );

export const getCertificateVariables = (): Record<string, string> => pickVariables(CERTIFICATE_VARIABLE);

/** Returns every variable except those that configure Glassbox itself. */
export const getUserEnvironment = (): Record<string, string> =>
  filterEnvironment((name) => !GLASSBOX_VARIABLE.test(name));
