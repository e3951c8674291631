import type { Secret } from "@glassbox/runner-protocol";
import { getGrantedVariables } from "../commands/environment.ts";
import type { SandboxHost } from "../host.ts";
import { getUserEnvironment } from "../host-environment.ts";
import type { SandboxOptions } from "../paths.ts";
import type { RunnerClient } from "./client.ts";

/** Returns the values that a command outside the sandbox could read and print. */
async function getUnsandboxedVariables(host: SandboxHost): Promise<Record<string, string>> {
  const apiKeys = await host.getApiKeys();
  return {
    ...getUserEnvironment(),
    ...Object.fromEntries(apiKeys.map((key, index) => [`MODEL_${index + 1}_TOKEN`, key])),
  };
}

/** Each runner masks its own output, so the returned callback gives a runner the secrets that the others have found. */
export function createSecretSync(
  host: SandboxHost,
  { listGrants, listTypedSecrets }: Pick<SandboxOptions, "listGrants" | "listTypedSecrets">,
): (runner: RunnerClient, replacesScan?: boolean) => Promise<void> {
  let secrets: Secret[] = [];
  return async (runner, replacesScan) => {
    const variables = {
      ...(!runner.backend.isSandboxed && (await getUnsandboxedVariables(host))),
      ...(await getGrantedVariables(listGrants(), host.getRegistries)),
    };
    const typedSecrets = (await listTypedSecrets?.()) ?? [];
    secrets = await runner.invoke("syncSecrets", { secrets: [...secrets, ...typedSecrets], variables, replacesScan });
  };
}
