// Gives a fixture its accounts at other servers: an identity provider, a forge and an MCP server, all on loopback.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { OIDC_PATH, type OidcAuthorizationRequest } from "@glassbox/protocol";
import { followRedirects } from "@glassbox/testing";
import type { RunCommand } from "../support/command-runner.ts";
import { createGitListener, createHostGit } from "../support/git.ts";
import { REPOSITORY_ROOT, type TestEnv } from "../support/test-env.ts";

/** Runs `apps/server/src/<path>` until `cleanup` is disposed, and returns the first line of its output. */
async function startFixtureServer(path: string, cleanup: DisposableStack): Promise<string> {
  const args = [`${REPOSITORY_ROOT}apps/server/src/${path}`];
  const child = cleanup.use(spawn(process.execPath, args, { stdio: ["ignore", "pipe", "ignore"] }));
  return (await once(createInterface(child.stdout), "line"))[0];
}

/** Starts an identity provider, and sets the variables with which a server admits its account. */
export async function startIdentityProvider({ env }: TestEnv, cleanup: DisposableStack): Promise<void> {
  const settings = JSON.parse(await startFixtureServer("auth/oidc/provider.fixture.ts", cleanup));
  env.GLASSBOX_OIDC_ISSUER = settings.issuer;
  env.GLASSBOX_OIDC_CLIENT_ID = settings.clientId;
  env.GLASSBOX_OIDC_CLIENT_SECRET = settings.clientSecret;
  env.GLASSBOX_OIDC_EDITORS = "@example.com";
}

export async function signInThroughProvider(origin: string): Promise<void> {
  async function postJson(path: string, body: object): Promise<unknown> {
    const headers = { origin, "content-type": "application/json" };
    const response = await fetch(origin + OIDC_PATH + path, { method: "POST", headers, body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`POST ${OIDC_PATH}${path} responded ${response.status}.`);
    return response.json();
  }
  const { url, flowKey } = (await postJson("/start", {})) as OidcAuthorizationRequest;
  await postJson("/finish", { query: (await followRedirects(url, origin)).search, flowKey });
}

/** Starts a forge with one empty repository, saves a token for it, and returns the repository's URL. */
export async function saveForgeAccount(testEnv: TestEnv, runCommand: RunCommand): Promise<string> {
  createHostGit(testEnv, ".")("init", "--bare", "team/project.git");
  const serveGit = createGitListener(testEnv, "password");
  const pull = {
    number: 1,
    html_url: "https://forge.example.com/team/project/pulls/1",
    title: "Add a proposal",
    state: "open",
    head: { ref: "", sha: "" },
    base: { ref: "main" },
  };
  const { url } = await testEnv.startHttpServer((request, response) => {
    if (!request.url?.startsWith("/api/")) return serveGit(request, response);
    const userAndRepository = { login: "owner", id: 1, default_branch: "main" };
    const body = request.method === "POST" ? pull : request.url.includes("/pulls") ? [] : userAndRepository;
    response.setHeader("content-type", "application/json").end(JSON.stringify(body));
  });
  await runCommand({ type: "forges.save", kind: "gitea", url, token: "a-forge-token" });
  return `${url.replace("//", "//user:password@")}team/project.git`;
}

/** The server is disabled afterwards, so that opening the fixture sends nothing to its port. */
export async function signInToMcpServer(
  origin: string,
  runCommand: RunCommand,
  cleanup: DisposableStack,
): Promise<void> {
  const name = "tracker";
  const config = { url: await startFixtureServer("mcp/oauth-servers.fixture.ts", cleanup) };
  await runCommand({ type: "mcp.save", name, config });
  const { url } = await runCommand({ type: "mcp.signIn", name, origin });
  await runCommand({ type: "mcp.finishSignIn", callbackUrl: (await followRedirects(url, origin)).href });
  await runCommand({ type: "mcp.save", name, previousName: name, config: { ...config, disabled: true } });
}
