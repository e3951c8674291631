import type { CheckoutRef, FileScope } from "@glassbox/protocol";
import { useCallback } from "react";
import { sendCommand } from "../connection/socket.ts";
import { useQuery } from "../connection/use-action.ts";

/**
 * Finds the paths that match `query`, unless it is undefined. While `busy`, `paths` has those of the previous result that
 * contain `query`, so that the list does not flicker.
 */
export function useFileSearch(
  { workspaceId, chatId }: CheckoutRef,
  query: string | undefined,
  scope: FileScope,
  limit: number,
  revision?: unknown,
): { busy: boolean; paths: string[] } {
  const { result, error } = useQuery(
    useCallback(
      async () => ({
        query,
        paths:
          query === undefined
            ? []
            : await sendCommand({ type: "files.find", workspaceId, chatId, query, scope, limit }),
      }),
      [workspaceId, chatId, query, scope, limit],
    ),
    revision,
  );
  if (query === undefined || error) return { busy: false, paths: [] };
  if (result?.query === query) return { busy: false, paths: result.paths };
  return { busy: true, paths: result?.paths.filter((path) => path.toLowerCase().includes(query.toLowerCase())) ?? [] };
}
