import {
  type ApprovalDecision,
  escapeInvisibleCharacters,
  getGrantsForRequest,
  type PermissionRequest,
  requiresOwner,
} from "@glassbox/protocol";
import type { TFunction } from "i18next";
import { Check, Hand, X } from "lucide-react";
import type { ReactNode } from "react";
import { useId } from "react";
import { useTranslation } from "react-i18next";
import { sendCommand } from "../connection/socket.ts";
import { useChatId, useChatSummary, useOverview } from "../connection/state.ts";
import { useAction } from "../connection/use-action.ts";
import { ChangeList } from "../diff/diff.tsx";
import { useFieldDraft } from "../drafts/use-field-draft.ts";
import { Button } from "../ui/button.tsx";
import { inputClass } from "../ui/field.tsx";
import { focusComposer, isSubmitKey } from "../ui/keyboard.ts";
import { Notice } from "../ui/notice.tsx";
import { PromptCard } from "../ui/prompt-card.tsx";
import { ScrollArea } from "../ui/scroll-area.tsx";

type ToolPermissionRequest = Exclude<PermissionRequest, { kind: "questions" }>;

export function describeRequest(request: ToolPermissionRequest, t: TFunction): { title: string; reasons: string[] } {
  switch (request.kind) {
    case "host":
      return {
        title: t("approval.host", { name: request.name }),
        reasons: [t(request.local ? "approval.localHostDescription" : "approval.hostDescription")],
      };
    case "outside":
      return { title: t("approval.unsandboxed"), reasons: [t(`approval.unsandboxedReasons.${request.why}`)] };
    case "extension":
      return { title: t("approval.mcpTool", { server: request.server }), reasons: [t("approval.mcpToolDescription")] };
    case "git":
      return { title: t("approval.git"), reasons: request.why.map((reason) => t(`approval.gitReasons.${reason}`)) };
    case "change":
      return { title: t(request.files.length ? "approval.change" : "approval.step"), reasons: [] };
    case "command":
      if (request.isHook) return { title: t("approval.hook"), reasons: [t("approval.hookDescription")] };
      return { title: t("approval.command"), reasons: [] };
  }
}

interface ApprovalCardProps {
  /** The `seq` of the `approval.requested` event. */
  seq: number;
  request: ToolPermissionRequest;
  /** The command in the tool call's arguments, for a request that does not specify one. */
  command?: string;
  cwd?: string;
}

export function RequestSubject({ request, command, cwd }: Omit<ApprovalCardProps, "seq">): ReactNode {
  const { t } = useTranslation();
  const program = ("program" in request && request.program) || command;
  const details = [
    ...(cwd && program ? [t("approval.workingDirectory", { directory: cwd })] : []),
    ...(request.kind === "git" ? request.facts : []),
  ];
  if (request.kind === "change")
    return (
      request.files.length > 0 && (
        <ScrollArea className="max-h-80 overflow-auto rounded-lg border bg-surface">
          <ChangeList files={request.files} />
        </ScrollArea>
      )
    );
  return (
    <div className="divide-y rounded-lg border bg-surface font-mono text-xs/5 whitespace-pre-wrap wrap-anywhere *:px-3 *:py-2">
      <p>{escapeInvisibleCharacters(program ?? "")}</p>
      {details.length > 0 && <p className="text-secondary">{escapeInvisibleCharacters(details.join("\n"))}</p>}
    </div>
  );
}

/** Shows a step's permission request with the decisions that the current user's role allows. */
export function ApprovalCard({ seq, request, command, cwd }: ApprovalCardProps): ReactNode {
  const { t } = useTranslation();
  const { role } = useOverview().me;
  const chatId = useChatId();
  const isPrivate = useChatSummary()?.private;
  const [note, setNote] = useFieldDraft<string>(`${chatId}/note/${seq}`, "");
  const scopeId = useId();
  const { busy, error, run } = useAction();
  const { title, reasons } = describeRequest(request, t);
  if ("hookReason" in request && request.hookReason !== undefined)
    reasons.unshift(t("approval.hookAsks"), escapeInvisibleCharacters(request.hookReason));
  const canDecide = (decision: ApprovalDecision): boolean =>
    role === "owner" || (role === "editor" && !requiresOwner(request, decision));
  const sendDecision = (decision: ApprovalDecision): Promise<void> =>
    run(async () => {
      await sendCommand({ type: "chat.answer", chatId, question: seq, verdict: decision, note });
      setNote(undefined);
      focusComposer();
    });
  const grantValues = getGrantsForRequest(request).map(({ value }) => value);
  const canAlwaysAllow = grantValues.length > 0 && canDecide("always");

  return (
    <PromptCard icon={Hand} title={title} description={reasons.join(" ")} className="mt-1 mb-3 sm:ml-6">
      <RequestSubject request={request} command={command} cwd={cwd} />
      <Notice>{error}</Notice>
      {!canDecide("once") && (
        <p className="text-secondary">
          {t(role === "viewer" ? "approval.pending" : isPrivate ? "team.shareToApprove" : "approval.ownerOnly")}
        </p>
      )}
      {canDecide("deny") && (
        <div className="flex flex-wrap items-center gap-2">
          {canDecide("once") && (
            <Button variant="primary" icon={Check} disabled={busy} onClick={() => sendDecision("once")}>
              {t("approval.approve")}
            </Button>
          )}
          {canAlwaysAllow && (
            <Button aria-describedby={scopeId} disabled={busy} onClick={() => sendDecision("always")}>
              {t("approval.always")}
            </Button>
          )}
          <div className="flex min-w-64 flex-1 gap-2">
            <input
              aria-label={t("approval.note")}
              placeholder={t("approval.note")}
              maxLength={10_000}
              value={note}
              onChange={(event) => setNote(event.target.value)}
              onKeyDown={(event) => isSubmitKey(event) && note.trim() && sendDecision("deny")}
              className={inputClass}
            />
            <Button icon={X} disabled={busy} onClick={() => sendDecision("deny")}>
              {t("approval.deny")}
            </Button>
          </div>
        </div>
      )}
      {canAlwaysAllow && (
        <p id={scopeId} className="text-xs text-secondary wrap-anywhere">
          {t("approval.alwaysHint")}
          {grantValues.map((value) => (
            <code key={value} className="block font-mono">
              {escapeInvisibleCharacters(value)}
            </code>
          ))}
        </p>
      )}
    </PromptCard>
  );
}
