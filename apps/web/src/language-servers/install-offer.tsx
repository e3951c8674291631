import { type CheckoutRef, InstallableServerName, LANGUAGE_SERVER_INSTALLERS } from "@glassbox/protocol";
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { sendCommand } from "../connection/socket.ts";
import { useSubscription } from "../connection/subscriptions.ts";
import { useAction } from "../connection/use-action.ts";
import { Button } from "../ui/button.tsx";
import { Notice } from "../ui/notice.tsx";

interface InstallOfferProps {
  checkout: CheckoutRef;
  serverName: string;
  onInstalled?(): void;
}

/** Offers to install a missing language server. One from `config.json` has no installer, so it is only reported. */
export function InstallOffer({ checkout, serverName, onInstalled }: InstallOfferProps): ReactNode {
  const { t } = useTranslation();
  const { busy, error, result: isInstalled, run } = useAction<boolean>();
  const name = InstallableServerName.safeParse(serverName).data;
  const { result: progress } = useSubscription(
    name && busy ? { type: "languageServers.progress", ...checkout, name } : null,
  );
  if (!name) return <Notice tone="info">{t("languageServer.notFound", { name: serverName })}</Notice>;
  if (isInstalled) return <Notice tone="success">{t("languageServer.installed", { name })}</Notice>;

  const { script, hosts } = LANGUAGE_SERVER_INSTALLERS[name];
  const installServer = async (): Promise<boolean> => {
    await sendCommand({ type: "languageServers.install", ...checkout, name });
    onInstalled?.();
    return true;
  };
  return (
    <div className="space-y-2">
      <Notice tone="info">
        <div className="flex flex-wrap items-center gap-x-3 gap-y-1.5">
          <span className="min-w-48 flex-1">{t("languageServer.offer", { name })}</span>
          <Button size="medium" icon={Download} busy={busy} onClick={() => run(installServer)}>
            {t(busy ? "languageServer.installing" : "languageServer.install", { name })}
          </Button>
        </div>
        {progress && (
          <div className="my-1 text-xs text-tertiary">
            <span role="timer" className="tabular-nums">
              {t("languageServer.elapsed", { seconds: progress.elapsedSeconds })}
            </span>
            <pre className="font-mono wrap-anywhere whitespace-pre-wrap">{progress.output}</pre>
          </div>
        )}
        <details className="text-xs text-tertiary">
          <summary className="w-fit cursor-pointer">
            {hosts.length ? t("languageServer.downloadsFrom", { hosts: hosts.join(", ") }) : t("languageServer.script")}
          </summary>
          <pre className="mt-1 font-mono whitespace-pre-wrap">{script}</pre>
        </details>
      </Notice>
      <Notice>{error}</Notice>
    </div>
  );
}
