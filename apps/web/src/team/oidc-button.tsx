import { LogIn } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useAction } from "../connection/use-action.ts";
import { Button } from "../ui/button.tsx";
import { Notice } from "../ui/notice.tsx";
import { startOidcFlow } from "./oidc-flow.ts";

export function OidcButton({ provider, isLinking = false }: { provider: string; isLinking?: boolean }): ReactNode {
  const { t } = useTranslation();
  const { busy, error, run } = useAction();
  return (
    <>
      <Button
        variant={isLinking ? "plain" : "primary"}
        className="max-w-full"
        icon={LogIn}
        busy={busy}
        onClick={() => run(() => startOidcFlow(isLinking))}
      >
        <span className="truncate">{t(isLinking ? "oidc.link" : "oidc.signIn", { provider })}</span>
      </Button>
      <Notice>{error}</Notice>
    </>
  );
}
