import { splitCodeBlocks, type TimelineItem } from "@glassbox/protocol";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useServerState } from "../connection/state.ts";
import { RewindButtons } from "../restore/restore-buttons.tsx";
import { StoredImage } from "../steps/stored-image.tsx";
import { ScrollArea } from "../ui/scroll-area.tsx";

export function MessageRow({ item }: { item: TimelineItem & { kind: "message" } }): ReactNode {
  const { key, text, actor, imageIds = [], mcpContent = [] } = item;
  const { t } = useTranslation();
  const showsAuthor = useServerState(
    ({ overview }) => overview?.team || (actor.kind === "person" && actor.id !== overview?.me.id),
  );
  const seq = Number(key);
  const isUnread = useServerState(({ view }) => !view.turn && seq > view.lastRequestSeq && seq <= view.seq);
  return (
    <div className="group relative flex flex-col items-end gap-1 pt-3 pb-6">
      {actor.kind === "person" && showsAuthor && (
        <span className="px-1 text-xs font-medium text-secondary">{actor.name}</span>
      )}
      {imageIds.length > 0 && (
        <div className="flex flex-wrap justify-end gap-2 *:rounded-xl *:border [&_img]:max-h-40 [&_img]:p-1.5">
          {imageIds.map((id, index) => (
            <StoredImage key={id} imageId={id} name={t("composer.image", { number: index + 1 })} />
          ))}
        </div>
      )}
      <ScrollArea className="max-h-96 max-w-[88%] overflow-y-auto rounded-2xl bg-muted px-3.5 py-2 text-base/relaxed whitespace-pre-wrap wrap-anywhere">
        {splitCodeBlocks(text).map((part, index) =>
          index % 2 ? (
            // biome-ignore lint/suspicious/noArrayIndexKey: a message's text never changes
            <pre key={index} className="my-1 rounded-lg bg-canvas/60 p-2 font-mono text-xs/5 whitespace-pre-wrap">
              {part}
            </pre>
          ) : index ? (
            part.replace(/^\r?\n/, "")
          ) : (
            part
          ),
        )}
      </ScrollArea>
      {mcpContent.map(({ kind, name, text: content }) => (
        <details key={name} className="max-w-[88%] text-xs text-secondary">
          <summary className="cursor-pointer px-1 py-1 text-right font-mono wrap-anywhere">
            {(kind === "prompt" ? "/" : "@") + name}
          </summary>
          <ScrollArea className="max-h-64 overflow-y-auto rounded-lg border p-3 whitespace-pre-wrap wrap-anywhere">
            {content}
          </ScrollArea>
        </details>
      ))}
      {isUnread && <span className="px-1 text-right text-xs text-warning">{t("drafts.unread")}</span>}
      <div className="absolute right-0 bottom-0 pointer-fine:opacity-0 pointer-fine:group-focus-within:opacity-100 pointer-fine:group-hover:opacity-100">
        <RewindButtons seq={seq} message={item} />
      </div>
    </div>
  );
}
