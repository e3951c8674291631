// The client that the official conformance suite runs: Glassbox's own connection, with a user who signs in and accepts
// the defaults of every form. The suite passes its server's URL, and the scenario in two variables.
import { join } from "node:path";
import { openStore } from "@glassbox/store";
import { createTempDirectory } from "@glassbox/testing";
import { z } from "zod";
import { createMcpRegistry } from "./registry.ts";
import { createMcpSettings } from "./server-settings.ts";

const MAX_SIGN_IN_COUNT = 3;
const SERVER = { name: "suite" };

const context = z
  .object({
    client_id: z.string(),
    client_secret: z.string(),
    toolCalls: z.array(z.object({ name: z.string(), arguments: z.record(z.string(), z.unknown()) })),
  })
  .partial()
  .parse(JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? "{}"));

using home = createTempDirectory();
await using store = await openStore(join(home.root, "glassbox.db"));
await using registry = createMcpRegistry({
  home: home.root,
  store,
  openSandbox: () => Promise.reject(new Error("The conformance client has no workspace.")),
  logError: console.error,
});
const settings = createMcpSettings(home.root, registry);
let signInCount = 0;

/** Runs `action`, and again after each sign-in that the server asks for. */
async function runWithSignIn(action: () => Promise<unknown>): Promise<void> {
  for (;;) {
    const connection = (await registry.getConnections()).get(SERVER.name);
    await connection?.settled;
    if (connection?.getStatus().state === "ready") await action();
    const [{ signIn, error } = {}] = (await registry.listServers()).servers;
    if (error) console.error(error.message);
    if (signIn !== "required" || ++signInCount > MAX_SIGN_IN_COUNT) return;
    const { url } = await settings.startSignIn({ type: "mcp.signIn", ...SERVER, origin: "http://localhost:3000" });
    const callbackUrl = (await fetch(url, { redirect: "manual" })).headers.get("location") ?? "";
    await settings.finishSignIn({ type: "mcp.finishSignIn", callbackUrl });
  }
}

async function callTools(): Promise<void> {
  const tools = await registry.getTools();
  const calls =
    context.toolCalls?.map(({ name, arguments: input }) => ({ name: `${SERVER.name}__${name}`, input })) ??
    tools.map(({ name }) => ({ name, input: name.endsWith("add_numbers") ? { a: 2, b: 3 } : {} }));
  for (const { name, input } of calls) {
    const tool = tools.find((candidate) => candidate.name === name);
    const result = await tool?.call(input, undefined, async ({ questions }) => [
      ...questions.map(({ question, options = [] }) => (question.includes("default: ") ? "" : (options[0] ?? ""))),
      "",
    ]);
    console.log(name, result?.text);
  }
  const connection = (await registry.getConnections()).get(SERVER.name);
  await connection
    ?.sendRequest(async (client) => {
      for (const { uri } of (await client.listResources()).resources) await client.readResource({ uri });
      for (const { name } of connection.listPrompts()) await client.getPrompt({ name });
    })
    .catch(console.error);
}

const oauth = {
  clientId: context.client_id,
  clientSecret: context.client_secret,
  // The suite compares this identifier, and nothing fetches it.
  clientMetadataUrl: "https://conformance-test.local/client-metadata.json",
};
await settings.saveServer({ type: "mcp.save", ...SERVER, config: { url: process.argv.at(-1) ?? "", oauth } });
await runWithSignIn(callTools).catch(console.error);
