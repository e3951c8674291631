// Runs a real OpenID Connect provider, whose one account is ada@example.com.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { REPOSITORY_ROOT, type TestEnv } from "./test-env.ts";

/** The servers that `testEnv` starts afterwards use the provider. */
export async function startOidcProvider({ env }: TestEnv): Promise<Disposable> {
  const provider = spawn(process.execPath, [`${REPOSITORY_ROOT}apps/server/src/auth/oidc/provider.fixture.ts`], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const { issuer, clientId, clientSecret } = JSON.parse((await once(createInterface(provider.stdout), "line"))[0]);
  env.GLASSBOX_OIDC_ISSUER = issuer;
  env.GLASSBOX_OIDC_CLIENT_ID = clientId;
  env.GLASSBOX_OIDC_CLIENT_SECRET = clientSecret;
  return provider;
}
