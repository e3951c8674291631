// Corrects the messages between a transport and the MCP client, where the client has no option for that.
import { AsyncLocalStorage } from "node:async_hooks";
import { INTERNAL_ERROR, type JSONRPCMessage, type RequestId, type Transport } from "@modelcontextprotocol/client";
import { z } from "zod";

/** Keeps the fields that Glassbox uses, and drops an invalid one instead of failing. */
const LenientTool = z.object({
  name: z.string().min(1),
  description: z.string().catch(""),
  inputSchema: z
    .looseObject({
      $schema: z.string().optional().catch(undefined),
      properties: z.record(z.string(), z.unknown()).optional().catch(undefined),
      required: z.array(z.string()).optional().catch(undefined),
    })
    .catch({})
    .transform((schema) => ({ ...schema, type: "object" })),
  annotations: z.object({ readOnlyHint: z.boolean() }).optional().catch(undefined),
});

/** The client rejects a whole list for one tool that deviates from the specification. */
function repairToolList(message: JSONRPCMessage): JSONRPCMessage {
  if (!("result" in message) || !Array.isArray(message.result.tools)) return message;
  const tools = message.result.tools.flatMap((tool) => LenientTool.safeParse(tool).data ?? []);
  return { ...message, result: { ...message.result, tools } };
}

/**
 * Call it once the client is connected to `transport`. Afterwards, a response is handled in the asynchronous context of
 * its request, and a request fails as soon as its response stream has ended for good.
 */
export function installMessageHooks(transport: Transport): void {
  const pendingRequests = new Map<RequestId, { method: string; runInContext(task: () => void): void }>();
  const handleMessage = transport.onmessage;
  const sendMessage = transport.send.bind(transport);

  transport.onmessage = (message, extra) => {
    const id = "method" in message ? undefined : message.id;
    const request = id === undefined ? undefined : pendingRequests.get(id);
    if (id === undefined || !request) return handleMessage?.(message, extra);
    pendingRequests.delete(id);
    request.runInContext(() =>
      handleMessage?.(request.method === "tools/list" ? repairToolList(message) : message, extra),
    );
  };

  transport.send = async (message, options) => {
    if (!("method" in message && "id" in message) || options?.onRequestStreamEnd) return sendMessage(message, options);
    const { id, method } = message;
    function failRequest(): void {
      const error = { code: INTERNAL_ERROR, message: "The response stream ended before the result." };
      if (pendingRequests.has(id)) transport.onmessage?.({ jsonrpc: "2.0", id, error });
    }
    pendingRequests.set(id, { method, runInContext: AsyncLocalStorage.snapshot() });
    await sendMessage(message, { ...options, onRequestStreamEnd: failRequest }).catch((error: unknown) => {
      pendingRequests.delete(id);
      throw error;
    });
  };
}
