// Parses hooks in Claude Code's format. An invalid or unsupported hook is reported, and the others still run.
import { AppError, type ErrorInfo, getErrorMessage, HookEvent, toErrorInfo } from "@glassbox/protocol";
import { tryOrDefault } from "@glassbox/system";
import { z } from "zod";

const DEFAULT_TIMEOUT_SECONDS = 600;
const MAX_TIMEOUT_SECONDS = 86_400;
/** A matcher of only these characters is a list of exact names. Any other is a regular expression. */
const NAME_LIST = /^[\w ,|-]+$/;

export interface HookDefinition {
  /** The file that defines the hook. */
  path: string;
  event: HookEvent;
  /** A regular expression for the name of the tool or, for `SubagentStop`, of the agent. */
  pattern: string;
  /** The hook's `if` field: a tool's name, optionally with a pattern for its command or path in parentheses. */
  condition?: string;
  /** A shell script or, if `args` is set, a program. */
  command: string;
  args?: string[];
  timeoutSeconds: number;
  /** The hook can give feedback, but cannot block or change anything. */
  isAsync?: boolean;
  blocksOnFailure?: boolean;
}

export interface ParsedHooks {
  hooks: HookDefinition[];
  problems: ErrorInfo[];
  /** The value of `disableAllHooks`, if the file sets it. */
  isDisabled?: boolean;
}

function toPattern(matcher: string): string {
  if (matcher === "*") return "";
  if (!NAME_LIST.test(matcher)) return matcher;
  return `^(${matcher.replaceAll(" ", "").replaceAll(",", "|")})$`;
}

const Settings = z.object({ hooks: z.unknown().optional(), disableAllHooks: z.boolean().optional() });

const MatcherGroup = z.object({
  matcher: z
    .string()
    .nullish()
    .transform((matcher) => toPattern(matcher?.trim() ?? ""))
    .refine((pattern) => tryOrDefault(() => Boolean(new RegExp(pattern)), false)),
  hooks: z.array(z.unknown()),
});

const HandlerType = z.object({ type: z.string(), shell: z.string().optional() });

const CommandHandler = z.object({
  command: z.string().trim().min(1).max(40_000),
  args: z.array(z.string()).optional(),
  if: z
    .string()
    .regex(/^[\w-]+(\(.*\))?$/s)
    .optional(),
  timeout: z.number().positive().default(DEFAULT_TIMEOUT_SECONDS),
  async: z.boolean().optional(),
  asyncRewake: z.boolean().optional(),
  onFailure: z.enum(["continue", "block"]).optional(),
});

/** Parses the `hooks` field of the settings file or agent definition at `path`. */
export function parseHooks(path: string, field: unknown): ParsedHooks {
  const hooks: HookDefinition[] = [];
  const problems: ErrorInfo[] = [];
  const addProblem = (error: AppError): void => void problems.push(toErrorInfo(error));

  function parseField<Output>(schema: z.ZodType<Output>, value: unknown, location: string): Output | undefined {
    const { data, error } = schema.safeParse(value);
    if (error)
      addProblem(new AppError("hook_invalid", { field: [location, ...(error.issues[0]?.path ?? [])].join(".") }));
    return data;
  }

  function addHandler(event: HookEvent, pattern: string, value: unknown, location: string): void {
    const { type, shell } = parseField(HandlerType, value, location) ?? {};
    if (type === undefined) return;
    if (type !== "command" || shell === "powershell") {
      addProblem(new AppError("hook_type_unsupported", { event, type: type === "command" ? "powershell" : type }));
      return;
    }
    const handler = parseField(CommandHandler, value, location);
    if (!handler) return;
    hooks.push({
      path,
      event,
      pattern: event === "Stop" ? "" : pattern,
      condition: handler.if,
      command: handler.command,
      args: handler.args,
      timeoutSeconds: Math.min(handler.timeout, MAX_TIMEOUT_SECONDS),
      isAsync: handler.async || handler.asyncRewake,
      blocksOnFailure: handler.onFailure === "block" || undefined,
    });
  }

  function addGroups(event: HookEvent, groups: unknown): void {
    for (const [groupIndex, value] of parseField(z.array(z.unknown()), groups, `hooks.${event}`)?.entries() ?? []) {
      const location = `hooks.${event}.${groupIndex}`;
      const group = parseField(MatcherGroup, value, location);
      if (!group) continue;
      for (const [index, handler] of group.hooks.entries())
        addHandler(event, group.matcher, handler, `${location}.hooks.${index}`);
    }
  }

  const groupsByEvent = parseField(z.record(z.string(), z.unknown()), field ?? {}, "hooks") ?? {};
  for (const [name, groups] of Object.entries(groupsByEvent)) {
    const event = HookEvent.safeParse(name).data;
    if (event) addGroups(event, groups);
    else if (!Array.isArray(groups) || groups.length)
      addProblem(new AppError("hook_event_unsupported", { event: name }));
  }
  return { hooks, problems };
}

export function parseHookSettings(path: string, text: string): ParsedHooks {
  let settings: z.infer<typeof Settings>;
  try {
    settings = Settings.parse(JSON.parse(text));
  } catch (error) {
    // JSON.parse quotes the text around an unexpected token, and a settings file can contain secrets.
    const reason =
      error instanceof z.ZodError ? z.prettifyError(error) : getErrorMessage(error).replace(/, (\.{3})?".*/s, "");
    return { hooks: [], problems: [toErrorInfo(new AppError("hook_settings_invalid", { reason }))] };
  }
  const { hooks, problems } = parseHooks(path, settings.hooks);
  return { hooks, problems, isDisabled: settings.disableAllHooks };
}
