// The variables that configure sign-in through OpenID Connect.
import { AppError } from "@glassbox/protocol";
import type { AdmissionRules } from "../auth/oidc/rules.ts";
import type { Variables } from "./variables.ts";

export interface OidcSettings extends AdmissionRules {
  issuer: string;
  clientId: string;
  clientSecret?: string;
  /** If empty, the scopes are selected from the provider's metadata. */
  scopes: string[];
  /** Overrides the interval between confirmations of each account. */
  confirmationIntervalMs?: number;
}

/** Returns undefined if no provider is configured. */
export function toOidcSettings(variables: Variables): OidcSettings | undefined {
  const { GLASSBOX_OIDC_ISSUER: issuer, GLASSBOX_OIDC_CLIENT_ID: clientId } = variables;
  if (!issuer && !clientId) return undefined;
  if (!issuer) throw new AppError("oidc_variable_missing", { name: "GLASSBOX_OIDC_ISSUER" });
  if (!clientId) throw new AppError("oidc_variable_missing", { name: "GLASSBOX_OIDC_CLIENT_ID" });
  return {
    issuer,
    clientId,
    clientSecret: variables.GLASSBOX_OIDC_CLIENT_SECRET,
    scopes: variables.GLASSBOX_OIDC_SCOPES,
    editors: variables.GLASSBOX_OIDC_EDITORS,
    viewers: variables.GLASSBOX_OIDC_VIEWERS,
  };
}
