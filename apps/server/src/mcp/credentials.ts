// The OAuth credentials of remote servers. They are stored with the settings, which no sandbox can read.
import { hash } from "node:crypto";
import type { HttpServerConfig } from "@glassbox/protocol";
import type { Store } from "@glassbox/store";
import type { StoredOAuthClientInformation, StoredOAuthTokens } from "@modelcontextprotocol/client";

interface Credentials {
  client?: StoredOAuthClientInformation;
  /** The URL for which `client` is registered. */
  redirectUrl?: string;
  tokens?: StoredOAuthTokens;
}

export interface CredentialStore {
  read(): Promise<Credentials>;
  update(changes: Credentials): Promise<void>;
  clear(): Promise<void>;
}

/** The credentials are bound to the URL and the OAuth client, so that a changed entry sends no token elsewhere. */
export function openCredentialStore(
  settings: Store["settings"],
  serverId: string,
  { url, oauth }: HttpServerConfig,
): CredentialStore {
  const key = `mcpCredentials:${hash("sha256", JSON.stringify([serverId, url, oauth ?? {}]))}` as const;
  const read = async (): Promise<Credentials> => (await settings.get(key)) ?? {};
  return {
    read,
    update: async (changes) => settings.set(key, { ...(await read()), ...changes }),
    clear: () => settings.set(key, {}),
  };
}
