// Errors of sign-in through OpenID Connect.
import { defineError } from "./definition.ts";

export const OIDC_ERRORS = {
  oidc_variable_missing: defineError(
    "setup",
    ({ name }: { name: string }) => `Single sign-on also needs the variable ${name}.`,
  ),
  oidc_provider_failed: defineError(
    "failed",
    ({ reason }: { reason: string }) =>
      `The request to the identity provider failed: ${reason}. Try again, or ask the owner to check the GLASSBOX_OIDC_* variables.`,
  ),
  oidc_provider_refused: defineError(
    "forbidden",
    ({ reason }: { reason: string }) => `The identity provider refused the sign-in: ${reason}.`,
  ),
  oidc_state_mismatch: defineError(
    "invalid",
    () => "This sign-in was not started in this browser tab, or has already finished. Sign in again.",
  ),
  oidc_account_not_allowed: defineError(
    "forbidden",
    ({ account }: { account: string }) =>
      `The account ${account} has no access to this Glassbox. Ask the owner for an invitation, then link the account under your name.`,
  ),
  oidc_account_in_use: defineError(
    "conflict",
    ({ account }: { account: string }) => `The account ${account} is linked to another user.`,
  ),
  oidc_user_already_linked: defineError(
    "conflict",
    ({ account }: { account: string }) => `You are already linked to ${account}. The owner can unlink that account.`,
  ),
};
