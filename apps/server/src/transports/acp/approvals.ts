// Asks the editor's user for an approval, for answers, or whether to carry out a plan.
import type {
  AgentContext,
  PermissionOption,
  RequestPermissionRequest,
  ToolCallUpdate,
} from "@agentclientprotocol/sdk";
import {
  type CommandOf,
  escapeInvisibleCharacters,
  formatCodeBlock,
  type GitApprovalReason,
  getGrantsForRequest,
  type PermissionRequest,
  parseCallInput,
  type QuestionsRequest,
  type Task,
  type ToolCall,
} from "@glassbox/protocol";
import { describeCall, toDiffContent, toTextContent } from "./tool-calls.ts";

type ToolPermissionRequest = Exclude<PermissionRequest, QuestionsRequest>;

/** "stop" means that the user cancelled the turn, or will answer in a new message. */
export type Answer = Pick<CommandOf<"chat.answer">, "verdict" | "replies"> | "stop";

export interface Editor {
  client: AgentContext;
  sessionId: string;
  /** The workspace's absolute path. */
  root: string;
  supportsForms: boolean;
  /** Aborts when the request is answered elsewhere. */
  signal: AbortSignal;
}

const GIT_REASONS: Record<GitApprovalReason, string> = {
  change: "changes the repository",
  discards: "can discard work",
  rewrites: "can rewrite history",
  config: "changes configuration that also affects your own git commands",
  unknown: "cannot be verified as safe",
  hooks: "runs hooks that changed during the chat",
  beyond: "can change files outside the workspace",
  transfer: "uses your credentials",
};

/** Returns the selected option's id, or undefined if the user cancelled. */
async function selectOption(
  { client, sessionId, signal }: Editor,
  toolCall: ToolCallUpdate,
  options: PermissionOption[],
): Promise<string | undefined> {
  const params: RequestPermissionRequest = { sessionId, toolCall, options };
  const { outcome } = await client.request("session/request_permission", params, { cancellationSignal: signal });
  return outcome.outcome === "selected" ? outcome.optionId : undefined;
}

/** Returns what the request allows beyond a step in the sandbox. */
function describeRisk(request: ToolPermissionRequest): string | undefined {
  switch (request.kind) {
    case "host":
      return `Connects to ${request.name}${request.local ? ", on this machine or its local network" : ""}`;
    case "outside":
      return "Runs outside the sandbox, with your files, credentials and network";
    case "extension":
      return `Runs in the MCP server ${request.server}, and cannot be undone`;
    case "git":
      return `This git command ${request.why.map((reason) => GIT_REASONS[reason]).join(", and ")}`;
    case "command":
      return request.isHook ? "Runs a hook of the workspace, for the rest of this chat" : undefined;
    default:
      return undefined;
  }
}

async function requestApproval(
  editor: Editor,
  request: ToolPermissionRequest,
  toolCallId: string,
  call: ToolCall,
): Promise<Answer> {
  const step = describeCall(toolCallId, call, editor.root);
  const { command, cwd } = parseCallInput(call);
  const subject = [
    ("program" in request && request.program) || (command ?? call.arguments),
    ...(cwd ? [`in ${cwd}`] : []),
    ...(request.kind === "git" ? request.facts : []),
  ].join("\n");
  const diffs = request.kind === "change" ? toDiffContent(request.files, editor.root) : [];
  const content = diffs.length ? diffs : [toTextContent(formatCodeBlock(escapeInvisibleCharacters(subject)))];
  const hookNote = "hookReason" in request && request.hookReason && `A hook asks (${request.hookReason})`;
  const title = escapeInvisibleCharacters([hookNote, describeRisk(request), step.title].filter(Boolean).join(": "));
  const grants = escapeInvisibleCharacters(
    getGrantsForRequest(request)
      .map(({ value }) => value)
      .join(", "),
  );
  const always = {
    optionId: "always",
    name: `Always allow ${grants} in this workspace`,
    kind: "allow_always",
  } as const;
  const optionId = await selectOption(editor, { ...step, status: undefined, title, content }, [
    { optionId: "once", name: "Approve", kind: "allow_once" },
    ...(grants ? [always] : []),
    { optionId: "deny", name: "Deny", kind: "reject_once" },
  ]);
  if (!optionId) return "stop";
  return { verdict: optionId === "once" || optionId === "always" ? optionId : "deny" };
}

function formatIntroduction({ elicitation }: QuestionsRequest): string {
  if (!elicitation) return "The agent has a question";
  const { server, message, url, error } = elicitation;
  return [`The MCP server ${server} asks: ${message}`, url, error?.message].filter(Boolean).join("\n");
}

async function requestFormReplies(editor: Editor, request: QuestionsRequest, toolCallId: string): Promise<Answer> {
  const { client, sessionId, signal } = editor;
  // A free-text field, since the user may give an answer that is not among the options.
  const fields = request.questions.map(({ question, options }, index) => [
    `answer${index + 1}`,
    { type: "string", title: question, description: options?.join(" / ") },
  ]);
  const requestedSchema = { type: "object", properties: Object.fromEntries(fields) } as const;
  const response = await client.request(
    "elicitation/create",
    { mode: "form", sessionId, toolCallId, message: formatIntroduction(request), requestedSchema },
    { cancellationSignal: signal },
  );
  if (response.action !== "accept") return { verdict: "once", replies: [] };
  const content: Record<string, unknown> = { ...(response.content ?? {}) };
  return { verdict: "once", replies: fields.map(([name]) => String(content[String(name)] ?? "")) };
}

/** Without forms, an editor can only offer choices. */
async function requestOptionReplies(editor: Editor, request: QuestionsRequest, toolCallId: string): Promise<Answer> {
  const questions = request.questions.length ? request.questions : [{ question: "Continue?", options: ["Yes"] }];
  const content = [toTextContent(formatCodeBlock(formatIntroduction(request)))];
  const replies: string[] = [];
  for (const { question, options = [] } of questions) {
    const optionId = await selectOption(editor, { toolCallId, title: question, content }, [
      ...options.map((name, index) => ({ optionId: String(index), name, kind: "allow_once" as const })),
      { optionId: "skip", name: "Skip", kind: "reject_once" },
      { optionId: "stop", name: "Stop, and answer in a message", kind: "reject_once" },
    ]);
    if (!optionId || optionId === "stop") return "stop";
    replies.push(options[Number(optionId)] ?? "");
  }
  return { verdict: "once", replies: replies.some(Boolean) ? replies : [] };
}

export function requestAnswer(
  editor: Editor,
  request: PermissionRequest,
  toolCallId: string,
  call: ToolCall,
): Promise<Answer> {
  if (request.kind !== "questions") return requestApproval(editor, request, toolCallId, call);
  return (editor.supportsForms && request.questions.length ? requestFormReplies : requestOptionReplies)(
    editor,
    request,
    toolCallId,
  );
}

export async function requestPlanApproval(editor: Editor, toolCallId: string, tasks: Task[]): Promise<boolean> {
  const content = [toTextContent(tasks.map(({ title }, index) => `${index + 1}. ${title}`).join("\n"))];
  const optionId = await selectOption(editor, { toolCallId, title: "Carry out this plan?", content }, [
    { optionId: "approve", name: "Approve the plan", kind: "allow_once" },
    { optionId: "reject", name: "Keep planning", kind: "reject_once" },
  ]);
  return optionId === "approve";
}
