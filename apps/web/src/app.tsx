import { MCP_CALLBACK_PATH, OIDC_CALLBACK_PATH } from "@glassbox/protocol";
import { type ReactNode, useEffect } from "react";
import { ErrorBoundary } from "react-error-boundary";
import { useTranslation } from "react-i18next";
import { Route, Switch } from "wouter";
import { ChatPage } from "./chat/chat-page.tsx";
import { StartPage } from "./chat/start-page.tsx";
import { useUnusedLink } from "./connection/session.ts";
import { useServerState } from "./connection/state.ts";
import unreadLogo from "./notifications/logo-unread.svg";
import { useUnread } from "./notifications/notifier.ts";
import { FullPageMessage } from "./shell/full-page-message.tsx";
import { useLayout } from "./shell/layout.ts";
import logo from "./shell/logo.svg";
import { listenForShortcuts } from "./shell/shortcuts.ts";
import { Sidebar } from "./sidebar/sidebar.tsx";
import { Button, Spinner } from "./ui/button.tsx";
import { createLazyComponent } from "./ui/lazy-component.tsx";
import { LoadingState } from "./ui/notice.tsx";

const AttemptsPage = createLazyComponent(() => import("./attempts/attempts-page.tsx"));
const UnusedLinkNotice = createLazyComponent(() => import("./team/unused-link-notice.tsx"));
const McpCallbackPage = createLazyComponent(() => import("./mcp/callback-page.tsx"));
const SignInPage = createLazyComponent(() => import("./team/sign-in-page.tsx"));
const OidcCallbackPage = createLazyComponent(() => import("./team/oidc-callback-page.tsx"));
const Dialogs = createLazyComponent(() => import("./dialogs.tsx"));

/** Sets the document title, prefixed with the number of chats that need input, and marks it and the icon if unread. */
function DocumentTitle(): ReactNode {
  const title = useServerState((state) => state.view.title);
  const pendingCount = useServerState(({ chats, overview }) =>
    overview?.me.role === "viewer" ? 0 : chats.filter((chat) => chat.asking).length,
  );
  const isUnread = useUnread((unread) => unread.isPageUnread);
  useEffect(() => {
    document.querySelector("link[rel=icon]")?.setAttribute("href", isUnread ? unreadLogo : logo);
  }, [isUnread]);
  const prefix = pendingCount ? `(${pendingCount}) ` : isUnread ? "● " : "";
  useEffect(() => {
    document.title = `${prefix}${title ? `${title} · ` : ""}Glassbox`;
    return () => {
      document.title = "Glassbox";
    };
  }, [title, prefix]);
  return null;
}

function Shell(): ReactNode {
  const { t } = useTranslation();
  useEffect(listenForShortcuts, []);
  const status = useServerState((state) => state.status);
  const userId = useServerState((state) => state.overview?.me.id);
  const unusedKey = useUnusedLink((link) => link.key);
  const dialog = useLayout((layout) => layout.dialog);
  if (status === "signedOut" || status === "invalidLink" || status === "rateLimited")
    return <SignInPage status={status} />;
  if (!userId)
    return status === "offline" ? (
      <FullPageMessage title={t("connection.offline")} />
    ) : (
      <div className="flex h-dvh animate-delayed-reveal">
        <LoadingState />
      </div>
    );
  return (
    // The key discards the text in forms when another user signs in.
    <div key={userId} className="flex h-dvh overflow-hidden">
      <DocumentTitle />
      <Sidebar />
      <Switch>
        <Route path="/chats/:id">{({ id }) => <ChatPage key={id} id={id} />}</Route>
        <Route path="/attempts/:id">
          {({ id }) => <AttemptsPage key={id} groupId={id} fallback={<LoadingState />} />}
        </Route>
        <Route path={MCP_CALLBACK_PATH}>
          <McpCallbackPage fallback={<LoadingState />} />
        </Route>
        <Route component={StartPage} />
      </Switch>
      {status === "offline" && (
        <p
          role="alert"
          className="fixed inset-x-0 top-14 z-40 mx-auto flex w-fit items-center gap-2 rounded-full border border-warning/40 bg-raised px-3.5 py-1.5 text-warning shadow-lg"
        >
          <Spinner />
          {t("connection.offline")}
        </p>
      )}
      {unusedKey && <UnusedLinkNotice linkKey={unusedKey} />}
      {dialog && <Dialogs />}
    </div>
  );
}

/** The usual cause of the fallback is a chunk that failed to load because the server was down or has been upgraded. */
export function App(): ReactNode {
  const { t } = useTranslation();
  const fallback = (
    <FullPageMessage title={t("connection.crashed")} text={t("connection.crashedHint")}>
      <Button variant="primary" onClick={() => location.reload()}>
        {t("connection.reload")}
      </Button>
    </FullPageMessage>
  );
  return (
    <ErrorBoundary fallback={fallback}>
      {location.pathname === OIDC_CALLBACK_PATH ? <OidcCallbackPage /> : <Shell />}
    </ErrorBoundary>
  );
}
