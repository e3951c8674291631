import type { CheckoutRef, CommandResults } from "@glassbox/protocol";
import { useCallback, useState } from "react";
import { sendCommand } from "../connection/socket.ts";
import { useSubscription } from "../connection/subscriptions.ts";
import { type AsyncState, useQuery } from "../connection/use-action.ts";
import { usePreferences } from "../shell/preferences.ts";

type TreeListing = CommandResults["files.tree"];

export interface FileTreeState extends AsyncState<TreeListing> {
  /** Changes whenever a file does. */
  revision: unknown;
  includeIgnored: boolean;
  /** Starts or stops loading the entries of the directory `prefix`. */
  onToggle(prefix: string, isOpen: boolean): void;
}

/** Loads the entries of the root and of the open directories, and keeps them current. */
export function useFileTree(checkout: CheckoutRef): FileTreeState {
  const includeIgnored = usePreferences((preferences) => preferences.showIgnoredFiles ?? false);
  const [openDirectories, setOpenDirectories] = useState<string[]>([]);
  const { result: revision } = useSubscription({ type: "files.revision", ...checkout });
  // The first `revision` starts a second request, for which the page need not wait.
  const [firstListing, setFirstListing] = useState<TreeListing>();
  const state = useQuery(
    useCallback(async () => {
      try {
        const listing = await sendCommand({ type: "files.tree", ...checkout, includeIgnored, openDirectories });
        setFirstListing((earlier) => earlier ?? listing);
        return listing;
      } catch (error) {
        // An outdated listing would be displayed in place of the error.
        setFirstListing(undefined);
        throw error;
      }
    }, [checkout, includeIgnored, openDirectories]),
    revision,
  );
  const onToggle = useCallback((prefix: string, isOpen: boolean) => {
    setOpenDirectories((prefixes) => (isOpen ? [...prefixes, prefix] : prefixes.filter((other) => other !== prefix)));
  }, []);
  return { ...state, result: state.result ?? firstListing, revision, includeIgnored, onToggle };
}
