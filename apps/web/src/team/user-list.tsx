import type { CommandResults, TeamMember } from "@glassbox/protocol";
import { ChevronDown, Link2, LogOut, UserMinus } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { sendCommand } from "../connection/socket.ts";
import { useOverview } from "../connection/state.ts";
import { useAction, useQuery } from "../connection/use-action.ts";
import { ConfirmButton } from "../ui/confirm-button.tsx";
import { LoadingState, Notice } from "../ui/notice.tsx";
import { type Access, AccessFields } from "./access-fields.tsx";
import { Avatar } from "./avatar.tsx";
import { InvitationForm } from "./invitation-form.tsx";
import { LinkCard } from "./link-card.tsx";
import { LinkedAccount } from "./linked-account.tsx";

function UserEditor({ member, access }: { member: TeamMember; access: Access }): ReactNode {
  const { id: userId, name, joined, hasUnusedLink, account } = member;
  const { t } = useTranslation();
  const { result: signInLink, error, run } = useAction<CommandResults["users.link"] | null>();
  const createLink = (): Promise<void> => run(() => sendCommand({ type: "users.link", userId }));
  const signOut = (): Promise<void> => run(() => sendCommand({ type: "users.signOut", userId }));
  const linkWarning = hasUnusedLink ? t("invitation.confirmRevoke", { name }) : undefined;
  return (
    <div className="space-y-3 px-3 pt-1 pb-3">
      <AccessFields
        access={access}
        onChange={(newAccess) => run(() => sendCommand({ type: "users.update", userId, ...newAccess }))}
      />
      {account && <LinkedAccount userId={userId} account={account} />}
      <Notice>{error}</Notice>
      {signInLink && (
        <LinkCard label={t("team.newLink")} hint={t("share.linkHint", signInLink)} link={signInLink.link} />
      )}
      <div className="flex flex-wrap gap-2">
        <ConfirmButton icon={Link2} confirmText={linkWarning} onConfirm={createLink}>
          {t("team.newLink")}
        </ConfirmButton>
        {(joined || hasUnusedLink) && (
          <ConfirmButton icon={LogOut} confirmText={linkWarning} onConfirm={signOut}>
            {t(joined ? "team.signOut" : "invitation.revoke")}
          </ConfirmButton>
        )}
        <ConfirmButton
          icon={UserMinus}
          className="text-danger"
          confirmText={t("team.confirmRemove", { name })}
          onConfirm={() => run(() => sendCommand({ type: "users.remove", userId }))}
        >
          {t("team.remove")}
        </ConfirmButton>
      </div>
    </div>
  );
}

function UserRow({ member }: { member: TeamMember }): ReactNode {
  const { t } = useTranslation();
  const { name, role, workspaces, joined, devices } = member;
  const summary = (
    <>
      <Avatar {...member} />
      <span className="min-w-0 flex-1 truncate font-medium">{name}</span>
      <span className="text-xs text-tertiary">
        {joined ? t("team.devices", { count: devices }) : t("team.invited")}
      </span>
      <span className="w-14 text-right text-secondary">{t(`team.roles.${role}`)}</span>
    </>
  );
  if (role === "owner") return <div className="flex items-center gap-2.5 py-2 pr-9.5 pl-3">{summary}</div>;
  return (
    <details className="group">
      <summary className="flex cursor-pointer items-center gap-2.5 px-3 py-2">
        {summary}
        <ChevronDown className="text-tertiary group-open:rotate-180" />
      </summary>
      <UserEditor member={member} access={{ role, workspaces }} />
    </details>
  );
}

const loadUsers = (): Promise<CommandResults["users.list"]> => sendCommand({ type: "users.list" });

export function UserList(): ReactNode {
  const { result: members, error } = useQuery(loadUsers, useOverview());
  if (!members) return <LoadingState error={error} />;
  return (
    <div className="space-y-5">
      <div className="divide-y rounded-lg border">
        {members.map((member) => (
          <UserRow key={member.id} member={member} />
        ))}
      </div>
      <InvitationForm />
    </div>
  );
}
