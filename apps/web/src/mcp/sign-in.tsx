import { LogIn } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { sendCommand } from "../connection/socket.ts";
import { useAction } from "../connection/use-action.ts";
import { Button } from "../ui/button.tsx";
import { Field } from "../ui/field.tsx";
import { Notice } from "../ui/notice.tsx";

/** Starts a server's OAuth flow in a new tab. */
export function SignIn({ name, workspaceId }: { name: string; workspaceId?: string }): ReactNode {
  const { t } = useTranslation();
  const start = useAction<string>();
  const finish = useAction();
  const [callbackUrl, setCallbackUrl] = useState("");
  // OAuth allows a redirect over plain HTTP only to loopback. On a LAN, the owner pastes the address of that redirect.
  const origin = isSecureContext ? location.origin : `http://localhost:${location.port}`;

  async function openAuthorizationPage(): Promise<string> {
    const { url } = await sendCommand({ type: "mcp.signIn", name, workspaceId, origin });
    open(url, "_blank", "noreferrer");
    return url;
  }

  return (
    <>
      <p className="flex flex-wrap items-center gap-3">
        <Button variant="primary" icon={LogIn} busy={start.busy} onClick={() => start.run(openAuthorizationPage)}>
          {t("mcp.signIn")}
        </Button>
        {start.result && (
          <a href={start.result} target="_blank" rel="noreferrer" className="text-accent underline wrap-anywhere">
            {t("questions.open", { host: new URL(start.result).host })}
          </a>
        )}
      </p>
      {start.result && !isSecureContext && (
        <form
          onSubmit={(event) => {
            event.preventDefault();
            void finish.run(() => sendCommand({ type: "mcp.finishSignIn", callbackUrl }));
          }}
        >
          <Field
            label={t("mcp.callbackUrl")}
            required
            value={callbackUrl}
            onChange={({ target }) => setCallbackUrl(target.value)}
          >
            <Button type="submit" busy={finish.busy}>
              {t("mcp.finishSignIn")}
            </Button>
          </Field>
        </form>
      )}
      <Notice>{start.error ?? finish.error}</Notice>
    </>
  );
}
