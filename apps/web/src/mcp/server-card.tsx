import type { McpServerStatus } from "@glassbox/protocol";
import { clsx } from "clsx";
import { LogOut, Pencil, RotateCw, ShieldOff, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { sendCommand } from "../connection/socket.ts";
import { useAction } from "../connection/use-action.ts";
import { translateError } from "../locales/translate-error.ts";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { ConfirmButton } from "../ui/confirm-button.tsx";
import { Notice } from "../ui/notice.tsx";
import { SignIn } from "./sign-in.tsx";

const STATE_COLORS: Record<McpServerStatus["state"], string> = {
  starting: "bg-warning",
  ready: "bg-success",
  failed: "bg-danger",
  unapproved: "bg-warning",
  disabled: "bg-tertiary",
  declined: "bg-tertiary",
  standby: "bg-tertiary",
};

interface ServerCardProps {
  server: McpServerStatus;
  workspaceId?: string;
  onEdit(): void;
}

function ApprovalDetails({ approval }: Required<Pick<McpServerStatus, "approval">>): ReactNode {
  const { t } = useTranslation();
  const { entry, isRemote, hasChanged } = approval;
  return (
    <>
      <pre className="rounded-lg border bg-surface p-3 font-mono text-xs/5 whitespace-pre-wrap wrap-anywhere">
        {entry}
      </pre>
      <Notice tone="warning" title={hasChanged ? t("mcp.changed") : undefined}>
        {t(isRemote ? "mcp.remoteApprovalHint" : "mcp.commandApprovalHint")}
      </Notice>
    </>
  );
}

export function ServerCard({ server, workspaceId = "", onEdit }: ServerCardProps): ReactNode {
  const { t } = useTranslation();
  const { error, run } = useAction();
  const { name, source, state, approval, signIn, tools } = server;
  const target = { name, workspaceId: workspaceId || undefined };
  const needsSignIn = signIn === "required";
  const isPending = state === "unapproved" || state === "declined";
  const decideServer = (approved: boolean): Promise<void> =>
    run(() =>
      sendCommand({ type: "mcp.decide", name, workspaceId, fingerprint: approval?.fingerprint ?? "", approved }),
    );
  return (
    <section aria-label={name} className="space-y-2 rounded-lg border p-3">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <span className={clsx("size-2 shrink-0 rounded-full", STATE_COLORS[needsSignIn ? "unapproved" : state])} />
        <span className="min-w-0 truncate font-medium">{name}</span>
        {source === "workspace" && <Badge>.mcp.json</Badge>}
        <span className="ml-auto text-secondary">
          {needsSignIn ? t("mcp.signInRequired") : t(`mcp.states.${state}`, { count: tools.length })}
        </span>
        {state === "failed" && !needsSignIn && (
          <Button
            icon={RotateCw}
            onClick={() => run(() => sendCommand({ type: "mcp.list", workspaceId: target.workspaceId, retry: true }))}
          >
            {t("mcp.retry")}
          </Button>
        )}
        {signIn === "done" && (
          <Button
            variant="quiet"
            icon={LogOut}
            label={t("mcp.signOut", { name })}
            onClick={() => run(() => sendCommand({ type: "mcp.signOut", ...target }))}
          />
        )}
        {approval && !isPending && (
          <Button variant="quiet" icon={ShieldOff} label={t("mcp.revoke")} onClick={() => decideServer(false)} />
        )}
        {source === "config" && (
          <span className="flex">
            <Button variant="quiet" icon={Pencil} label={t("settings.edit", { name })} onClick={onEdit} />
            <ConfirmButton
              variant="quiet"
              icon={Trash2}
              label={t("settings.remove", { name })}
              confirmText={t("settings.confirmRemove")}
              onConfirm={() => run(() => sendCommand({ type: "mcp.remove", name }))}
            />
          </span>
        )}
      </div>
      {approval && isPending && (
        <>
          <ApprovalDetails approval={approval} />
          {/* The key gives a changed entry new buttons, so that a click meant for the old one is not applied to it. */}
          <div key={approval.fingerprint} className="flex gap-2">
            <Button variant="primary" onClick={() => decideServer(true)}>
              {t("mcp.approve")}
            </Button>
            {state === "unapproved" && <Button onClick={() => decideServer(false)}>{t("mcp.decline")}</Button>}
          </div>
        </>
      )}
      {needsSignIn && <SignIn {...target} />}
      <Notice>{error ?? (server.error && !needsSignIn && translateError(server.error))}</Notice>
      <ul className="flex max-h-32 flex-wrap gap-1 overflow-y-auto empty:hidden">
        {tools.map(({ name: tool, readOnly }) => (
          <li key={tool} className="rounded bg-muted px-1.5 py-0.5 text-xs">
            <span className="font-mono">{tool}</span>
            {!readOnly && <span className="text-warning"> · {t("mcp.needsApproval")}</span>}
          </li>
        ))}
      </ul>
    </section>
  );
}
