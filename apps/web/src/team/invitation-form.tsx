import { type ChatSummary, type CommandResults, findInvitedUser } from "@glassbox/protocol";
import { type FormEvent, type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { sendCommand } from "../connection/socket.ts";
import { useOverview } from "../connection/state.ts";
import { useAction, useQuery } from "../connection/use-action.ts";
import { Button } from "../ui/button.tsx";
import { Field } from "../ui/field.tsx";
import { Notice } from "../ui/notice.tsx";
import { type Access, AccessFields } from "./access-fields.tsx";
import { LinkCard } from "./link-card.tsx";

type Invitation = CommandResults["users.invite"] & Access;

const loadUsers = (): Promise<CommandResults["users.list"]> => sendCommand({ type: "users.list" });

const canInviteeView = ({ workspaces }: Access, chat: ChatSummary): boolean =>
  !chat.private && (workspaces?.includes(chat.workspaceId) ?? true);

export function InvitationForm({ chat }: { chat?: ChatSummary }): ReactNode {
  const { t } = useTranslation();
  const overview = useOverview();
  const [name, setName] = useState("");
  const [access, setAccess] = useState<Access>({ role: "editor", workspaces: null });
  const { result: invitation, error, busy, run } = useAction<Invitation>();
  const { result: members = [] } = useQuery(loadUsers, overview);
  const invitedUser = findInvitedUser(members, name);

  function createInvitation(event: FormEvent): void {
    event.preventDefault();
    void run(async () => {
      const created = await sendCommand({ type: "users.invite", name, ...access });
      setName("");
      return { ...created, ...access };
    });
  }

  return (
    <form className="space-y-4" onSubmit={createInvitation}>
      <h3 className="text-base font-semibold">{t("share.invite")}</h3>
      {!overview.lan && <Notice tone="info">{t("share.localOnly")}</Notice>}
      <Field label={t("share.name")} maxLength={60} value={name} onChange={(event) => setName(event.target.value)} />
      <Notice tone="warning">
        {invitedUser?.hasUnusedLink && t("invitation.replacesLink", { name: invitedUser.name })}
      </Notice>
      <AccessFields access={access} onChange={setAccess} />
      <Notice tone="warning">{chat && !canInviteeView(access, chat) && t("invitation.chatHidden")}</Notice>
      <Notice>{error}</Notice>
      {invitation && (
        <LinkCard
          label={t("share.link")}
          hint={t("share.linkHint", invitation)}
          link={invitation.link}
          path={chat && canInviteeView(invitation, chat) ? `/chats/${chat.id}` : "/"}
        />
      )}
      <div className="flex justify-end">
        <Button type="submit" variant="primary" disabled={!name.trim()} busy={busy}>
          {t("share.create")}
        </Button>
      </div>
    </form>
  );
}
