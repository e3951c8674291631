import type { CheckoutRef, EditorDiagnostic } from "@glassbox/protocol";
import { useEffect, useState } from "react";
import { sendCommand } from "../connection/socket.ts";
import { type AsyncState, useAction } from "../connection/use-action.ts";

const TYPING_DELAY_MS = 300;

/** The positions of `items` refer to `content`. */
export interface DocumentDiagnostics {
  content: string;
  items: EditorDiagnostic[];
}

/** Checks `content` after each pause in typing and each change of `revision`, with one request at a time. */
export function useDiagnostics(
  checkout: CheckoutRef,
  path: string,
  content: string | undefined,
  revision: unknown,
): AsyncState<DocumentDiagnostics> {
  const { run, busy, result, error } = useAction<DocumentDiagnostics>();
  const [requested, setRequested] = useState<{ content: string; revision: unknown }>();
  const isCurrent = requested?.content === content && requested?.revision === revision;
  const delayMs = requested ? TYPING_DELAY_MS : 0;

  useEffect(() => {
    if (content === undefined || isCurrent || busy) return;
    const timer = setTimeout(() => {
      setRequested({ content, revision });
      void run(async () => ({
        content,
        items: await sendCommand({ type: "languageServers.diagnostics", ...checkout, path, content }),
      }));
    }, delayMs);
    return () => clearTimeout(timer);
  }, [checkout, path, content, revision, isCurrent, busy, delayMs, run]);

  return { busy, result, error };
}
