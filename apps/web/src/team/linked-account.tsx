import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { sendCommand } from "../connection/socket.ts";
import { useOverview } from "../connection/state.ts";
import { useAction, useQuery } from "../connection/use-action.ts";
import { ConfirmButton } from "../ui/confirm-button.tsx";
import { Notice } from "../ui/notice.tsx";
import { OidcButton } from "./oidc-button.tsx";
import { loadOidcStatus } from "./oidc-flow.ts";

/** Only the owner can unlink an account: its user could otherwise avoid being disabled at the provider. */
export function LinkedAccount({ userId, account }: { userId: string; account: string }): ReactNode {
  const { t } = useTranslation();
  const { me } = useOverview();
  const { error, run } = useAction();
  return (
    <div className="flex flex-wrap items-center gap-2">
      <p className="min-w-0 flex-1 text-secondary wrap-anywhere">{t("oidc.account", { account })}</p>
      {me.role === "owner" && (
        <ConfirmButton
          confirmText={t("oidc.confirmUnlink")}
          onConfirm={() => run(() => sendCommand({ type: "users.unlink", userId }))}
        >
          {t("oidc.unlink")}
        </ConfirmButton>
      )}
      <Notice>{error}</Notice>
    </div>
  );
}

/** The signed-in user's account at the identity provider, or a button that links one. */
export function OwnLinkedAccount(): ReactNode {
  const overview = useOverview();
  const { provider, account } = useQuery(loadOidcStatus, overview).result ?? {};
  if (account) return <LinkedAccount userId={overview.me.id} account={account} />;
  return provider && <OidcButton provider={provider} isLinking />;
}
