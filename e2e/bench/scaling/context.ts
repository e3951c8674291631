// What a project configures: secrets, rules, skills, commands, hooks, ignore files and MCP servers.
import assert from "node:assert/strict";
import { hash } from "node:crypto";
import { json } from "node:stream/consumers";
import { mockCommand, mockToolCall } from "@glassbox/testing";
import { getComposer } from "../../support/fixtures.ts";
import { createRange } from "../../support/range.ts";
import type { TestEnv } from "../../support/test-env.ts";
import { generateSource } from "../sample-project.ts";
import { type Feature, generateFiles, generateLines } from "./session.ts";

const generateSecret = (seed: number | string): string => hash("sha1", String(seed), "base64url");

async function startMcpServer(testEnv: TestEnv, toolCount: number): Promise<string> {
  const tools = createRange(toolCount).map((index) => ({
    name: `lookup${index}`,
    description: `Returns the open orders of region${index}, with their prices and delivery dates.`,
    inputSchema: { type: "object", properties: { customer: { type: "string" }, limit: { type: "integer" } } },
    annotations: { readOnlyHint: true },
  }));
  const results: Record<string, object> = {
    initialize: { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo: { name: "a", version: "1" } },
    "tools/list": { tools },
    "tools/call": { content: [{ type: "text", text: "No open orders." }] },
  };
  const { url } = await testEnv.startHttpServer(async (request, response) => {
    if (request.method !== "POST") return response.writeHead(405).end();
    const { id, method } = (await json(request)) as { id?: number; method: string };
    if (id === undefined) return response.writeHead(202).end();
    const outcome = results[method] ? { result: results[method] } : { error: { code: -32601, message: "Not found" } };
    return response
      .setHeader("content-type", "application/json")
      .end(JSON.stringify({ jsonrpc: "2.0", id, ...outcome }));
  });
  return url;
}

export const CONTEXT_FEATURES: Record<string, Feature> = {
  secrets: {
    usualSize: 50,
    unit: "secrets, and 200 lines of output for each",
    prepare: ({ workspace }, size) =>
      workspace.writeFiles({
        ".env": generateLines(size, (index) => `SERVICE_${index}_KEY=${generateSecret(index)}`),
        "run.log": generateLines(size * 200, (index) => `request ${index} used ${generateSecret(index % (size * 2))}`),
      }),
    run: (session) =>
      session.measureTurns("Mask a file and output", () => ({
        script: [mockToolCall("read_file", { path: "run.log" }), mockCommand("cat run.log")],
        expected: /request 0 used \[secret:SERVICE_0_KEY\]/,
      })),
  },

  "typed-secrets": {
    usualSize: 100,
    unit: "pasted lines, a tenth of them secrets",
    run: (session, size) =>
      session.measureTurns("Mask a message", (interfaceName) => ({
        text: generateLines(size, (index) =>
          index % 10
            ? `const limit${index} = readSetting("limit");`
            : `KEY_${index}_TOKEN=${generateSecret(interfaceName + index)}`,
        ),
        expected: /KEY_10_TOKEN=\[secret:/,
      })),
  },

  rules: {
    usualSize: 30,
    unit: "each of rules, skills and commands",
    prepare: ({ workspace }, size) =>
      workspace.writeFiles({
        "src/f0.ts": generateSource(0),
        ...generateFiles(size, (index) => [
          `.cursor/rules/r${index}.mdc`,
          `---\nglobs: src/f${index}.*\n---\nRule ${index}.`,
        ]),
        ...generateFiles(size, (index) => [`.claude/commands/c${index}.md`, `Command ${index}: $ARGUMENTS`]),
        ...generateFiles(size, (index) => [
          `.agents/skills/s${index}/SKILL.md`,
          `---\nname: s${index}\ndescription: Use for task ${index}.\n---\n${generateSource(index)}`,
        ]),
      }),
    async run(session) {
      const { measure, sendCommand, workspaceId } = session;
      await session.measureTurns("A command and a read", () => ({
        text: "/c1 now",
        script: [mockToolCall("read_file", { path: "src/f0.ts" })],
        expected: /Command 1: now.*Rule 0\./,
      }));
      const skills = await measure("List", "API", () => sendCommand({ type: "skills.list", workspaceId }));
      assert(skills.some(({ name }) => name === "s1"));
      const page = await session.openPage();
      await session.measurePage("List", () => getComposer(page).fill("/s1"), "[role=option]", "task 1");
    },
  },

  hooks: {
    usualSize: 3,
    unit: "hooks",
    prepare({ workspace }, size) {
      const output = (index: number): string =>
        JSON.stringify({ hookSpecificOutput: { hookEventName: "PostToolUse", additionalContext: `Hook ${index}.` } });
      const hooks = createRange(size).map((index) => ({ type: "command", command: `echo '${output(index)}'` }));
      workspace.writeFiles({ ".claude/settings.json": JSON.stringify({ hooks: { PostToolUse: [{ hooks }] } }) });
    },
    run: (session, size) =>
      session.measureTurns("A write", (interfaceName) => ({
        script: [mockToolCall("write_file", { path: `${interfaceName}.txt`, content: "x" })],
        expected: new RegExp(`Hook ${size - 1}\\.`),
      })),
  },

  ignore: {
    usualSize: 50,
    unit: "hidden files and patterns",
    prepare: ({ workspace }, size) =>
      workspace.writeFiles({
        ".glassboxignore": generateLines(size, (index) => `hidden${index}.*`),
        ...generateFiles(size, (index) => [`src/${index % 20}/hidden${index}.txt`, "marker"]),
        ...generateFiles(size, (index) => [`src/${index % 20}/f${index}.txt`, index ? "" : "marker"]),
      }),
    run: (session) =>
      session.measureTurns("A search and a command", () => ({
        script: [
          mockToolCall("search_text", { pattern: "marker" }),
          mockCommand("echo count=$(grep -rs marker src | wc -l)."),
        ],
        expected: /f0\.txt.*count=1\./,
      })),
  },

  mcp: {
    usualSize: 100,
    unit: "tools",
    async prepare(testEnv, size) {
      const mcpServers = { shop: { url: await startMcpServer(testEnv, size) } };
      testEnv.tempDir.writeFiles({ "data/config.json": JSON.stringify({ mcpServers }) });
    },
    async run(session, size) {
      await session.measureTurns("Search and call", () => ({
        script: [
          mockToolCall("search_tools", { query: `region${size - 1}` }),
          mockToolCall(`shop__lookup${size - 1}`, {}),
        ],
        expected: /No open orders/,
      }));
      await session.measure("List", "API", () => session.sendCommand({ type: "mcp.list" }));
    },
  },
};
