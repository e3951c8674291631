// The table of the files in which Glassbox and other agents keep rules, skills, commands and agent definitions.
import { join } from "node:path";
import type { ContextSourceKind } from "@glassbox/protocol";

export interface ContextSource {
  kind: ContextSourceKind;
  /** A file, or with `filePattern` a directory. Relative to a directory of the project. */
  path: string;
  /** Selects the files of the directory, by their relative path. */
  filePattern?: RegExp;
  /** Whether `path` is also looked up in the user's home, or only there. */
  inUserHome?: "also" | "only";
  /** Whether `@path` in the text imports another file. */
  hasImports?: boolean;
  /** The front matter field with the globs to which a rule applies. */
  globField?: string;
  /** A rule without globs or `alwaysApply` is loaded on demand, like a skill. */
  isOnDemand?: boolean;
}

const MARKDOWN_FILE = /\.md$/;
const SKILL_FILE = /(^|\/)SKILL\.md$/;
const COPILOT_INSTRUCTIONS: Omit<ContextSource, "path"> = {
  kind: "rules",
  filePattern: /\.instructions\.md$/,
  globField: "applyTo",
  isOnDemand: true,
};

/** Of two sources with the same text or name, the earlier is used. */
export const CONTEXT_SOURCES: ContextSource[] = [
  { kind: "rules", path: "AGENTS.md" },
  { kind: "rules", path: "CLAUDE.md", hasImports: true },
  { kind: "rules", path: ".claude/CLAUDE.md", hasImports: true, inUserHome: "also" },
  { kind: "rules", path: "CLAUDE.local.md", hasImports: true },
  { kind: "rules", path: "GEMINI.md", hasImports: true },
  { kind: "rules", path: "QWEN.md", hasImports: true },
  { kind: "rules", path: ".cursorrules" },
  { kind: "rules", path: ".github/copilot-instructions.md", hasImports: true },
  { kind: "rules", path: ".codex/AGENTS.md", inUserHome: "only" },
  { kind: "rules", path: ".gemini/GEMINI.md", hasImports: true, inUserHome: "only" },
  { kind: "rules", path: ".qwen/QWEN.md", hasImports: true, inUserHome: "only" },
  { kind: "rules", path: ".copilot/copilot-instructions.md", hasImports: true, inUserHome: "only" },
  {
    kind: "rules",
    path: ".claude/rules",
    filePattern: MARKDOWN_FILE,
    hasImports: true,
    globField: "paths",
    inUserHome: "also",
  },
  {
    kind: "rules",
    path: ".cursor/rules",
    filePattern: /\.mdc?$/,
    hasImports: true,
    globField: "globs",
    isOnDemand: true,
  },
  { ...COPILOT_INSTRUCTIONS, path: ".github/instructions" },
  { ...COPILOT_INSTRUCTIONS, path: ".copilot/instructions", inUserHome: "only" },

  { kind: "skill", path: ".agents/skills", filePattern: SKILL_FILE, inUserHome: "also" },
  { kind: "skill", path: ".claude/skills", filePattern: SKILL_FILE, inUserHome: "also" },
  { kind: "skill", path: ".cursor/skills", filePattern: SKILL_FILE, inUserHome: "also" },
  { kind: "skill", path: ".codex/skills", filePattern: SKILL_FILE, inUserHome: "also" },
  { kind: "skill", path: ".gemini/skills", filePattern: SKILL_FILE, inUserHome: "also" },
  { kind: "skill", path: ".qwen/skills", filePattern: SKILL_FILE, inUserHome: "also" },
  { kind: "skill", path: ".github/skills", filePattern: SKILL_FILE },
  { kind: "skill", path: ".copilot/skills", filePattern: SKILL_FILE, inUserHome: "only" },
  { kind: "skill", path: ".config/opencode/skills", filePattern: SKILL_FILE, inUserHome: "only" },

  { kind: "command", path: ".claude/commands", filePattern: MARKDOWN_FILE, inUserHome: "also" },
  { kind: "command", path: ".cursor/commands", filePattern: MARKDOWN_FILE, inUserHome: "also" },
  { kind: "command", path: ".github/prompts", filePattern: /\.prompt\.md$/ },

  { kind: "agent", path: ".claude/agents", filePattern: MARKDOWN_FILE, inUserHome: "also" },
];

/** The files that can define hooks. They are read only in the workspace, and the later has precedence. */
export const HOOK_SETTINGS_PATHS = [".claude/settings.json", ".claude/settings.local.json"];

/** The model gets this many characters of a rules file. */
export const MAX_RULES_LENGTH = 32_000;

/** The directories outside a workspace whose sources apply to it. The sandbox shows only those sources. */
export interface OuterDirectories {
  /** From the root of the repository down to the workspace's parent. */
  ancestors: string[];
  userHome?: string;
}

export const listApplicableSources = (isUserHome: boolean): ContextSource[] =>
  CONTEXT_SOURCES.filter(({ inUserHome }) => (isUserHome ? inUserHome : inUserHome !== "only"));

/** Returns the absolute paths at which `directories` can have a source. */
export const listSourcePaths = (directories: string[], isUserHome: boolean): string[] =>
  directories.flatMap((directory) => listApplicableSources(isUserHome).map(({ path }) => join(directory, path)));
