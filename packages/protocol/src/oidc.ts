// The HTTP interface of sign-in through OpenID Connect.

export const OIDC_PATH = "/signin/oidc";
/** The page's route to which the identity provider redirects the browser. */
export const OIDC_CALLBACK_PATH = `${OIDC_PATH}/callback`;

/** The response to a GET of `OIDC_PATH`. */
export interface OidcStatus {
  /** The provider's host. Absent if none is configured. */
  provider?: string;
  /** The label of the signed-in user's linked account. */
  account?: string;
}

export interface OidcAuthorizationRequest {
  url: string;
  /** The secret with which the same browser tab finishes the sign-in. */
  flowKey: string;
}
