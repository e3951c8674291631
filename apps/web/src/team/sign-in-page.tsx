import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useQuery } from "../connection/use-action.ts";
import { FullPageMessage } from "../shell/full-page-message.tsx";
import { OidcButton } from "./oidc-button.tsx";
import { loadOidcStatus } from "./oidc-flow.ts";

export default function SignInPage({ status }: { status: "signedOut" | "invalidLink" | "rateLimited" }): ReactNode {
  const { t } = useTranslation();
  const { result, error } = useQuery(loadOidcStatus);
  if (!result && !error) return null;
  if (!result?.provider) return <FullPageMessage title={t(`connection.${status}`)} text={t("connection.signInHint")} />;
  return (
    <FullPageMessage title={t(status === "signedOut" ? "oidc.title" : `connection.${status}`)} text={t("oidc.hint")}>
      <OidcButton provider={result.provider} />
    </FullPageMessage>
  );
}
