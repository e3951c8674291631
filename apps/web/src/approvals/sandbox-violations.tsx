import type { SandboxGrant, SandboxViolation } from "@glassbox/protocol";
import { ShieldAlert } from "lucide-react";
import { type ReactNode, useCallback } from "react";
import { useTranslation } from "react-i18next";
import { sendCommand } from "../connection/socket.ts";
import { useChatId, useOverview, useServerState } from "../connection/state.ts";
import { useAction, useQuery } from "../connection/use-action.ts";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { Notice } from "../ui/notice.tsx";

interface SandboxViolationsProps {
  violations: SandboxViolation[];
  /** The command to retry. Absent for a process that is still running. */
  command?: string;
  /** Defaults to the open chat's workspace. */
  workspaceId?: string;
  onGranted?(): void;
}

/** Returns the workspace's grants, or undefined until they have loaded. Only the owner can list them. */
function useGrants(workspaceId: string, isOwner: boolean): SandboxGrant[] | undefined {
  const loadGrants = useCallback(
    async () => (isOwner && workspaceId ? sendCommand({ type: "grants.list", workspaceId }) : []),
    [workspaceId, isOwner],
  );
  // The server sends the overview again when a grant changes.
  return useQuery(loadGrants, useOverview()).result;
}

/** Lists what the sandbox blocked, and lets the owner add a grant or request one unsandboxed run. */
export function SandboxViolations({ violations, command, onGranted, ...props }: SandboxViolationsProps): ReactNode {
  const { t } = useTranslation();
  const isOwner = useOverview().me.role === "owner";
  const chatId = useChatId();
  const workspaceId = useServerState((state) => props.workspaceId ?? state.view.workspaceId ?? "");
  const { busy, error, result: isResolved, run } = useAction<boolean>();
  const grants = useGrants(workspaceId, isOwner);
  const isGranted = ({ kind, value }: SandboxViolation): boolean =>
    grants?.some((grant) => grant.kind === kind && grant.value === value) ?? false;
  const sendMessage = (text: string): Promise<boolean> =>
    sendCommand({ type: "chat.send", chatId, text }).then(() => true);
  const addGrant = (grant: SandboxGrant): Promise<void> =>
    run(async () => {
      await sendCommand({ type: "grants.add", workspaceId, grant });
      onGranted?.();
      return command ? sendMessage(t("violation.grantedMessage", { value: grant.value })) : true;
    });

  return (
    <div className="space-y-2 border-t bg-warning/6 px-3 py-2.5">
      {violations.map(({ kind, value }) => {
        const grant = kind !== "git" && kind !== "network" && kind !== "private" && { kind, value };
        return (
          <div key={kind + value} className="flex flex-wrap items-center gap-2">
            <ShieldAlert className="text-warning" />
            <p className="min-w-48 flex-1 wrap-anywhere">{t(`violation.kinds.${kind}`, { value })}</p>
            {grant && !isOwner && <p className="text-xs text-secondary">{t("violation.askOwner")}</p>}
            {isGranted({ kind, value }) && <Badge>{t("violation.granted")}</Badge>}
            {grant && isOwner && !isGranted(grant) && (
              <Button disabled={busy} onClick={() => addGrant(grant)}>
                {t(`violation.grants.${grant.kind}`)}
              </Button>
            )}
          </div>
        );
      })}
      <Notice>{error}</Notice>
      {command &&
        !isResolved &&
        isOwner &&
        violations.some((violation) => violation.kind !== "git" && !violation.isRemote && !isGranted(violation)) && (
          <Button
            className="ml-6"
            disabled={busy}
            onClick={() => run(() => sendMessage(t("violation.runUnsandboxedMessage", { command })))}
          >
            {t("violation.runUnsandboxed")}
          </Button>
        )}
    </div>
  );
}
