// A server on the official SDK, for tests. Run as a program, it speaks only the current protocol, over stdio.
import { acceptedContent, inputRequired, McpServer, ResourceTemplate } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

const createTextResult = (text: string) => ({ content: [{ type: "text" as const, text }] });
const annotations = { readOnlyHint: true };

export function createTrackerServer(extraToolNames: string[] = []): McpServer {
  const server = new McpServer({ name: "tracker", version: "1" });
  for (const name of ["get_ticket", ...extraToolNames])
    server.registerTool(name, { annotations }, () => createTextResult("status: open"));
  server.registerTool("chart", { annotations }, () => ({
    content: ["AAAA", "BBBB"].map((data) => ({ type: "image", mimeType: "image/png", data })),
  }));
  server.registerTool(
    "assign",
    { annotations, inputSchema: z.object({ ticket: z.string() }) },
    ({ ticket }, { mcpReq }) => {
      if (mcpReq.inputResponses)
        return createTextResult(JSON.stringify(acceptedContent(mcpReq.inputResponses, "form") ?? "declined"));
      const requestedSchema = z.object({
        days: z.int().min(1).describe("The estimate"),
        team: z.enum(["web", "api"]).optional(),
      });
      return inputRequired({
        inputRequests: { form: inputRequired.elicit({ message: `Assign ${ticket}`, requestedSchema }) },
      });
    },
  );
  server.registerResource("Roadmap", "docs://roadmap", {}, ({ href: uri }) => ({
    contents: [{ uri, text: "Ship in May." }],
  }));
  server.registerResource(
    "Ticket",
    new ResourceTemplate("tickets://{id}", { list: undefined }),
    {},
    ({ href: uri }, { id }) => ({
      contents: [{ uri, text: `Ticket ${id} is open.` }],
    }),
  );
  server.registerPrompt(
    "triage",
    { description: "Triage a ticket", argsSchema: z.object({ id: z.string(), note: z.string().optional() }) },
    ({ id, note }) => ({ messages: [{ role: "user", content: { type: "text", text: `Triage ${id}: ${note}` } }] }),
  );
  return server;
}

if (import.meta.main) serveStdio(() => createTrackerServer(), { legacy: "reject" });
