// The operations that prepare text for the model's context.
import { ContextSourceEntry, ErrorInfo } from "@glassbox/protocol";
import { z } from "zod";
import { defineOperation, NoParams } from "./definition.ts";

const Skill = z.object({
  name: z.string(),
  description: z.string(),
  path: z.string(),
  /** Empty unless the skill is invoked. */
  body: z.string(),
  /** Only a user can invoke the skill; it is not offered to the model. */
  isUserOnly: z.boolean(),
  /** The skill is not suggested to users. */
  isModelOnly: z.boolean().optional(),
});

export const CONTEXT_GROUP = {
  buildRepositoryMap: defineOperation({ params: NoParams, result: z.string() }),
  describeEnvironment: defineOperation({
    params: NoParams,
    result: z.object({
      platform: z.string(),
      /** `branch` is empty if HEAD is detached. `changes` are the first lines of `git status --short`, if it finished. */
      git: z.object({ branch: z.string(), changes: z.array(z.string()), changeCount: z.int().optional() }).optional(),
      /** The projects, at the root or directly below it, whose dependencies are not installed. */
      uninstalledDirectories: z.array(z.string()),
    }),
  }),
  /**
   * Returns the rules that apply to the workspace root and to `paths`, and those of `loadedFiles` that still exist.
   * Without `hasGlobRules`, another file in the same directories would add no rule.
   */
  findRules: defineOperation({
    params: z.object({ paths: z.array(z.string()), loadedFiles: z.array(z.string()) }),
    result: z.object({
      rules: z.array(z.object({ path: z.string(), text: z.string(), scope: z.string().optional() })),
      hasGlobRules: z.boolean(),
    }),
  }),
  listSkills: defineOperation({
    params: z.object({ invokedNames: z.array(z.string()).optional() }),
    result: z.array(Skill),
  }),
  /** Returns the workspace's settings files that can define hooks, the one with the highest precedence last. */
  readHookSettings: defineOperation({
    params: NoParams,
    result: z.array(z.object({ path: z.string(), text: z.string(), error: ErrorInfo.optional() })),
  }),
  listAgentDefinitions: defineOperation({
    params: NoParams,
    result: z.array(
      Skill.pick({ name: true, description: true, path: true }).extend({
        frontMatter: z.record(z.string(), z.unknown()),
        body: z.string(),
      }),
    ),
  }),
  listContextSources: defineOperation({ params: NoParams, result: z.array(ContextSourceEntry) }),
  /** Converts a fetched page. `type` is its Content-Type header. */
  convertToMarkdown: defineOperation({
    params: z.object({ base64: z.string(), type: z.string(), url: z.string() }),
    result: z.string(),
  }),
  /** Masks the workspace's secrets in text from any other source, such as a file name or an MCP result. */
  maskTexts: defineOperation({ params: z.object({ texts: z.array(z.string()) }), result: z.array(z.string()) }),
};
