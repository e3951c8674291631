import type { McpServerStatus } from "@glassbox/protocol";
import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { useSubscription } from "../connection/subscriptions.ts";
import { useSelectedWorkspace } from "../shell/layout.ts";
import { Button } from "../ui/button.tsx";
import { LoadingState } from "../ui/notice.tsx";
import { ServerCard } from "./server-card.tsx";
import { ServerForm } from "./server-form.tsx";

/** The servers of `config.json`, and those of the selected workspace's `.mcp.json`. */
export function McpServerList(): ReactNode {
  const { t } = useTranslation();
  const workspaceId = useSelectedWorkspace()?.id;
  const { result, error } = useSubscription({ type: "mcp.list", workspaceId });
  const [form, setForm] = useState<{ server?: McpServerStatus }>();
  if (form) return <ServerForm server={form.server} onClose={() => setForm(undefined)} />;
  if (!result) return <LoadingState error={error} />;
  return (
    <div className="space-y-3">
      <p className="text-secondary wrap-anywhere">{t("mcp.description", { file: result.file })}</p>
      {result.servers.map((server) => (
        <ServerCard
          key={`${server.source}/${server.name}`}
          server={server}
          workspaceId={workspaceId}
          onEdit={() => setForm({ server })}
        />
      ))}
      <Button icon={Plus} onClick={() => setForm({})}>
        {t("mcp.add")}
      </Button>
    </div>
  );
}
