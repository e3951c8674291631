import { z } from "zod";
import type { OidcAccount } from "./rules.ts";

const OptionalText = z.string().min(1).optional().catch(undefined);

/** A malformed claim counts as absent. */
const Claims = z.object({
  name: OptionalText,
  preferred_username: OptionalText,
  email: OptionalText,
  // Amazon Cognito sends a string.
  email_verified: z.literal([true, "true"]).optional().catch(undefined),
  groups: z.array(z.string()).catch([]),
});

/** Merges the claims of an ID token and of a UserInfo response. An address is verified only by its own claim set. */
export function parseAccount(subject: string, claimSets: object[]): OidcAccount {
  const sources = claimSets.map((claims) => Claims.parse(claims));
  const listValues = (claim: "name" | "preferred_username" | "email"): string[] =>
    sources.flatMap((source) => source[claim] ?? []);
  const verifiedEmails = sources.flatMap(({ email, email_verified }) => (email && email_verified ? email : []));
  const [usernames, emails] = [listValues("preferred_username"), listValues("email")];
  return {
    subject,
    label: verifiedEmails[0] ?? usernames[0] ?? subject,
    names: [...listValues("name"), ...usernames, ...emails.map((email) => email.replace(/@[^@]*$/, "")), ...emails],
    verifiedEmails,
    groups: sources.flatMap(({ groups }) => groups),
  };
}
