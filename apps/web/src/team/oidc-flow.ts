// The page's side of sign-in through OpenID Connect.
import { OIDC_PATH, type OidcAuthorizationRequest, type OidcStatus } from "@glassbox/protocol";
import { t } from "i18next";
import { fetchWithKey, postJson } from "../connection/browser-key.ts";
import { CommandError, PageError } from "../connection/errors.ts";

const STORAGE_KEY = "glassbox.oidcFlow";

/** Kept in `sessionStorage`, which only this tab and origin can read. */
interface PendingFlow {
  flowKey: string;
  returnPath: string;
  /** Links the account to the signed-in user, instead of signing in with it. */
  isLinking: boolean;
}

async function readResult<Result>(response: Response): Promise<Result> {
  const body = await response.json();
  if (response.ok) return body;
  throw body.info ? new CommandError(body.info) : new PageError(body.error);
}

export const loadOidcStatus = async (): Promise<OidcStatus> => readResult(await fetchWithKey(OIDC_PATH));

/** Navigates to the identity provider. */
export async function startOidcFlow(isLinking: boolean): Promise<void> {
  const { url, flowKey } = await readResult<OidcAuthorizationRequest>(await postJson(`${OIDC_PATH}/start`, {}));
  const flow: PendingFlow = { flowKey, returnPath: location.pathname, isLinking };
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify(flow));
  location.assign(url);
}

/** Also removes the authorization code from the address bar and the history. */
export async function finishOidcFlow(): Promise<PendingFlow> {
  const query = location.search;
  const flow: PendingFlow | null = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null");
  sessionStorage.removeItem(STORAGE_KEY);
  history.replaceState(null, "", location.pathname);
  if (!flow) throw new PageError(t("oidc.notStarted"));
  await readResult(await postJson(`${OIDC_PATH}/finish`, { query, flowKey: flow.flowKey, isLinking: flow.isLinking }));
  return flow;
}
