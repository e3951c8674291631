// The least that an agent written for Node can do in the scenarios: no sandbox, log, checkpoint, validation or library.
// It serves one chat, over the subset of pi's RPC protocol that the benchmark uses. The first argument is the model's
// base URL. A second one selects the tools of durable-tools.ts.
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { type IncomingMessage, request } from "node:http";
import { createInterface } from "node:readline";
import { runTool, TOOL_NAMES, type ToolCall } from "./minimal-tools.ts";

const executeCall = process.argv[3]
  ? (await import("./durable-tools.ts")).startDurableTools()
  : (call: ToolCall): string => runTool(call, writeFileSync);

const tools = TOOL_NAMES.map((name) => ({ type: "function", function: { name } }));
const messages: object[] = [];

const sendEvent = (event: object): boolean => process.stdout.write(`${JSON.stringify(event)}\n`);

/** Appends the model's response to `messages`, and returns its tool call. */
async function requestResponse(): Promise<ToolCall | undefined> {
  const body = JSON.stringify({ model: "m", stream: true, tools, messages });
  const outgoing = request(`${process.argv[2]}/chat/completions`, { method: "POST" }).end(body);
  const [input] = (await once(outgoing, "response")) as [IncomingMessage];
  let content = "";
  let call: ToolCall | undefined;
  const lines = createInterface({ input }).on("line", (line) => {
    const delta = line.startsWith("data: {") && JSON.parse(line.slice("data: ".length)).choices[0]?.delta;
    if (delta?.content) sendEvent({ assistantMessageEvent: { type: "text_delta", delta: delta.content } });
    content += delta?.content ?? "";
    const fragment: ToolCall | undefined = delta?.tool_calls?.[0];
    if (call && fragment) call.function.arguments += fragment.function.arguments;
    else if (fragment) call = { ...fragment, function: { name: fragment.function.name, arguments: "" } };
  });
  await once(lines, "close");
  messages.push({ role: "assistant", content, tool_calls: call && [call] });
  return call;
}

for await (const line of createInterface({ input: process.stdin })) {
  const { message } = JSON.parse(line);
  if (message) {
    messages.push({ role: "user", content: message });
    for (let call = await requestResponse(); call; call = await requestResponse()) {
      const content = await executeCall(call);
      messages.push({ role: "tool", tool_call_id: call.id, content });
    }
  }
  sendEvent({ type: "agent_settled" });
}
