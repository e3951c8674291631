import { createRoot } from "react-dom/client";
import { App } from "./app.tsx";
import { startChatSync } from "./connection/chat-sync.ts";
import { startSession } from "./connection/session.ts";
import { i18nReady } from "./locales/i18n.ts";
import { startNotifier } from "./notifications/notifier.ts";
import { startRepeatGuard } from "./ui/repeat-guard.ts";
import "./styles.css";

startChatSync();
startSession();
startNotifier();
startRepeatGuard();
void i18nReady.then(() => createRoot(document.getElementById("root") as HTMLElement).render(<App />));
