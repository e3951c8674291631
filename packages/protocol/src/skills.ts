export interface SkillSummary {
  name: string;
  description: string;
  /** The page translates the description of a built-in skill by its `name`. */
  isBuiltIn?: boolean;
}

/** The slash commands that the page or the server handles before any skill. */
export const RESERVED_COMMAND_NAMES = ["auto", "ask", "plan", "undo", "redo", "compact", "new", "help"];

const INVOCATION = /^\s*\/([\p{L}\d_.-]+(?::[\p{L}\d_.-]+)*)(?:[\s,:，。：；、！？]|$)/u;

/** Returns "review" for a message such as "/review the parser", and undefined for one that starts with a path. */
export const parseSkillName = (text: string): string | undefined => text.match(INVOCATION)?.[1];

/** Returns what follows /name in a message. */
export const parseSkillArguments = (text: string): string => text.replace(INVOCATION, "").trim();

/** /file also invokes `directory:file`, and in /name:text the colon can be punctuation. */
export const findInvokedSkill = <Skill extends { name: string }>(
  skills: Skill[],
  invokedName: string,
): Skill | undefined =>
  skills.find(({ name }) => name === invokedName) ??
  skills.find(({ name }) => name.endsWith(`:${invokedName}`) || invokedName.startsWith(`${name}:`));

/** Returns the text that follows /compact, or undefined if `text` is another message. */
export const parseCompactFocus = (text: string): string | undefined =>
  parseSkillName(text)?.split(":")[0] === "compact" ? text.replace(/^\s*\/compact/, "").trim() : undefined;
