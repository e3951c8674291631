// An installed language server is lost with its machine. The host records each one that a user has installed for a
// workspace's isolated checkouts, and installs it again on a machine that needs it.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { InstallableServerName } from "@glassbox/protocol";
import type { LanguageServerOptions, RpcParams } from "@glassbox/runner-protocol";
import { raceSignal } from "race-signal";
import type { SandboxLanguageServers } from "../language-servers.ts";

type FileQuery = RpcParams["findLanguageServer"];

/** `recordDirectory` has an empty file for each installed server. */
export function withServerRestore(servers: SandboxLanguageServers, recordDirectory: string): SandboxLanguageServers {
  const { client } = servers;
  /** A missing server is reported for the rest of an author's turn, also once it is installed. */
  const lastAuthorIds = new Map<InstallableServerName, string>();
  const listRecorded = (): InstallableServerName[] =>
    InstallableServerName.options.filter((name) => existsSync(join(recordDirectory, name)));
  const findRecorded = (name: string | undefined): InstallableServerName | undefined =>
    name ? listRecorded().find((recordedName) => recordedName === name) : undefined;

  async function restoreServer({ path, servers: settings }: FileQuery): Promise<void> {
    if (!listRecorded().length) return;
    const status = await client.findLanguageServer({ path, servers: settings });
    const name = !status?.isInstalled && findRecorded(status?.name);
    if (name) await servers.install(name);
  }

  const restoreBefore =
    <Params extends FileQuery, Result>(query: (params: Params, options?: LanguageServerOptions) => Promise<Result>) =>
    async (params: Params, options?: LanguageServerOptions): Promise<Result> => {
      await raceSignal(restoreServer(params), options?.signal);
      return query(params, options);
    };

  return {
    ...servers,
    listInstalled: listRecorded,

    async install(name) {
      await servers.install(name);
      mkdirSync(recordDirectory, { recursive: true });
      writeFileSync(join(recordDirectory, name), "");
    },

    client: {
      warmTypeServer: restoreBefore(client.warmTypeServer),
      getDocumentDiagnostics: restoreBefore(client.getDocumentDiagnostics),
      findDefinitions: restoreBefore(client.findDefinitions),
      findReferences: restoreBefore(client.findReferences),
      renameSymbol: restoreBefore(client.renameSymbol),

      async findLanguageServer(params, options) {
        const status = await client.findLanguageServer(params, options);
        return status && findRecorded(status.name) ? { ...status, isInstalled: true } : status;
      },

      async getDiagnostics(params, options) {
        const result = await client.getDiagnostics(params, options);
        const name = findRecorded(result.missingServer);
        if (!name) return result;
        // An edit does not wait for the install. If that fails, the next query of the editor reports why.
        if (lastAuthorIds.get(name) !== params.authorId) servers.install(name).catch(() => {});
        lastAuthorIds.set(name, params.authorId);
        return { ...result, missingServer: undefined };
      },
    },
  };
}
