import type { EmbeddingsStatus } from "@glassbox/protocol";
import { Download, Trash2 } from "lucide-react";
import { type FormEvent, type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { sendCommand } from "../connection/socket.ts";
import { useSubscription } from "../connection/subscriptions.ts";
import { useAction } from "../connection/use-action.ts";
import { formatBytes } from "../locales/numbers.ts";
import { translateError } from "../locales/translate-error.ts";
import { Button } from "../ui/button.tsx";
import { ConfirmButton } from "../ui/confirm-button.tsx";
import { Field } from "../ui/field.tsx";
import { LoadingState, Notice } from "../ui/notice.tsx";

function DownloadCard({ model, state, receivedBytes, totalBytes, error }: EmbeddingsStatus["download"]): ReactNode {
  const { t } = useTranslation();
  const action = useAction();
  const removeModel = (): Promise<void> => action.run(() => sendCommand({ type: "embeddings.remove" }));
  const isPartial = state === "running" || (state === "absent" && receivedBytes > 0);
  return (
    <div className="space-y-2 rounded-lg border p-3">
      <div className="flex flex-wrap items-center gap-2">
        <div className="min-w-48 flex-1">
          <p className="font-medium wrap-anywhere">{model}</p>
          <p className="text-xs text-tertiary tabular-nums">
            {isPartial && `${formatBytes(receivedBytes)} / `}
            {formatBytes(totalBytes)}
          </p>
        </div>
        {isPartial && <Button onClick={removeModel}>{t("embeddings.cancel")}</Button>}
        {state === "absent" && (
          <Button
            variant="primary"
            icon={Download}
            onClick={() => action.run(() => sendCommand({ type: "embeddings.download" }))}
          >
            {t(isPartial ? "embeddings.resume" : "embeddings.download")}
          </Button>
        )}
        {state === "complete" && (
          <ConfirmButton icon={Trash2} confirmText={t("settings.confirmRemove")} onConfirm={removeModel}>
            {t("embeddings.remove")}
          </ConfirmButton>
        )}
      </div>
      {isPartial && (
        <progress
          aria-label={t("embeddings.progress")}
          max={totalBytes}
          value={receivedBytes}
          className="block h-1.5 w-full appearance-none overflow-hidden rounded-full bg-muted [&::-moz-progress-bar]:bg-accent [&::-webkit-progress-bar]:bg-muted [&::-webkit-progress-value]:bg-accent"
        />
      )}
      <Notice>{action.error ?? (error && translateError(error))}</Notice>
    </div>
  );
}

function DirectoryForm({ savedDirectory }: { savedDirectory: string }): ReactNode {
  const { t } = useTranslation();
  const [directory, setDirectory] = useState(savedDirectory);
  const { busy, error, run } = useAction();

  function handleSubmit(event: FormEvent): void {
    event.preventDefault();
    void run(() => sendCommand({ type: "embeddings.setDirectory", directory: directory.trim() || null }));
  }

  return (
    <form onSubmit={handleSubmit} className="space-y-1.5">
      <Field label={t("embeddings.directory")} value={directory} onChange={({ target }) => setDirectory(target.value)}>
        <Button type="submit" busy={busy}>
          {t("save")}
        </Button>
      </Field>
      <p className="text-xs text-tertiary">{t("embeddings.directoryHint")}</p>
      <Notice>{error}</Notice>
    </form>
  );
}

/** The tab of Settings that selects the embeddings model for code search. */
export function EmbeddingsForm(): ReactNode {
  const { t } = useTranslation();
  const { result, error } = useSubscription({ type: "embeddings.status" });
  if (!result) return <LoadingState error={error} />;
  const { configured, download } = result;
  if (configured && "model" in configured)
    return <Notice tone="info">{t("embeddings.usesServer", { model: configured.model })}</Notice>;
  const directory = configured?.directory ?? "";
  const activeModel = directory || (download.state === "complete" && download.model);
  return (
    <div className="space-y-4">
      <p className="text-secondary">{t("embeddings.description")}</p>
      {result.error ? (
        <Notice>{translateError(result.error)}</Notice>
      ) : (
        <Notice tone={activeModel ? "success" : "info"}>
          {activeModel ? t("embeddings.enabled", { model: activeModel }) : t("embeddings.disabled")}
        </Notice>
      )}
      <DownloadCard {...download} />
      <DirectoryForm key={directory} savedDirectory={directory} />
    </div>
  );
}
