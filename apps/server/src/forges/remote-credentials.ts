// Lets every push, fetch and pull use the token that is saved for its remote's server. They all run outside the sandbox.
import { AppError, stripTerminalCodes } from "@glassbox/protocol";
import type { Sandbox } from "@glassbox/sandbox";
import type { ForgeAccounts } from "./accounts.ts";
import { getRemoteUrl } from "./local-branch.ts";

/** Git translates the prefix `fatal: `, but not this message. */
const MISSING_CREDENTIALS_ERROR = /could not read (Username|Password) for 'https?:/;

/** Returns `sandbox` with a client that retries with the saved token if git has no credentials for the remote. */
export function withForgeCredentials(sandbox: Sandbox, accounts: Pick<ForgeAccounts, "findByRemoteUrl">): Sandbox {
  const { client } = sandbox;
  return {
    ...sandbox,
    client: {
      ...client,
      async runRemoteOperation(operation, options) {
        const result = await client.runRemoteOperation(operation, options);
        const output = stripTerminalCodes(result.head + result.tail);
        if (result.exitCode === 0 || !MISSING_CREDENTIALS_ERROR.test(output)) return result;
        const remoteUrl = getRemoteUrl(await client.describeRemoteOperation(operation));
        const credential = await accounts.findByRemoteUrl(remoteUrl);
        if (!credential) throw new AppError("git_credentials_missing", { url: remoteUrl });
        return client.runRemoteOperation({ ...operation, credential }, options);
      },
    },
  };
}
