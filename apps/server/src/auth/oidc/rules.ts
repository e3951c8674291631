// Decides which role the owner's admission rules give to a provider's account.
import type { Role } from "@glassbox/protocol";

const GROUP_PREFIX = "group:";
/** An email address, an `@` and a domain, or `group:` and a group's name. */
export const ADMISSION_RULE_PATTERN = /^(group:.+|[^\s@*]*@[^\s@*]+)$/;

export interface AdmissionRules {
  editors: string[];
  viewers: string[];
}

export interface OidcAccount {
  subject: string;
  label: string;
  /** The names and email addresses that the provider reports, the best display name first. They are not verified. */
  names: string[];
  verifiedEmails: string[];
  groups: string[];
}

/** `toLowerCase` alone would also map some other characters to ASCII letters, such as the Kelvin sign to `k`. */
const toAsciiLowerCase = (text: string): string => text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());

function matchesRule({ verifiedEmails, groups }: OidcAccount, rule: string): boolean {
  if (rule.startsWith(GROUP_PREFIX)) return groups.includes(rule.slice(GROUP_PREFIX.length));
  const expected = toAsciiLowerCase(rule);
  return verifiedEmails
    .map(toAsciiLowerCase)
    .some((email) => (rule.startsWith("@") ? email.endsWith(expected) : email === expected));
}

export function findRuleRole({ editors, viewers }: AdmissionRules, account: OidcAccount): Role | undefined {
  if (editors.some((rule) => matchesRule(account, rule))) return "editor";
  return viewers.some((rule) => matchesRule(account, rule)) ? "viewer" : undefined;
}
