import { KeyRound, LogOut, Smartphone } from "lucide-react";
import { type FormEvent, type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { signOut } from "../connection/session.ts";
import { sendCommand } from "../connection/socket.ts";
import { useOverview } from "../connection/state.ts";
import { useAction } from "../connection/use-action.ts";
import { NotificationSettings } from "../notifications/notification-settings.tsx";
import { Button } from "../ui/button.tsx";
import { CopyButton } from "../ui/copy-button.tsx";
import { Field } from "../ui/field.tsx";
import { Notice } from "../ui/notice.tsx";
import { LinkCard } from "./link-card.tsx";
import { OwnLinkedAccount } from "./linked-account.tsx";
import { UsageTable } from "./usage-table.tsx";

export function AccountForm(): ReactNode {
  const { t } = useTranslation();
  const { me, lan } = useOverview();
  const [name, setName] = useState(me.name);
  const { result: credential, error, run } = useAction<{ link?: string; token?: string } | null>();

  function saveName(event: FormEvent): void {
    event.preventDefault();
    void run(() => sendCommand({ type: "me.rename", name }));
  }

  return (
    <div className="space-y-4">
      <form onSubmit={saveName}>
        <Field label={t("account.name")} maxLength={60} value={name} onChange={(event) => setName(event.target.value)}>
          <Button type="submit" disabled={name.trim() === me.name}>
            {t("save")}
          </Button>
        </Field>
      </form>
      <NotificationSettings />
      <OwnLinkedAccount />
      <div className="flex flex-wrap gap-2">
        <Button icon={Smartphone} onClick={() => run(() => sendCommand({ type: "me.link" }))}>
          {t("account.addDevice")}
        </Button>
        <Button icon={KeyRound} onClick={() => run(() => sendCommand({ type: "me.token" }))}>
          {t("account.createToken")}
        </Button>
      </div>
      <Notice>{error}</Notice>
      {credential?.link && (
        <LinkCard
          label={t("account.link")}
          hint={t(lan ? "account.linkHint" : "share.localOnly")}
          link={credential.link}
        />
      )}
      {credential?.token && (
        <div className="space-y-2">
          <Field
            label={t("account.token")}
            readOnly
            value={credential.token}
            onFocus={(event) => event.target.select()}
          >
            <CopyButton key={credential.token} text={credential.token} />
          </Field>
          <p className="text-xs text-tertiary">{t("account.tokenHint")}</p>
        </div>
      )}
      {me.role === "editor" && <UsageTable />}
      <div className="-mx-3 flex flex-wrap justify-end gap-1 border-t pt-3">
        <Button variant="quiet" onClick={() => run(() => signOut({ everywhere: true }))}>
          {t("account.signOutEverywhere")}
        </Button>
        <Button variant="quiet" icon={LogOut} onClick={() => run(() => signOut({}))}>
          {t("account.signOut")}
        </Button>
      </div>
    </div>
  );
}
