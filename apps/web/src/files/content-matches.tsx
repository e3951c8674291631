import type { CheckoutRef } from "@glassbox/protocol";
import { type ReactNode, useCallback, useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { sendCommand } from "../connection/socket.ts";
import { useQuery } from "../connection/use-action.ts";
import { TextSearchResults } from "../steps/text-search-results.tsx";
import { LoadingState } from "../ui/notice.tsx";

/** Each search reads every file, so it starts only once typing has paused. */
const DEBOUNCE_MS = 150;

interface ContentMatchesProps {
  checkout: CheckoutRef;
  query: string;
  includeIgnored: boolean;
  revision: unknown;
}

export function ContentMatches({ checkout, query, includeIgnored, revision }: ContentMatchesProps): ReactNode {
  const { t } = useTranslation();
  const [text, setText] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setText(query), DEBOUNCE_MS);
    return () => clearTimeout(timer);
  }, [query]);
  const searchFiles = useCallback(
    async () => (text ? sendCommand({ type: "files.search", ...checkout, text, includeIgnored }) : undefined),
    [checkout, text, includeIgnored],
  );
  const { result, error, busy } = useQuery(searchFiles, revision);
  return (
    <section aria-label={t("files.contentMatches")} aria-busy={busy || text !== query}>
      <h2 className="px-3.5 py-2 text-xs font-medium text-tertiary">{t("files.contentMatches")}</h2>
      {result ? <TextSearchResults files={result.files} isTruncated={result.more} /> : <LoadingState error={error} />}
    </section>
  );
}
