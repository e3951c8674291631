// Loads the repository map, environment, rules, skills and mentioned files that the model has not been given.
import {
  type ContextItem,
  findInvokedSkill,
  parseSkillArguments,
  parseSkillName,
  type StepDetails,
  type StoredEvent,
} from "@glassbox/protocol";
import { CONTEXT_SOURCES, MAX_RULES_LENGTH, type RpcResult, type SandboxClient } from "@glassbox/runner-protocol";
import { raceSignal } from "race-signal";
import type { ChatState } from "../state/chat-state.ts";
import { getContextItemKey, isMessageItem, isPromptItem } from "../state/context-items.ts";
import type { TurnLog } from "../turn-log.ts";
import type { ErrorReporter } from "../turn-result.ts";
import { formatEnvironment } from "./environment.ts";
import { loadMentionedFiles } from "./mentions.ts";
import { expandSkill } from "./skill-arguments.ts";
import { listSkills } from "./skills.ts";

/** An unresponsive sandbox must not block the request in which the model could report it. */
const LOAD_TIMEOUT_MS = 10_000;
const TIMEOUT_MESSAGE = `Loading the project context took more than ${LOAD_TIMEOUT_MS} ms.`;
const MAX_ITEM_LENGTHS = { environment: 4000, map: 4000, rules: MAX_RULES_LENGTH, skills: 24_000, skill: 60_000 };
const MAX_PROCESS_TITLE_LENGTH = 100;

interface ProjectContextDependencies {
  workspace: SandboxClient;
  log: TurnLog;
  getState(): ChatState;
  /** Counts the other chats that have a running turn in the same checkout. */
  countOtherTurns(): number;
  signal: AbortSignal;
  reportError: ErrorReporter;
}

function createItem(kind: keyof typeof MAX_ITEM_LENGTHS, name: string, text: string): ContextItem {
  const notice = text.length > MAX_ITEM_LENGTHS[kind] ? "\n[The rest is omitted because of its length.]" : "";
  return { kind, name, text: (text.slice(0, MAX_ITEM_LENGTHS[kind]) + notice).toWellFormed() };
}

function isRulesFile(path: string): boolean {
  return CONTEXT_SOURCES.some((source) => source.kind === "rules" && `/${path}/`.includes(`/${source.path}/`));
}

async function loadRepositoryMap(workspace: SandboxClient): Promise<ContextItem[]> {
  const [map, processes] = await Promise.all([workspace.buildRepositoryMap({}), workspace.listProcesses()]);
  const processLines = processes.map(({ id, title, ports }) => {
    const portList = ports.length ? `, on port ${ports.join(", ")}` : "";
    return `Running as process ${id}: ${title.slice(0, MAX_PROCESS_TITLE_LENGTH)}${portList}`;
  });
  return map ? [createItem("map", "", [...processLines, map].join("\n"))] : [];
}

/** The heading of an AGENTS.md already names its directory. */
function createRulesItem({ path, text, scope }: RpcResult<"findRules">["rules"][number]): ContextItem {
  return createItem("rules", path, scope && path !== `${scope}AGENTS.md` ? `(Only for ${scope})\n${text}` : text);
}

/** Loads the list of skills that the model may choose from, and the body of each skill that `messages` invoke. */
async function loadSkills(workspace: SandboxClient, messages: string[]): Promise<ContextItem[]> {
  const invocations = messages.flatMap((text) => {
    const name = parseSkillName(text);
    return name ? { name, text } : [];
  });
  const skills = await listSkills(
    workspace,
    invocations.map(({ name }) => name),
  );
  const listedSkills = skills.filter(({ isUserOnly }) => !isUserOnly);
  const maxLineLength = Math.floor(MAX_ITEM_LENGTHS.skills / listedSkills.length) - 1;
  const lines = listedSkills.map(({ path, description }) => `- ${path}: ${description}`.slice(0, maxLineLength));
  const invokedItems = invocations.flatMap(({ name, text }) => {
    const skill = findInvokedSkill(skills, name);
    return skill ? createItem("skill", skill.name, expandSkill(skill, parseSkillArguments(text))) : [];
  });
  return [createItem("skills", "", lines.join("\n")), ...invokedItems];
}

function getDetailPaths(details?: StepDetails): string[] {
  if (details?.kind === "page") return [details.path];
  return details?.kind === "changes" || details?.kind === "scaffold" ? details.files.map(({ path }) => path) : [];
}

/** Returns the files that a successful step read or changed, and `DIRECTORY/.` for the directory that it ran in. */
function getVisitedPaths(event: StoredEvent, { modelCalls }: ChatState): string[] {
  if (event.type !== "tool.finished" || event.outcome !== "done") return [];
  const { cwd = ".", command } = JSON.parse(modelCalls.get(event.callId)?.arguments ?? "{}");
  const cdTarget = String(command).match(/^\s*cd +["']?([^\s"';&|]+)/)?.[1] ?? ".";
  return [...getDetailPaths(event.details), ...(event.changed?.paths ?? []), `${cwd}/${cdTarget}/.`];
}

/** Returns the messages in `events` that follow the last loaded skill or file, so that a resumed turn loads none twice. */
function getUnhandledMessages(events: StoredEvent[]): string[] {
  const lastLoadIndex = events.findLastIndex(
    (event) => event.type === "knowledge.given" && event.topics.some(isMessageItem),
  );
  return events.slice(lastLoadIndex + 1).flatMap((event) => (event.type === "message.sent" ? event.text : []));
}

interface ProjectContextLoader {
  /**
   * A turn calls it before each request. It appends the new and changed items to the log, and queries the workspace
   * only on its first call, after a message, or after a step has entered a new directory or, if a rule has globs, used
   * a new file.
   */
  loadProjectContext(): Promise<void>;
  /** Records that no directory between the root and the file `path` has rules, so that entering them needs no query. */
  skipNestedRules(path: string): void;
}

const getDirectory = (path: string): string => path.replace(/[^/]*$/, "");

export function createProjectContextLoader(dependencies: ProjectContextDependencies): ProjectContextLoader {
  const { workspace, log, getState, countOtherTurns, signal, reportError } = dependencies;
  // The root's rules are always loaded. This is the root as `getVisitedPaths` writes it.
  const visitedPaths = new Set(["././", "././."]);
  /** Undefined until a query for rules has succeeded. */
  let hasGlobRules: boolean | undefined;
  let nextEventIndex = log.events.findLastIndex(({ type }) => type === "reply.started") + 1;
  let isFirstLoad = true;

  function selectUnvisitedPaths(paths: string[], loadedFiles: string[]): string[] {
    return paths.filter((path) => {
      if (isRulesFile(path) || loadedFiles.includes(path)) return true;
      const directory = getDirectory(path);
      const isVisited = visitedPaths.has(hasGlobRules ? path : directory);
      visitedPaths.add(path).add(directory);
      return !isVisited;
    });
  }

  /** Loads the rules that apply to `paths`, and reloads `loadedFiles`. A file that no longer has rules gets an empty item. */
  async function loadRules(loadedFiles: string[], paths: string[]): Promise<ContextItem[]> {
    const result = await workspace.findRules({ paths, loadedFiles });
    hasGlobRules ||= result.hasGlobRules;
    const removedFiles = loadedFiles.filter((file) => !result.rules.some(({ path }) => path === file));
    return [...result.rules.map(createRulesItem), ...removedFiles.map((file) => createItem("rules", file, ""))];
  }

  async function loadEnvironment(): Promise<ContextItem[]> {
    const facts = await workspace.describeEnvironment({});
    return [createItem("environment", "", formatEnvironment(facts, countOtherTurns()))];
  }

  async function findChangedItems(): Promise<ContextItem[]> {
    const state = getState();
    const { current } = state.contextItems;
    const events = log.events.slice(nextEventIndex);
    nextEventIndex = log.events.length;
    const messages = getUnhandledMessages(events);
    const mentionedFiles = await loadMentionedFiles(workspace, messages);
    const loadedFiles = [...current.values()].filter(({ kind }) => kind === "rules").map(({ name }) => name);
    const paths = selectUnvisitedPaths(
      [...mentionedFiles.map(({ name }) => name), ...events.flatMap((event) => getVisitedPaths(event, state))],
      loadedFiles,
    );
    const isFullReload = isFirstLoad || messages.length > 0;
    isFirstLoad = false;
    const itemGroups = await Promise.all([
      state.contextItems.isPromptFrozen() || current.values().some(isPromptItem) ? [] : loadRepositoryMap(workspace),
      isFullReload || paths.length ? loadRules(loadedFiles, paths) : [],
      isFullReload ? loadSkills(workspace, messages) : [],
      isFullReload ? loadEnvironment() : [],
      mentionedFiles,
    ]);
    return itemGroups.flat().filter((item) => item.text !== (current.get(getContextItemKey(item))?.text ?? ""));
  }

  async function loadProjectContext(): Promise<void> {
    let items: ContextItem[] = [];
    // `AbortSignal.timeout` would keep its timer and signals alive long after each step.
    const timeout = Promise.withResolvers<never>();
    const timer = setTimeout(() => timeout.reject(new Error(TIMEOUT_MESSAGE)), LOAD_TIMEOUT_MS);
    try {
      items = await raceSignal(Promise.race([findChangedItems(), timeout.promise]), signal);
    } catch (error) {
      reportError(error, "loadProjectContext");
    }
    clearTimeout(timer);
    if (items.length) await log.append({ type: "knowledge.given", topics: items });
  }

  function skipNestedRules(path: string): void {
    // Until the root's rules are loaded, each new directory must cause a query.
    if (hasGlobRules === false) visitedPaths.add(getDirectory(path));
  }

  return { loadProjectContext, skipNestedRules };
}
