import { z } from "zod";
import { CheckKind } from "./events/checks.ts";
import { LanguageServerConfig } from "./language-servers.ts";

const SettingName = z.string().regex(/^[\w.-]+$/, "A name can contain letters, digits, dots, dashes and underscores");

/** `command` runs in an empty directory in the sandbox. `folder` is a directory to copy. */
const Template = z
  .strictObject({ description: z.string().max(200), command: z.string().trim().min(1), folder: z.string().min(1) })
  .partial()
  .refine(({ command, folder }) => !command !== !folder, 'A template needs exactly one of "command" and "folder"');

/** The keys of `config.json` that control scaffolding, checks, formatting and language servers. */
export const ProjectSettings = z.object({
  templates: z.record(SettingName, Template).default({}),
  /** Keyed by the name of the file that identifies a project type. An empty command disables that check. */
  checks: z.record(SettingName, z.partialRecord(CheckKind, z.string().trim())).default({}),
  /** `false` disables the built-in server of that name. */
  languageServers: z.record(SettingName, z.union([LanguageServerConfig, z.literal(false)])).default({}),
  formats: z.boolean().default(true),
  checksAtEnd: z.boolean().default(true),
});
export type ProjectSettings = z.infer<typeof ProjectSettings>;
