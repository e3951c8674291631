import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useQuery } from "../connection/use-action.ts";
import { FullPageMessage } from "../shell/full-page-message.tsx";
import { getButtonClass } from "../ui/button.tsx";
import { Notice } from "../ui/notice.tsx";
import { finishOidcFlow } from "./oidc-flow.ts";

/** Returns the path to continue at after linking an account. After a sign-in, it loads that path itself. */
async function finishAndRedirect(): Promise<string | undefined> {
  const { isLinking, returnPath } = await finishOidcFlow();
  if (isLinking) return returnPath;
  location.replace(returnPath);
  return undefined;
}

/** The page to which the identity provider redirects. */
export default function OidcCallbackPage(): ReactNode {
  const { t } = useTranslation();
  const { result: returnPath, error } = useQuery(finishAndRedirect);
  if (!returnPath && !error) return <FullPageMessage title={t("oidc.finishing")} />;
  return (
    <FullPageMessage title={t(error ? "oidc.failed" : "oidc.linked")}>
      <div className="text-left">
        <Notice>{error}</Notice>
      </div>
      <a href={returnPath ?? "/"} className={getButtonClass("primary")}>
        {t("oidc.back")}
      </a>
    </FullPageMessage>
  );
}
