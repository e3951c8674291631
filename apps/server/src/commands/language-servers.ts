// The commands behind the editor's diagnostics and definitions. A server can run the project's own programs, so these
// queries go to a read-only sandbox.
import type { CheckoutRef, ProjectSettings } from "@glassbox/protocol";
import type { Sandbox } from "@glassbox/sandbox";
import type { CheckoutService } from "../checkouts/checkout-service.ts";
import { installImportedDependencies } from "../checkouts/dependencies/pod-install.ts";
import type { CommandDefinitions } from "./definition.ts";

interface LanguageServersCommandsDependencies {
  checkouts: Pick<CheckoutService, "openByRef">;
  readSettings(): Promise<ProjectSettings>;
}

interface QueryContext {
  client: Sandbox["client"];
  servers: ProjectSettings["languageServers"];
  hasNetwork: boolean | undefined;
}

/** The language server of these files is one of the project's dependencies. */
const TYPESCRIPT_PATH = /\.([cm]?ts|tsx)$/;

export function createLanguageServersCommands({
  checkouts,
  readSettings,
}: LanguageServersCommandsDependencies): CommandDefinitions<"languageServers"> {
  const openSandbox = async (ref: CheckoutRef): Promise<Sandbox> => (await checkouts.openByRef(ref)).sandbox;
  const readServers = async (): Promise<ProjectSettings["languageServers"]> => (await readSettings()).languageServers;

  async function prepareQuery(ref: CheckoutRef, path: string): Promise<QueryContext> {
    const [{ client }, servers] = await Promise.all([openSandbox(ref), readServers()]);
    await installImportedDependencies(client, path);
    return { client, servers, hasNetwork: (await client.findLanguageServer({ path, servers }))?.needsNetwork };
  }

  return {
    "languageServers.find": {
      role: "editor",
      async handle({ path, ...ref }) {
        const { client } = await openSandbox(ref);
        const server = await client.findLanguageServer({ path, servers: await readServers() });
        if (server || !TYPESCRIPT_PATH.test(path)) return server;
        // The editor then requests diagnostics, which install the dependencies.
        return (await client.remoteDependencies?.listUninstalled({ sourcePath: path, isScriptless: true }))?.length
          ? { name: "typescript", isInstalled: true }
          : null;
      },
    },
    "languageServers.installed": {
      role: "editor",
      handle: async (ref) => (await openSandbox(ref)).languageServers.listInstalled(),
    },
    "languageServers.install": {
      role: "editor",
      idempotency: "memory",
      handle: async ({ name, ...ref }) => (await openSandbox(ref)).languageServers.install(name),
    },
    "languageServers.progress": {
      role: "editor",
      handle: async ({ name, ...ref }) => (await openSandbox(ref)).languageServers.getInstallProgress(name),
    },
    "languageServers.diagnostics": {
      role: "editor",
      async handle({ path, content, ...ref }, { signal }) {
        const { client, servers, hasNetwork } = await prepareQuery(ref, path);
        return client.getDocumentDiagnostics({ path, content, servers }, { signal, isReadOnly: true, hasNetwork });
      },
    },
    "languageServers.definitions": {
      role: "editor",
      async handle({ path, content, position, ...ref }, { signal }) {
        const { client, servers, hasNetwork } = await prepareQuery(ref, path);
        return client.findDefinitions({ path, content, position, servers }, { signal, isReadOnly: true, hasNetwork });
      },
    },
  };
}
