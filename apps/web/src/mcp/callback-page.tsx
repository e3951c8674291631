import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { sendCommand } from "../connection/socket.ts";
import { useQuery } from "../connection/use-action.ts";
import { TopBar } from "../shell/top-bar.tsx";
import { LoadingState, Notice } from "../ui/notice.tsx";

/** Also removes the authorization code from the address bar and the history. */
function finishSignIn(): Promise<{ name: string }> {
  const callbackUrl = location.href;
  history.replaceState(null, "", location.pathname);
  return sendCommand({ type: "mcp.finishSignIn", callbackUrl });
}

/** The page to which an authorization server redirects. It needs the owner's session, like the command that it sends. */
export default function CallbackPage(): ReactNode {
  const { t } = useTranslation();
  const { result, error } = useQuery(finishSignIn);
  return (
    <main className="flex min-w-0 flex-1 flex-col">
      <TopBar />
      <div className="m-auto max-w-md p-4">
        {result ? <Notice tone="success">{t("mcp.signedIn", result)}</Notice> : <LoadingState error={error} />}
      </div>
    </main>
  );
}
