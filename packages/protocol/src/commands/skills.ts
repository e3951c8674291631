import type { ContextSourceEntry } from "../context-sources.ts";
import type { SkillSummary } from "../skills.ts";
import { defineCommand } from "./definition.ts";
import { CHECKOUT_FIELDS } from "./fields.ts";

export const SKILLS_COMMANDS = {
  "skills.list": defineCommand(CHECKOUT_FIELDS).returns<SkillSummary[]>(),
  "skills.sources": defineCommand(CHECKOUT_FIELDS).returns<ContextSourceEntry[]>(),
};
